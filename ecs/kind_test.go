package ecs_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

var arm, pace = bt.NewVar("reach", 0), bt.NewVar("pace", 0)

func guardFile(arm, pace int, leaf string) string {
	return fmt.Sprintf(`"variables": {"reach": {"type": "int", "default": %d}, "pace": {"type": "int", "default": %d}}, "root": {"type": %q}`, arm, pace, leaf)
}

// garrison has a guard, an archer, an archer with a reach of its own and a sniper, who are all running Stand.
func garrison(t *testing.T) (*game, *shelf, []*donburi.Entry) {
	g := newGame()
	stand := ecs.Define(ecs.Leaf[ecs.None, ecs.None]{Name: "Stand", Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
		entering := 0
		for _, row := range b.Rows() {
			if b.Agent(row).Entering() {
				entering++
			}
		}
		g.log = append(g.log, fmt.Sprintf("%d/%d", entering, len(b.Rows())))
		b.SetAll(bt.Running)
	}})
	s := newShelf(t, stand, g.action("Roam", "R"))
	s.write("guard", guardFile(1, 1, "Stand"))
	archer := s.tree("archer", `"kindOf": "guard", "defaults": {"reach": 8}`)
	sniper := s.tree("sniper", `"kindOf": "archer", "defaults": {"pace": 0}`)
	all := []*donburi.Entry{g.spawn(s.load("guard")), g.spawn(archer), g.spawn(archer.With(arm.Is(5))), g.spawn(sniper)}
	g.expect(t, "4/4")
	wantValues(t, g, arm, "[1 8 5 8]", all...)
	return g, s, all
}

// patches are the two ways in which edited files reach a game.
var patches = map[string]func(*game, *shelf, ...string){
	"reload": func(g *game, s *shelf, edited ...string) {
		for _, name := range edited {
			must(s, g.Reload(s.load(name)))
		}
	},
	"load": func(g *game, s *shelf, _ ...string) {
		g.load(s.T, g.save(s), s.load("archer"), s.load("sniper"), s.load("guard"))
	},
}

func TestKindsShareBatchesAndFollowEdits(t *testing.T) {
	for name, patch := range patches {
		t.Run(name, func(t *testing.T) {
			g, s, all := garrison(t)
			s.write("guard", guardFile(2, 3, "Stand"))
			patch(g, s, "guard")
			wantValues(t, g, arm, "[2 8 5 8]", all...)
			wantValues(t, g, pace, "[3 3 3 0]", all...)

			arm.Set(g.Agent(all[3].Entity()), 6)
			s.write("archer", `"kindOf": "guard", "defaults": {"reach": 9, "pace": 4}`)
			patch(g, s, "archer", "sniper")
			wantValues(t, g, arm, "[2 9 5 6]", all...)
			wantValues(t, g, pace, "[3 4 4 0]", all...)
			g.expect(t, "0/4")

			s.write("archer", guardFile(7, 7, "Roam"))
			s.write("sniper", `"kindOf": "guard"`)
			patch(g, s, "archer", "sniper")
			g.expect(t, "0/2 +Roam +Roam")
			wantValues(t, g, arm, "[2 7 5 6]", all...)

			s.write("archer", `"kindOf": "guard", "defaults": {"reach": 8}`)
			patch(g, s, "archer")
			wantValues(t, g, arm, "[2 8 5 6]", all...)
			if g.run(1); g.Action(all[1].Entity()) != "Stand" {
				t.Errorf("the archer is running %q", g.Action(all[1].Entity()))
			}
		})
	}
}

func TestAKindsNewDurationRetimesItsWait(t *testing.T) {
	g := newGame()
	s := newShelf(t, g.action("Done", "R"))
	s.write("guard", `"variables": {"pause": {"type": "duration", "default": "1h"}}, "root": {"type": "MemSequence", "children": [
		{"type": "Wait", "params": {"duration": {"var": "pause"}}}, {"type": "Done"}]}`)
	g.spawn(s.tree("archer", `"kindOf": "guard", "defaults": {"pause": "1s"}`))
	g.run(30)
	must(t, g.Reload(s.tree("archer", `"kindOf": "guard", "defaults": {"pause": "2s"}`)))
	for len(g.log) == 0 && g.Now() < time.Minute {
		g.run(1)
	}
	if g.frame != 121 {
		t.Errorf("the wait ends in frame %d", g.frame)
	}
}

func TestAKindIsWrittenAsOneAndServesAsASubtree(t *testing.T) {
	g, s, _ := garrison(t)
	sniper := reload(t, s.catalog, s.load("sniper").With(arm.Is(4)))
	if sniper.Name() != "sniper" || sniper.Base().Name() != "guard" {
		t.Errorf("%s is a kind of %s", sniper.Name(), sniper.Base().Name())
	}
	wantValues(t, g, arm, "[4]", g.spawn(sniper))
	s.write("adder", `"variables": {"count": {"type": "int", "scope": "agent"}, "by": {"type": "int"}},
		"root": {"type": "AddVar", "params": {"var": "count", "value": {"var": "by"}}}`)
	byTwo := s.tree("byTwo", `"kindOf": "adder", "defaults": {"by": 2}`)
	a, b := g.spawn(s.tree("caller", `"root": {"type": "Subtree", "params": {"tree": "byTwo"}}`)), g.spawn(reload(t, s.catalog, compile(bt.Subtree(byTwo))))
	g.run(1)
	wantValues(t, g, count, "[2 2]", a, b)
}
