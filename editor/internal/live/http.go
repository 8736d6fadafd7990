package live

import (
	"encoding/json"
	"net/http"
	"time"
)

const (
	maxRequest   = 1 << 20
	writeTimeout = 10 * time.Second // after which an answer that a stalled browser does not read is dropped
)

// Routes adds the debugger's requests to a mux, under a prefix that ends in a slash.
// All are POSTs of JSON, since even looking attaches the debugger.
func (d *Debugger) Routes(mux *http.ServeMux, prefix string) {
	for name, handler := range map[string]http.Handler{
		"poll":        route(d, (*session).poll),
		"tree":        route(d, (*session).shape),
		"agents":      route(d, (*session).listAgents),
		"select":      route(d, (*session).choose),
		"control":     route(d, (*session).control),
		"breakpoints": route(d, (*session).setBreakpoints),
		"set":         route(d, (*session).set),
		"reset":       route(d, (*session).reset),
	} {
		mux.Handle("POST "+prefix+name, handler)
	}
}

// route reads and writes on the request's goroutine, so the game never waits for the network.
func route[Request, Answer any](d *Debugger, serve func(*session, Request) (Answer, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var request Request
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequest)).Decode(&request); err != nil {
			http.Error(w, "cannot read the request: "+err.Error(), http.StatusBadRequest)
			return
		}
		var answer Answer
		var refusal error
		switch err := d.attached(r.Context(), func(s *session) { answer, refusal = serve(s, request) }); {
		case err != nil:
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
		case refusal != nil:
			http.Error(w, refusal.Error(), http.StatusUnprocessableEntity)
		default:
			_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(writeTimeout)) // not every writer has deadlines
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(answer) // it fails only if the browser has gone
		}
	}
}
