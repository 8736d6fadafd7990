package ecs_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

func TestOnRemoveCallbacksSeeTheEntityWheneverTheyWereRegistered(t *testing.T) {
	for _, first := range []bool{true, false} {
		world, g, loot := donburi.NewWorld(), &game{}, bt.NewVar("loot", 1)
		var owner, pet donburi.Entity
		var seen []string
		callback := func(_ donburi.World, e donburi.Entity) {
			if e == owner {
				world.Remove(pet)
			}
			at, _ := g.Position(e)
			whole := g.Alive(e) && g.Entry(e) == world.Entry(e) && g.Agent(e).Entry() == world.Entry(e)
			seen = append(seen, fmt.Sprintf("%v %v %q %d %v", whole, at.X, g.Action(e), loot.Get(g.Agent(e)), g.Alive(pet)))
		}
		if first {
			world.OnRemove(callback)
		}
		if g.World = ecs.NewWorld(world, ecs.Options{}); !first {
			world.OnRemove(callback)
		}
		tree := bt.MustCompile("test", g.action("A", "R"), loot)
		owner = g.spawn(tree, components.Position).Entity()
		components.Position.Get(g.Entry(owner)).X = 3
		g.run(1)
		loot.Set(g.Agent(owner), 7)
		pet = g.spawn(tree, components.Position).Entity() // which has yet to start
		world.Remove(owner)
		if want := []string{`true 0 "" 1 true`, `true 3 "A" 7 false`}; !slices.Equal(seen, want) {
			t.Errorf("registered first: %v; got %q, want %q", first, seen, want)
		}
		if _, placed := g.Position(owner); placed || g.Alive(owner) || g.Entry(owner) != nil || g.Agent(owner).Entry() != nil || g.Action(owner) != "" {
			t.Error("it outlasts its removal")
		}
		g.spawn(tree) // with the same id
		g.expect(t, "halt:A +A", "A")
	}
}
