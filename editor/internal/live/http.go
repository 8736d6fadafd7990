package live

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"reflect"
	"time"
)

const (
	maxRequest   = 1 << 20
	writeTimeout = 10 * time.Second // after which an answer that a stalled browser does not read is dropped
)

// Routes adds the debugger's requests to a mux, under a prefix that ends in a slash.
// All are POSTs of JSON, since even looking attaches the debugger.
func (d *Debugger) Routes(mux *http.ServeMux, prefix string) {
	for name, r := range d.routes() {
		mux.HandleFunc("POST "+prefix+name, func(w http.ResponseWriter, request *http.Request) {
			ctx, cancel := context.WithCancel(request.Context())
			defer cancel()
			defer context.AfterFunc(d.lifeOf(request), cancel)()
			r.handler(w, request.WithContext(ctx))
		})
	}
}

// lifeOf returns a context that ends when a request's server shuts down. Shutdown itself would wait for the request.
func (d *Debugger) lifeOf(request *http.Request) context.Context {
	server, ok := request.Context().Value(http.ServerContextKey).(*http.Server)
	if !ok {
		return context.Background()
	}
	fresh, end := context.WithCancel(context.Background())
	life, known := d.servers.LoadOrStore(server, fresh)
	if known {
		end()
	} else {
		server.RegisterOnShutdown(end)
	}
	return life.(context.Context)
}

type route struct {
	handler         http.HandlerFunc
	request, answer reflect.Type // from which the page's types are generated
}

func (d *Debugger) routes() map[string]route {
	return map[string]route{
		"poll":        inStages(d, (*session).poll),
		"tree":        inStages(d, (*session).shape),
		"versions":    inStages(d, d.versions),
		"agents":      inGame(d, (*session).listAgents),
		"map":         inGame(d, (*session).worldMap),
		"attach":      inGame(d, (*session).attach),
		"select":      inGame(d, (*session).choose),
		"control":     inGame(d, (*session).control),
		"breakpoints": inGame(d, (*session).setBreakpoints),
		"set":         inGame(d, (*session).set),
		"reset":       inGame(d, (*session).reset),
		"hold":        routeOf(d.hold),
		"leave":       routeOf(d.leave),
		"rooms":       routeOf(d.listRooms),
		"room":        routeOf(d.enter),
	}
}

// inGame answers on the world's goroutine, with nothing that the game will write to again.
func inGame[Request, Answer any](d *Debugger, serve func(*session, Request) (Answer, error)) route {
	return inStages(d, func(s *session, r Request) (func() Answer, error) {
		answer, err := serve(s, r)
		return func() Answer { return answer }, err
	})
}

// inStages leaves to the request's goroutine the work that the game need not wait for.
func inStages[Request, Answer any](d *Debugger, serve func(*session, Request) (func() Answer, error)) route {
	return routeOf(func(ctx context.Context, r Request) (answer Answer, refusal error) {
		var finish func() Answer
		if err := d.attached(ctx, func(s *session) { finish, refusal = serve(s, r) }); err != nil || refusal != nil {
			return answer, cmp.Or(err, refusal)
		}
		return finish(), nil
	})
}

// routeOf reads and writes on the request's goroutine, so the game never waits for the network.
func routeOf[Request, Answer any](serve func(context.Context, Request) (Answer, error)) route {
	return route{request: reflect.TypeFor[Request](), answer: reflect.TypeFor[Answer](), handler: func(w http.ResponseWriter, r *http.Request) {
		var request Request
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequest)).Decode(&request); err != nil {
			http.Error(w, "cannot read the request: "+err.Error(), http.StatusBadRequest)
			return
		}
		switch answer, err := serve(r.Context(), request); {
		case errors.Is(err, ErrNoAnswer), errors.Is(err, errClosed), errors.Is(err, errNoWorld):
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
		case err != nil:
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		default:
			_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(writeTimeout)) // not every writer has deadlines
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(answer) // it fails only if the browser has gone
		}
	}}
}
