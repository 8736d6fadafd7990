package ecs_test

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

func TestPeekingChangesNothing(t *testing.T) {
	g, weather := newGame(), bt.NewWorldVar("weather", "fair")
	e := g.spawn(bt.MustCompile("test", bt.AddVar(reach, bt.Lit(1.0)), pursuits).With(reach.Is(7))).Entity()
	for _, want := range []float64{7, 8} {
		hash := g.Hash()
		got, ok := ecs.Peek(g.World, e, reach)
		sky, _ := ecs.Peek(g.World, donburi.Null, weather)
		if _, has := ecs.Peek(g.World, e, suspect); !ok || got != want || sky != "fair" || has || g.Hash() != hash {
			t.Errorf("got %v, %v and %q, want %v and the same world", got, ok, sky, want)
		}
		g.run(1)
	}
}

func TestRunningAndResultFollowTheLatestTick(t *testing.T) {
	g := newGame()
	tree := compile(bt.Parallel(bt.Thresholds{}, bt.Named("legs", g.action("Walk", "RSF")), g.action("Talk", "RS")))
	entry := g.spawn(tree)
	expect := func(want bt.Status, running ...string) {
		t.Helper()
		if got, ok := g.Result(entry.Entity()); got != want || ok != (want != 0) || !slices.Equal(g.Running(entry.Entity()), running) {
			t.Errorf("frame %d: got %v and %v, want %v and %v", g.frame, got, g.Running(entry.Entity()), want, running)
		}
	}
	expect(0)
	g.run(1)
	expect(bt.Running, "Parallel", "legs", "Talk")
	g.run(1)
	save := g.save(t)
	expect(bt.Success)
	g.run(1)
	expect(bt.Failure)
	g.load(t, save, tree)
	expect(bt.Success)
	must(t, g.Reload(compile(bt.Fail())))
	expect(bt.Success)
	components.Brain.SetValue(entry, components.NewBrain(tree))
	expect(0)
}

func TestAResultGoesWithItsAgentToAnotherRow(t *testing.T) {
	g := newGame()
	tree := compile(ecs.Test("Well", health, func(hp *int) bool { return *hp == 1 }))
	var all []donburi.Entity
	for i := range 2 * bt.ChunkSize {
		entry := g.spawn(tree, health)
		health.SetValue(entry, i%3)
		all = append(all, entry.Entity())
	}
	g.run(1)
	for i, e := range all {
		if g.Sleep(e, 100*step); i < 300 {
			g.Donburi().Remove(e)
		}
	}
	g.Donburi().Remove(all[300])
	for i := range 3 {
		e := g.spawn(tree, health).Entity()
		g.run(1)
		if g.Sleep(e, 100*step); i == 0 {
			g.Donburi().Remove(e)
		}
	}
	for i := 301; i < len(all); i++ {
		if got, _ := g.Result(all[i]); got != bt.SuccessIf(i%3 == 1) {
			t.Fatalf("agent %d has the result %v", i, got)
		}
	}
}
