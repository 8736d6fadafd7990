package ecs_test

import (
	"slices"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

func TestEntitiesGivenOneBrainValueShareNothing(t *testing.T) {
	g := newGame()
	first := g.spawn(compile(bt.MemSequence(g.action("a", "S"), g.action("b", "R"))))
	g.expect(t, "+a +b")
	components.Brain.SetValue(g.spawn(nil), *components.Brain.Get(first))
	g.expect(t, "+a b +b")
	first.Remove()
	g.expect(t, "halt:b b")
}

func TestBrainFromAnotherWorldStartsAfresh(t *testing.T) {
	g, other := newGame(), newGame()
	original := other.spawn(compile(g.action("a", "R")))
	other.run(1)
	components.Brain.SetValue(g.spawn(nil), *components.Brain.Get(original))
	g.expect(t, "+a", "a")
}

func TestOldBrainPutBackRestarts(t *testing.T) {
	for between, swap := range map[string]func(g *game) *bt.Tree{
		"halt:a +b": func(g *game) *bt.Tree { return compile(g.action("b", "R")) },
		"halt:a":    func(*game) *bt.Tree { return nil },
	} {
		g := newGame()
		entry := g.spawn(compile(g.action("a", "R")))
		g.expect(t, "+a")
		saved, tree := *components.Brain.Get(entry), swap(g)
		components.Brain.SetValue(entry, components.NewBrain(tree))
		g.expect(t, between)
		components.Brain.SetValue(entry, saved)
		if tree != nil {
			g.expect(t, "halt:b +a", "a")
		} else {
			g.expect(t, "+a", "a")
		}
	}
}

func TestNewBrainOfTheSameTreeClearsCooldownsAndVariables(t *testing.T) {
	g, mood := newGame(), bt.NewVar("mood", 1)
	tree := bt.MustCompile("test", bt.Selector(bt.Cooldown(time.Hour, g.action("a", "S")), g.action("b", "R")), mood)
	entry := g.spawn(tree)
	mood.Set(g.Agent(entry.Entity()), 2)
	g.expect(t, "+a", "+b")
	if got := mood.Get(g.Agent(entry.Entity())); got != 2 {
		t.Errorf("mood is %d after a root restart", got)
	}
	components.Brain.SetValue(entry, components.NewBrain(tree))
	g.expect(t, "halt:b +a")
	if got := mood.Get(g.Agent(entry.Entity())); got != 1 {
		t.Errorf("mood is %d with a new Brain", got)
	}
}

func TestCloseHaltsOnceAndEndsTicking(t *testing.T) {
	g := newGame()
	g.spawn(compile(g.action("a", "R")))
	g.run(1)
	g.Close()
	g.Close()
	g.run(1)
	if want := []string{"+a", "halt:a"}; !slices.Equal(g.log, want) {
		t.Errorf("got %v, want %v", g.log, want)
	}
}

func TestNilLeavesFail(t *testing.T) {
	g := newGame()
	g.spawn(compile(bt.Selector(ecs.Action("A", nil), ecs.Condition("C", nil), ecs.Define(ecs.Leaf[ecs.None, int]{Name: "D"}), g.action("last", "S"))))
	g.expect(t, "+last")
}

func TestTreesAtTheLimitsRun(t *testing.T) {
	g := newGame()
	deep := g.action("deep", "R")
	for range bt.MaxDepth - 2 {
		deep = bt.MemSequence(deep)
	}
	g.spawn(compile(bt.Selector(g.action("high", "FS"), deep)))
	g.expect(t, "+high +deep", "+high halt:deep")

	wide := func(g *game) []bt.Node {
		return append(slices.Repeat([]bt.Node{bt.Wait(time.Duration(0))}, bt.MaxNodes-2), g.action("last", "RS"))
	}
	g = newGame()
	g.spawn(compile(bt.Parallel(bt.Thresholds{}, wide(g)...)))
	g.spawn(compile(bt.MemSequence(wide(g)...)))
	g.spawn(compile(bt.Sequence(wide(g)...)))
	g.expect(t, "+last +last +last", "last last last", "+last +last +last")
}

func TestRandomStreamsDependOnSeedAndAgentOnly(t *testing.T) {
	draws := func(seed uint64, particles, others int) (numbers []float64) {
		g := newGameWith(ecs.Options{Seed: seed})
		for range particles {
			g.Donburi().Create(health)
		}
		var first donburi.Entity
		tree := compile(do(func(a *ecs.Agent) {
			if x, y := a.Random(), a.Random(); a.Entity() == first {
				numbers = append(numbers, x, y)
			}
		}))
		first = g.spawn(tree).Entity()
		for range others {
			g.spawn(tree)
		}
		g.run(3)
		return numbers
	}
	alone := draws(1, 0, 0)
	if crowded := draws(1, 5, 300); !slices.Equal(alone, crowded) {
		t.Errorf("alone %v, in a crowd %v", alone, crowded)
	}
	if all := slices.Compact(slices.Sorted(slices.Values(append(alone, draws(2, 0, 0)...)))); len(all) != 12 {
		t.Errorf("numbers repeat across draws, frames or seeds: %v", all)
	}
}
