package live_test

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/thicket/thicket/ecs"
)

func TestPauseStepAndResume(t *testing.T) {
	play(t, func(t *testing.T, g *game) {
		g.ask("control", object{"action": "pause"}, nil)
		if ran := g.run(5); ran != 0 {
			t.Errorf("%d frames ran in a pause", ran)
		}
		g.ask("control", object{"action": "step"}, nil)
		g.run(5)
		if s := g.poll(nil); s.Frame != 1 || !s.Paused {
			t.Errorf("after a step: frame %d, paused %v", s.Frame, s.Paused)
		}
		g.ask("control", object{"action": "resume"}, nil)
		if ran := g.run(5); ran != 5 {
			t.Errorf("%d frames ran after resuming", ran)
		}
	})
}

func TestABreakpointStopsTheGameAtTheEndOfItsFrameAndOnlyOnce(t *testing.T) {
	for _, b := range [][2]string{
		{"Selector/Sequence[0]/Hide[1]", "enter"}, {"Selector/Sequence[0]/Hide[1]", "running"},
		{"Selector/Sequence[0]/Scared[0]", "success"}, {"Selector/Graze[1]", "halt"},
	} {
		play(t, func(t *testing.T, g *game) {
			watched, other := g.spawn(sheep, ""), g.spawn(sheep, "")
			g.watch(watched)
			g.breakOn(b[0], b[1])
			fear.Set(g.Agent(other), 1)
			before := g.run(5)
			fear.Set(g.Agent(watched), 1)
			at := g.run(5)
			hit := g.poll(nil).Hit
			g.ask("control", object{"action": "resume"}, nil)
			if after := g.run(5); before != 5 || at != 1 || after != 5 || hit == nil || hit.Frame != 6 {
				t.Errorf("%v: ran %d, %d and %d frames, want 5, 1 and 5; hit %v", b, before, at, after, hit)
			}
		})
	}
}

func TestARequestThatTheGameDoesNotTakeUpFailsAndNeverHappens(t *testing.T) {
	play(t, func(t *testing.T, g *game) {
		var answers []*httptest.ResponseRecorder
		for range 100 { // more than the queue holds
			answers = append(answers, g.send("control", object{"action": "pause"}))
		}
		time.Sleep(3 * time.Second)
		synctest.Wait()
		for _, answer := range answers {
			if answer.Code != http.StatusServiceUnavailable || !strings.Contains(answer.Body.String(), "Sync") {
				t.Fatalf("got %d %s", answer.Code, answer.Body)
			}
		}
		if ran := g.run(3); ran != 3 {
			t.Error("a request that had failed paused the game")
		}
	})
}

// stalledWriter is a browser that does not read its answer.
type stalledWriter struct {
	http.ResponseWriter
	release chan struct{}
}

func (w stalledWriter) Write(p []byte) (int, error) {
	<-w.release
	return len(p), nil
}

func heap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestPitfallAStalledClientNeitherHoldsUpNorGrowsTheGame(t *testing.T) {
	play(t, func(t *testing.T, g *game) {
		for range 100_000 {
			g.core.Selected = g.spawn(sheep, "")
		}
		if g.run(2); len(g.core.Watchers) != 0 {
			t.Fatal("the debugger watches although no browser has asked")
		}
		g.poll(object{"population": g.poll(nil).Trees[0].ID})
		stalled := stalledWriter{httptest.NewRecorder(), make(chan struct{})}
		defer close(stalled.release)
		go g.mux.ServeHTTP(stalled, httptest.NewRequest(http.MethodPost, "/poll", strings.NewReader("{}")))
		synctest.Wait()
		g.run(3)
		before := heap()
		if ran := g.run(60); ran != 60 || len(g.core.Watchers) != 2 {
			t.Errorf("%d frames ran, with %d watchers", ran, len(g.core.Watchers))
		}
		if grown := heap() - before; grown > 64<<10 {
			t.Errorf("the heap grew by %d bytes", grown)
		}
		g.ask("control", object{"action": "pause"}, nil)
		time.Sleep(3 * time.Second)
		if g.run(1) != 0 {
			t.Error("the pause ended too soon")
		}
		time.Sleep(2 * time.Second)
		if ran := g.run(1); ran != 1 || len(g.core.Watchers) != 0 {
			t.Errorf("after the client has gone, %d frames ran, with %d watchers", ran, len(g.core.Watchers))
		}
	})
}

func TestLookingDoesNotChangeTheWorld(t *testing.T) {
	var saves [2]bytes.Buffer
	for i, look := range []bool{false, true} {
		play(t, func(t *testing.T, g *game) {
			for round := range 5 {
				e := g.spawn(sheep, "")
				if look { // at an agent that has not started
					g.watch(e)
					for _, tree := range g.poll(nil).Trees {
						g.poll(object{"population": tree.ID})
					}
					g.ask("agents", object{"query": "1"}, nil)
					if _, _, started := g.core.Locate(e); started {
						t.Error("looking started an agent")
					}
				}
				g.run(2)
				g.Sleep(e, time.Duration(round)*step)
			}
			if err := g.Save(&saves[i], ecs.SaveOptions{}); err != nil {
				t.Fatal(err)
			}
		})
	}
	if !bytes.Equal(saves[0].Bytes(), saves[1].Bytes()) {
		t.Error("the saves differ")
	}
}

func TestBadRequestsAreRefusedWithTheirCause(t *testing.T) {
	play(t, func(t *testing.T, g *game) {
		g.spawn(sheep, "")
		g.run(1)
		tree := g.poll(nil).Trees[0].ID
		for _, c := range []struct {
			name    string
			request object
			want    string
		}{
			{"select", object{"agent": "99999999999999"}, "no longer exists"},
			{"select", object{"agent": 1}, "cannot read"},
			{"control", object{"action": "rewind"}, `"rewind"`},
			{"breakpoints", object{"breakpoints": []object{{"on": "sneeze"}}}, `"sneeze"`},
			{"breakpoints", object{"breakpoints": make([]object, 1000)}, "at most"},
			{"tree", object{"tree": 99}, "that tree"},
			{"reset", object{"tree": 99}, "that tree"},
			{"agents", object{"tree": tree, "node": 6}, "no node 6"},
			{"agents", object{"query": strings.Repeat("x", 2<<20)}, "too large"},
			{"set", object{"path": "nope"}, `no variable "nope"`},
		} {
			if got := g.try(c.name, c.request, nil); !strings.Contains(got, c.want) {
				t.Errorf("%s: got %q, want %q", c.name, got, c.want)
			}
		}
	})
}
