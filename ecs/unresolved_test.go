package ecs_test

import (
	"slices"
	"testing"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
)

func watching(name string) *bt.Tree {
	return bt.MustCompile("guard", leaves.Near(ecs.Ref{Name: name}, 1), bt.NewVar("post", ecs.Ref{Name: name + " post"}))
}

func expectUnresolved(t *testing.T, g *game, want ...string) {
	t.Helper()
	for _, when := range []string{"before", "after"} {
		if got := g.Unresolved(); !slices.Equal(got, want) {
			t.Errorf("%s the next tick: got %q, want %q", when, got, want)
		}
		g.run(1)
	}
}

func TestUnresolvedLeavesOutTheAgentsOfTheLastLevel(t *testing.T) {
	g, old := newGame(), watching("old")
	removed, swapped := g.spawn(old, components.Position), g.spawn(old, components.Position)
	g.run(1)
	removed.Remove()
	components.Brain.SetValue(swapped, components.NewBrain(watching("new")))
	expectUnresolved(t, g, "new", "new post")
}

func TestUnresolvedLooksAtTheReloadedTree(t *testing.T) {
	g := newGame()
	if err := g.Reload(watching("new")); err != nil {
		t.Fatal(err)
	}
	g.spawn(watching("old"), components.Position)
	expectUnresolved(t, g, "new", "new post")
}

func TestUnresolvedReadsWorldVariablesAsTheyAreNow(t *testing.T) {
	g, boss := newGame(), bt.NewWorldVar("boss", ecs.Ref{Name: "dragon"})
	boss.Set(g.World, ecs.Ref{Name: "ogre"})
	g.spawn(bt.MustCompile("guard", leaves.Near(boss, 1)), components.Position)
	expectUnresolved(t, g, "ogre")
}
