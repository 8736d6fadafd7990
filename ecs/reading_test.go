package ecs_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

func TestReadingChangesNothing(t *testing.T) {
	mood, night := bt.NewVar("mood", math.NaN()), bt.NewWorldVar("night", 1)
	var order []donburi.Entity
	tree := bt.MustCompile("test", do(func(a *ecs.Agent) { order = append(order, a.Entity()) }), mood, night)
	play := func(read func(g *game, e donburi.Entity)) string {
		g := newGame()
		g.spawn(tree)
		order = nil
		read(g, g.spawn(tree).Entity())
		save := g.save(t)
		g.run(1)
		return fmt.Sprint(string(save), order, g.Hash())
	}
	unread := play(func(*game, donburi.Entity) {})
	for name, read := range map[string]func(g *game, e donburi.Entity){
		"Get":              func(g *game, e donburi.Entity) { mood.Get(g.Agent(e)) },
		"Lookup":           func(g *game, e donburi.Entity) { mood.Lookup(g.Agent(e)) },
		"Peek":             func(g *game, e donburi.Entity) { ecs.Peek(g.World, e, night) },
		"another default":  func(g *game, _ donburi.Entity) { bt.NewWorldVar("night", 2).Get(g) },
		"an unknown value": func(g *game, _ donburi.Entity) { bt.NewWorldVar("rain", 2).Lookup(g) },
	} {
		if play(read) != unread {
			t.Errorf("%s has changed the game", name)
		}
	}
}

func TestWhatIsWrittenThroughAPointerCounts(t *testing.T) {
	gold, bag, rain := bt.NewVar("gold", 0), bt.NewVar("bag", map[string]int{}), bt.NewWorldVar("rain", 0)
	tree := bt.MustCompile("test", bt.Succeed(), gold, bag)
	for name, next := range map[string]func(g *game){
		"a tick":   func(g *game) { g.run(1) },
		"a load":   func(g *game) { g.load(t, g.save(t), tree) },
		"a reload": func(g *game) { must(t, g.Reload(bt.MustCompile("test", bt.Fail(), gold, bag))) },
	} {
		for _, signalled := range []bool{false, true} {
			g := newGame()
			e := g.spawn(tree).Entity()
			coins, _ := gold.Lookup(g.Agent(e))
			drops, _ := rain.Lookup(g)
			bag.Get(g.Agent(e))["rope"] = 2
			if signalled {
				g.Signal(e, "which starts it")
			}
			*coins, *drops = 5, 3
			if next(g); gold.Get(g.Agent(e)) != 5 || bag.Get(g.Agent(e))["rope"] != 2 || rain.Get(g) != 3 {
				t.Errorf("after %s: %v, %v and %v", name, gold.Get(g.Agent(e)), bag.Get(g.Agent(e)), rain.Get(g))
			}
		}
	}
}

func TestHomeIsWhereAnAgentStandsInItsFirstFrame(t *testing.T) {
	tree, post := compile(bt.Succeed()), components.Vec2{X: 4, Y: 3}
	g := newGame()
	entry := g.spawn(tree, components.Position, components.Home)
	g.Signal(entry.Entity(), "which starts it")
	g.load(t, g.save(t), tree)
	components.Position.SetValue(entry, post)
	if g.run(1); components.Home.Get(entry).Position != post {
		t.Errorf("its home is %v", components.Home.Get(entry))
	}
}
