package live_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/editor/internal/live"
)

// hold is a page that keeps a request open, until the returned function cuts its line.
func (g *game) hold() (cut func()) {
	ctx, cut := context.WithCancel(g.t.Context())
	go func() {
		for ctx.Err() == nil {
			g.mux.ServeHTTP(httptest.NewRecorder(), httptest.NewRequestWithContext(ctx, http.MethodPost, "/hold", strings.NewReader(`{"page": "p"}`)))
		}
	}()
	synctest.Wait()
	return cut
}

func TestOnlyAPageThatHasGoneEndsAPause(t *testing.T) {
	for how, want := range map[string]time.Duration{"closed": 4 * time.Second, "cut off": time.Minute} {
		play(t, func(t *testing.T, g *game) {
			g.run(7)
			cut := g.hold()
			g.ask("control", object{"action": "pause"}, nil)
			session := g.poll(nil).Session
			time.Sleep(time.Hour) // with no poll and no Sync: a hidden tab, or a stop in Delve
			if g.run(1) != 0 || g.poll(nil).Session != session {
				t.Error("the pause ended while the page was open")
			}
			if cut(); how == "closed" {
				g.ask("leave", object{"page": "p"}, nil)
			}
			waited := time.Duration(0)
			for ; g.run(1) == 0; waited += time.Second {
				time.Sleep(time.Second)
			}
			if s := g.poll(nil); waited != want+time.Second || s.Released == nil || s.Released.Frame != 7 {
				t.Errorf("%s: the game went on after %v, and the page is told %v", how, waited, s.Released)
			}
		})
	}
}

const hide = "Selector/Sequence[0]/Hide[1]"

func TestABreakpointFollowsItsNodeThroughEdits(t *testing.T) {
	play(t, func(t *testing.T, g *game) {
		e := g.spawn(sheep, "")
		g.run(1)
		g.watch(e)
		g.breakOn(hide, "running")
		edit := func(want string, children ...bt.Node) {
			t.Helper()
			if err := g.Reload(bt.MustCompile("sheep", bt.Selector(children...))); err != nil {
				t.Fatal(err)
			}
			if got := fmt.Sprint(g.poll(nil).Breakpoints); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		}
		edit("[{"+hide+" true}]", bt.Sequence(scared, endless("Run")), endless("Graze"))
		edit("[{Selector/Sequence[1]/Hide[1] false}]", bt.Fail(), bt.Sequence(scared, endless("Hide")), endless("Graze"))
		if fear.Set(g.Agent(e), 1); g.run(5) != 1 {
			t.Error("the moved breakpoint did not stop the game")
		}
		edit("[{"+hide+" false}]", bt.Sequence(scared, endless("Hide")), endless("Graze"))
		if g.ask("control", object{"action": "resume"}, nil); g.run(5) != 5 {
			t.Error("an edit made the breakpoint stop the game again")
		}
	})
}

func TestABreakpointForAnyAgentPicksTheOneThatTripsIt(t *testing.T) {
	play(t, func(t *testing.T, g *game) {
		var flock []donburi.Entity
		for i := range 3000 {
			flock = append(flock, g.spawn(sheep, fmt.Sprint(i)))
		}
		g.ask("breakpoints", object{"breakpoints": []object{{"tree": "sheep", "path": hide, "on": "running", "any": true}}}, nil)
		for _, i := range []int{2999, 40} {
			quiet := g.run(3)
			fear.Set(g.Agent(flock[i]), 1)
			if ran := g.run(5); quiet != 3 || ran != 1 || g.poll(nil).Agent.Name != fmt.Sprint(i) {
				t.Errorf("sheep %d: ran %d and %d frames, watching %v", i, quiet, ran, g.poll(nil).Agent)
			}
			g.ask("control", object{"action": "resume"}, nil)
		}
		before, _, _ := g.core.Locate(flock[2999])
		for _, e := range flock[100:2000] {
			g.Donburi().Remove(e)
		}
		ran := g.run(100)
		if after, _, _ := g.core.Locate(flock[2999]); ran != 100 || after == before {
			t.Errorf("ran %d frames while agents changed rows; the last has moved: %v", ran, after != before)
		}
	})
}

func TestARestartedGameWaitsForItsPageButNotForLong(t *testing.T) {
	playWith(t, live.Options{Await: time.Second}, func(t *testing.T, g *game) {
		g.spawn(sheep, "shaun")
		g.spawn(sheep, "dolly")
		early := g.run(3)
		g.breakOn("Selector/Graze[1]", "enter")
		g.ask("attach", object{"agent": object{"name": "dolly"}}, nil)
		g.run(5)
		if s := g.poll(nil); early != 0 || s.Hit == nil || s.Hit.Frame != 1 || s.Agent.Name != "dolly" {
			t.Errorf("%d frames ran early; then %+v", early, s)
		}
	})
	playWith(t, live.Options{Await: time.Second}, func(t *testing.T, g *game) {
		g.run(1)
		if time.Sleep(time.Second); g.run(1) != 1 {
			t.Error("the game still waits")
		}
	})
}

func TestTheWatchedAgentIsFoundInTheNextWorldHoweverLate(t *testing.T) {
	play(t, func(t *testing.T, g *game) {
		defer g.hold()()
		g.watch(g.spawn(sheep, "dolly"))
		g.World = ecs.NewWorld(donburi.NewWorld(), ecs.Options{})
		defer g.Close()
		g.debugger.SetWorld(g.World)
		g.run(500)
		time.Sleep(time.Hour)
		g.spawn(sheep, "dolly")
		if g.run(31); g.poll(nil).Agent == nil {
			t.Error("the agent was not found")
		}
	})
}

func TestRoomsAreListedAndChosenWithoutPausingThem(t *testing.T) {
	play(t, func(t *testing.T, g *game) {
		other := ecs.NewWorld(donburi.NewWorld(), ecs.Options{})
		defer other.Close()
		g.debugger.AddRoom("Lobby", g.World)
		remove := g.debugger.AddRoom("Cellar", other)
		var list struct {
			Rooms   []struct{ ID int }
			Current *struct{ Name string }
		}
		g.ask("control", object{"action": "pause"}, nil)
		if g.ask("rooms", object{"query": "cell"}, &list); len(list.Rooms) != 1 || list.Current.Name != "Lobby" {
			t.Fatalf("got %+v", list)
		}
		g.ask("room", object{"room": list.Rooms[0].ID}, nil)
		if g.ask("rooms", nil, &list); list.Current.Name != "Cellar" || !g.debugger.SyncWorld(other) || !g.debugger.SyncWorld(g.World) {
			t.Errorf("got %+v, or a room is paused", list)
		}
		remove()
		if got := g.try("room", object{"room": 2}, nil) + g.try("poll", nil, nil); !strings.Contains(got, "closed") || !strings.Contains(got, "no world") {
			t.Errorf("after the room has closed: %s", got)
		}
	})
}

func TestTheMapIsBounded(t *testing.T) {
	play(t, func(t *testing.T, g *game) {
		level := nav.NewGrid(200, 100, nav.Options{})
		level.SetBlocked(1, 0, true)
		ecs.SetResource(g.World, &nav.Terrain{Walls: level, Paths: level})
		for i, e := range g.Donburi().CreateMany(20_000, components.Brain, components.Position) {
			components.Brain.SetValue(g.Entry(e), components.NewBrain(sheep))
			components.Position.SetValue(g.Entry(e), level.Center(i%200, i/200))
		}
		g.run(1)
		var whole, part struct {
			InView  int
			Dots    []struct{ Key string }
			Actions []string
			Walls   *struct{ Bits []byte }
			Stamp   string
		}
		g.ask("map", nil, &whole)
		if n := len(whole.Dots); whole.InView != 20_000 || n < 900 || n > 2000 || fmt.Sprint(whole.Actions) != "[Graze]" || whole.Walls.Bits[0] != 2 {
			t.Errorf("%d of %d dots, doing %v", n, whole.InView, whole.Actions)
		}
		if g.ask("map", object{"view": [][]int{{0, 0}, {10, 10}}, "walls": whole.Stamp}, &part); len(part.Dots) != 100 || part.Walls != nil {
			t.Errorf("zoomed in: %d dots, walls sent again: %v", len(part.Dots), part.Walls != nil)
		}
	})
}

func TestFaultsAreCountedByNodeAndUnknownNamesRefused(t *testing.T) {
	play(t, func(t *testing.T, g *game) {
		friend := bt.NewVar("friend", ecs.Ref{})
		tree := bt.MustCompile("clumsy", ecs.Action("Trip", func(*ecs.Agent) bt.Status { panic("ouch") }), friend)
		e := g.spawn(tree, "a")
		g.spawn(tree, "b")
		if g.run(3); fmt.Sprint(g.poll(nil).Faults) != "[{Trip 6}]" {
			t.Errorf("faults: %v", g.poll(nil).Faults)
		}
		g.ask("set", object{"agent": key(e), "path": "friend", "value": `"b"`}, nil)
		if got := g.try("set", object{"agent": key(e), "path": "friend", "value": `"c"`}, nil); !strings.Contains(got, `"c"`) || friend.Get(g.Agent(e)).Name != "b" {
			t.Errorf("got %q", got)
		}
		var list agentList
		if g.ask("agents", object{"query": fmt.Sprint("Entity ", e.Id())}, &list); len(list.Agents) != 1 {
			t.Errorf("found %v", list)
		}
	})
}
