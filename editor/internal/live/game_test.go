package live_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/editor/internal/live"
	"github.com/thicket/thicket/internal/frame/think"
	"github.com/thicket/thicket/internal/world"
)

const step = time.Second / 60

var (
	fear = bt.NewVar("fear", 0.0)

	scared = ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
		Name: "Scared", Condition: true, Parallel: true, Uses: []bt.Variable{fear},
		Tick: func(a *ecs.Agent, _, _ *ecs.None) bt.Status { return bt.SuccessIf(fear.Get(a) > 0) },
	})
	// Its nodes are 0 Selector, 1 Sequence, 2 Scared, 3 Hide, 4 Graze and 5 Dream.
	sheep = bt.MustCompile("sheep", bt.Selector(bt.Sequence(scared, endless("Hide")), endless("Graze"), endless("Dream")))
)

func endless(name string, uses ...bt.Variable) bt.Node {
	return ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
		Name: name, Parallel: true, Uses: uses,
		Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) { b.SetAll(bt.Running) },
	})
}

// game is a world and a page. It lives in a synctest bubble, whose clock moves only when told.
type game struct {
	*ecs.World
	t        *testing.T
	core     *world.World
	debugger *live.Debugger
	mux      *http.ServeMux
	session  string
}

func play(t *testing.T, test func(*testing.T, *game)) { playWith(t, live.Options{}, test) }

func playWith(t *testing.T, options live.Options, test func(*testing.T, *game)) {
	synctest.Test(t, func(t *testing.T) {
		w := ecs.NewWorld(donburi.NewWorld(), ecs.Options{Workers: 2, OnFault: func(*ecs.LeafPanic) {}})
		defer w.Close()
		options.World, options.Catalog = w, ecs.NewCatalog()
		g := &game{World: w, t: t, core: (*think.World)(w).State(), debugger: live.New(options), mux: http.NewServeMux()}
		g.debugger.Routes(g.mux, "/")
		defer g.debugger.Close()
		test(t, g)
	})
}

func (g *game) spawn(tree *bt.Tree, name string) donburi.Entity {
	entry := g.Entry(g.Donburi().Create(components.Brain, components.Name))
	components.Brain.SetValue(entry, components.NewBrain(tree))
	components.Name.SetValue(entry, name)
	return entry.Entity()
}

// run offers the game some frames, and returns how many it was allowed.
func (g *game) run(frames int) (ran int) {
	for range frames {
		if g.debugger.Sync() {
			g.Tick(step)
			ran++
		}
	}
	return ran
}

type object = map[string]any

// send starts a request, and returns once it waits for the game.
func (g *game) send(name string, request object) *httptest.ResponseRecorder {
	body, _ := json.Marshal(request)
	answer := httptest.NewRecorder()
	go g.mux.ServeHTTP(answer, httptest.NewRequest(http.MethodPost, "/"+name, bytes.NewReader(body)))
	synctest.Wait()
	return answer
}

// try has a request answered between two frames, and returns its error message.
func (g *game) try(name string, request object, into any) (refusal string) {
	g.t.Helper()
	answer := g.send(name, request)
	if g.debugger.Sync() && request["action"] == "step" {
		g.Tick(step)
	}
	synctest.Wait()
	if answer.Code != http.StatusOK {
		return answer.Body.String()
	}
	if into != nil {
		if err := json.Unmarshal(answer.Body.Bytes(), into); err != nil {
			g.t.Fatalf("%s: %v in %q", name, err, answer.Body)
		}
	}
	return ""
}

func (g *game) ask(name string, request object, into any) {
	g.t.Helper()
	if refusal := g.try(name, request, into); refusal != "" {
		g.t.Fatalf("%s: %s", name, refusal)
	}
}

func key(e donburi.Entity) string { return strconv.FormatUint(uint64(e), 10) }

func (g *game) watch(e donburi.Entity) { g.ask("select", object{"agent": key(e)}, nil) }

func (g *game) breakOn(path, on string) {
	g.ask("breakpoints", object{"breakpoints": []object{{"tree": "sheep", "path": path, "on": on}}}, nil)
}

type variable struct {
	Path, Type, Value string
	Summary           bool
}

type span struct {
	Seq, From, To, Tree int
	Mode                string
	Events              []int
	Values              []variable
}

type state struct {
	Session       string
	Frame         int
	Paused        bool
	Hit, Released *struct{ Frame int }
	Breakpoints   []struct {
		Path string
		Gone bool
	}
	Faults []struct {
		Node  string
		Count int
	}
	Trees []struct{ ID, Agents int }
	Agent *struct {
		Name  string
		Alive bool
	}
	Timeline struct {
		ID, Oldest int
		Spans      []span
	}
	Variables, World []variable
	Population       struct {
		Tree, Agents, Frames int
		Nodes                []tally
	}
}

type tally struct{ Now, Ticks, Successes, Failures, Halts int }

func (g *game) poll(request object) (s state) {
	g.t.Helper()
	if request != nil {
		request["session"] = g.session
	}
	g.ask("poll", request, &s)
	g.session = s.Session
	return s
}
