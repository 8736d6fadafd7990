package editor_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/editor"
	"github.com/thicket/thicket/systems"
)

// watched is one agent that runs t.json, with a debugger that the test takes turns with.
type watched struct {
	folderEditor
	ai    *systems.Systems
	agent *donburi.Entry
}

var lit = ecs.Test("Lit", components.Weapon, func(w *components.WeaponData) bool { return w.Ready/(7*time.Second)%2 == 0 })

func watching(t *testing.T, root string) watched {
	ai, catalog := systems.New(donburi.NewWorld(), systems.Options{}), leaves.Catalog().With(lit)
	t.Cleanup(ai.Close)
	e := editFolder(t, editor.Options{World: ai.World, Catalog: catalog}, map[string]string{
		"t.json": `{"format": 1, "variables": {"count": {"type": "int"}, "pain": {"type": "number", "event": "hit"}}, "root": ` + root + `}`,
	})
	tree, err := catalog.Load(os.DirFS(e.dir), "t.json")
	if err != nil {
		t.Fatal(err)
	}
	w := ai.Donburi()
	agent := w.Entry(w.Create(components.Brain, components.Position, components.Target, components.Weapon))
	components.Brain.SetValue(agent, components.NewBrain(tree))
	prey := w.Entry(w.Create(components.Position))
	components.Position.SetValue(prey, components.Vec2{X: 9})
	components.Target.SetValue(agent, components.TargetData{Entity: prey.Entity(), Position: components.Vec2{X: 9}})
	return watched{e, ai, agent}
}

func (w watched) ask(name string, request, into any) {
	done := make(chan int)
	go func() { done <- w.send("POST", "/api/live/"+name, request, into) }()
	for ; ; runtime.Gosched() {
		select {
		case <-done:
			return
		default:
			w.Sync()
		}
	}
}

type replayed struct {
	Text, Cause string
	Node        int
	Twins       []int
}

// replay plays 90 frames, watches from one of them on, and asks for a test of the last 30.
func (w watched) replay(joined int, dt func(frame int) time.Duration) (r replayed) {
	for frame := range 90 {
		if frame == joined {
			w.ask("select", object{"agent": fmt.Sprint(uint64(w.agent.Entity()))}, nil)
		}
		if frame%20 == 15 {
			w.ai.SignalWith(w.agent.Entity(), "hit", frame)
		}
		components.Weapon.Get(w.agent).Ready, components.Position.Get(w.agent).X = time.Duration(frame)*time.Second, float64(frame)/10
		w.ai.Tick(dt(frame))
	}
	var state struct{ Timeline struct{ Spans []object } }
	var shape struct{ Nodes []struct{ Path string } }
	w.ask("poll", object{}, &state)
	ticks := slices.DeleteFunc(state.Timeline.Spans, func(s object) bool { return s["mode"] != "ticked" })
	w.ask("tree", object{"tree": ticks[0]["tree"]}, &shape)
	var paths []string
	for _, node := range shape.Nodes {
		paths = append(paths, node.Path)
	}
	w.send("POST", "/api/replay", object{"file": "t.json", "paths": paths, "ticks": ticks, "from": 60}, &r)
	return r
}

func nodeOf(typeName, params string, children ...string) string {
	text := fmt.Sprintf(`{"type": %q, "params": {%s}`, typeName, params)
	if children != nil {
		text += `, "children": [` + strings.Join(children, ",") + "]"
	}
	return text + "}"
}

var idle = nodeOf("Idle", "")

func idleIf(condition string) string {
	return nodeOf("Selector", "", nodeOf("Sequence", "", condition, `{"type": "Idle", "name": "react"}`), idle)
}

func check(expr string) string { return nodeOf("Check", `"that": {"expr": "`+expr+`"}`) }

func wait(d string) string { return nodeOf("Wait", `"duration": "`+d+`"`) }

func TestAStretchOfATimelineBecomesATestThatPassesAndCanFail(t *testing.T) {
	for name, root := range map[string]string{
		"a leaf":              idleIf(nodeOf("Lit", "")),
		"a field":             idleIf(check("Weapon.Ready > 70s")),
		"a distance":          idleIf(check("distance(target) < 2")),
		"the clock":           idleIf(check("now > 1300ms")),
		"an event's value":    idleIf(check("pain > 70")),
		"an event":            nodeOf("Selector", "", nodeOf("When", `"event": "hit"`, `{"type": "Wait", "name": "react", "params": {"duration": "100ms"}}`), idle),
		"a counter":           nodeOf("Sequence", "", nodeOf("AddVar", `"var": "count", "value": 1`), idleIf(check("count > 80"))),
		"an earlier timer":    nodeOf("MemSequence", "", wait("1200ms"), idleIf(check("now > 0s"))),
		"an event of its own": nodeOf("Selector", "", nodeOf("When", `"event": "go"`, `{"type": "Wait", "name": "react", "params": {"duration": "50ms"}}`), nodeOf("Sequence", "", nodeOf("Lit", ""), nodeOf("Signal", `"event": "go"`))),
	} {
		for pace, dt := range map[string]func(int) time.Duration{
			"steady": func(int) time.Duration { return time.Second / 60 },
			"uneven": func(frame int) time.Duration { return time.Duration(12+frame*7%11) * time.Millisecond },
		} {
			w := watching(t, root)
			r := w.replay(0, dt)
			test := object{"file": "t.test.json", "text": r.Text}
			if got := w.check("t.json", test); r.Cause != "" || len(got) != 1 || got[0].Problems != nil || !strings.Contains(r.Text, `"running": ["react"]`) {
				t.Errorf("%s, %s: %+v gives %v", name, pace, r, got)
			}
			broken := object{"file": "t.json", "text": strings.Replace(w.onDisk("t.json"), `"Selector"`, `"Sequence"`, 1)}
			if name == "an earlier timer" {
				broken["text"] = strings.Replace(w.onDisk("t.json"), "1200ms", "1300ms", 1)
			}
			if got := w.check("t.json", test, broken); got[len(got)-1].Problems == nil {
				t.Errorf("%s, %s: the test passes on another tree: %v", name, pace, got)
			}
		}
	}
}

func TestAStretchThatCannotBeReplayedNamesItsNode(t *testing.T) {
	steady := func(int) time.Duration { return time.Second / 60 }
	for root, want := range map[string]string{
		nodeOf("Sequence", "", nodeOf("Random", "", nodeOf("Succeed", ""), nodeOf("Fail", "")), idle): "1 draws at random",
		nodeOf("MemSequence", "", wait("1200ms"), idle):                                               "1 was running before",
	} {
		if r := watching(t, root).replay(40, steady); !strings.HasPrefix(fmt.Sprint(r.Node, " ", r.Cause), want) {
			t.Errorf("got %+v, want %s", r, want)
		}
	}
	twins := nodeOf("Sequence", "", nodeOf("TargetWithin", `"range": 50`), nodeOf("TargetWithin", `"range": 0.01`))
	if r := watching(t, twins).replay(40, steady); !slices.Equal(r.Twins, []int{1, 2}) {
		t.Errorf("two leaves of one type that differ: %+v", r)
	}
}

func TestAnOpenPageDoesNotHoldUpAShutdown(t *testing.T) {
	w := watching(t, idle)
	arrived := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		r.Body = struct {
			io.Reader
			io.Closer
		}{io.TeeReader(r.Body, signalling(arrived)), r.Body}
		w.ServeHTTP(out, r)
	}))
	defer server.Close()
	answered := make(chan int, 1)
	go func() {
		response, err := http.Post(server.URL+"/api/live/hold?token="+w.Token(), "", strings.NewReader("{}"))
		defer close(answered)
		if err == nil {
			answered <- response.StatusCode
			_ = response.Body.Close()
		}
	}()
	<-arrived
	if err := server.Config.Shutdown(t.Context()); err != nil || <-answered != http.StatusServiceUnavailable {
		t.Errorf("the hold ran its full time (%v)", err)
	}
}

// signalling tells of each write.
type signalling chan struct{}

func (s signalling) Write(p []byte) (int, error) {
	s <- struct{}{}
	return len(p), nil
}
