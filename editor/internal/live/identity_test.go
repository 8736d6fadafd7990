package live_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/editor/internal/live"
	"github.com/thicket/thicket/editor/internal/shape"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/plain"
)

func TestABreakpointFindsItsNodeInAnEditedTreeOfAnotherRun(t *testing.T) {
	hide, graze := endless("Hide"), endless("Graze")
	before := bt.MustCompile("sheep", bt.Selector(bt.Sequence(scared, hide), bt.Sequence(graze, hide)))
	marks := shape.Marks((*eval.Tree)(before))
	for want, root := range map[string]bt.Node{
		"Selector/Sequence[1]/Hide[1]": bt.Selector(bt.Sequence(graze, hide), bt.Sequence(scared, hide)),
		"gone":                         bt.Selector(bt.Sequence(graze, hide), graze),
	} {
		play(t, func(t *testing.T, g *game) {
			g.spawn(bt.MustCompile("sheep", root), "dolly")
			g.ask("breakpoints", object{"breakpoints": []object{{"tree": "sheep", "path": "Selector/Sequence[0]/Hide[1]", "mark": marks[3], "on": "halt"}}}, nil)
			g.run(2)
			if got := g.poll(nil).Breakpoints[0]; got.Gone != (want == "gone") || !got.Gone && got.Path != want {
				t.Errorf("got %+v, want %s", got, want)
			}
		})
	}
}

func TestABreakpointForAnyAgentComesWithItsReasons(t *testing.T) {
	play(t, func(t *testing.T, g *game) {
		tree := bt.MustCompile("sheep", bt.Selector(bt.Sequence(bt.Check(bt.Expr[bool]("fear > 1", fear)), endless("Hide")), endless("Graze")))
		g.spawn(tree, "calm")
		nervous := g.spawn(tree, "nervous")
		g.ask("breakpoints", object{"breakpoints": []object{{"tree": "sheep", "path": "Selector/Sequence[0]/Hide[1]", "on": "enter", "any": true}}}, nil)
		g.run(3)
		fear.Set(g.Agent(nervous), 2.5)
		g.run(3)
		var got json.RawMessage
		if g.ask("poll", nil, &got); !strings.Contains(string(got), `(fear 2.5 \u003e 1) is true`) {
			t.Errorf("no reason in %s", got)
		}
	})
}

func TestRoomsKeepTheirBreakpointsApartAndSayHowTheyAre(t *testing.T) {
	play(t, func(t *testing.T, g *game) {
		other := ecs.NewWorld(donburi.NewWorld(), ecs.Options{OnFault: func(*ecs.LeafPanic) {}})
		defer other.Close()
		crash := ecs.Action("Crash", func(*ecs.Agent) bt.Status { panic("boom") })
		components.Brain.SetValue(other.Entry(other.Donburi().Create(components.Brain)), components.NewBrain(bt.MustCompile("sheep", crash)))
		other.Tick(step)
		g.debugger.AddRoom("first", g.World)
		g.debugger.AddRoom("second", other)
		g.debugger.SyncWorld(other)
		list := []object{{"tree": "sheep", "path": "Crash", "on": "enter", "any": true}}
		g.ask("breakpoints", object{"room": "first", "breakpoints": list}, nil)
		g.ask("control", object{"action": "pause"}, nil)
		var rooms struct {
			Rooms []struct {
				Name   string
				Paused bool
				Faults int
			}
		}
		if g.ask("rooms", nil, &rooms); fmt.Sprint(rooms) != "{[{second false 1} {first true 0}]}" {
			t.Errorf("the rooms are %v", rooms)
		}
		g.ask("room", object{"room": 2}, nil)
		late := g.try("breakpoints", object{"room": "first", "breakpoints": list}, nil)
		if s := g.poll(nil); s.Paused || s.Breakpoints != nil || late == "" {
			t.Errorf("the second room has %+v, and a late list for the first gets %q", s, late)
		}
	})
}

func TestAPlainRoguelikeShowsEachTurnItsFieldsAndItsLinks(t *testing.T) {
	type orc struct{ X, Y, HP int }
	kind := plain.NewKind("Orc", func(o *orc) (x, y *int) { return &o.X, &o.Y })
	synctest.Test(t, func(t *testing.T) {
		level := nav.NewGrid(9, 3, nav.Options{})
		_ = level.Link(level.Center(1, 1), level.Center(7, 1), nav.Link{Kind: "portal"})
		ai, grunt := plain.New(plain.Options{Level: level}), &orc{1, 1, 7}
		defer ai.Close()
		kind.Add(ai, grunt, plain.Spec{Tree: sheep})
		g := &game{World: ai.World, t: t, debugger: live.New(live.Options{World: ai.World, Catalog: ecs.NewCatalog()}), mux: http.NewServeMux()}
		g.debugger.Routes(g.mux, "/")
		g.watch(ai.Entity(grunt))
		for _, turns := range []int{2, 0, 1} {
			for range turns {
				ai.Act(grunt)
			}
			ai.EndRound()
		}
		var got []string
		for _, s := range g.poll(nil).Timeline.Spans {
			got = append(got, fmt.Sprint(s.Mode, " ", s.From))
		}
		if want := "[ticked 1 ticked 2 ticked 3]"; fmt.Sprint(got) != want {
			t.Errorf("the timeline is %v, want %s", got, want)
		}
		g.ask("control", object{"action": "pause"}, nil)
		g.send("control", object{"action": "step"})
		waiting := []bool{g.debugger.Sync(), g.debugger.Sync()}
		if ai.Act(grunt); !waiting[0] || !waiting[1] || g.debugger.Sync() {
			t.Errorf("a step does not last until the next turn: %v", waiting)
		}
		var state, picture json.RawMessage
		g.ask("poll", nil, &state)
		g.ask("map", nil, &picture)
		for _, want := range []string{`"byTurns":true`, `{"path":"Orc.HP","value":"7"}`, `"kind":"portal"`, `"inView":1`} {
			if !strings.Contains(string(state)+string(picture), want) {
				t.Errorf("no %s in %s and %s", want, state, picture)
			}
		}
	})
}
