package ecs_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

var damage = bt.NewVar("damage", 0).FromEvent("hit")

// hitTaker returns a tree that adds the damage of each hit to a list, and otherwise runs a leaf.
func hitTaker(hits *[]int, otherwise bt.Node) *bt.Tree {
	take := ecs.Action("Take", func(a *ecs.Agent) bt.Status { *hits = append(*hits, damage.Get(a)); return bt.Success }, damage)
	return compile(bt.Selector(bt.When("hit", take), otherwise))
}

func TestEventsAreHandledInOrderWithTheirValues(t *testing.T) {
	for name, between := range map[string]func(g *game, tree *bt.Tree, hits *[]int){
		"as sent": func(*game, *bt.Tree, *[]int) {},
		"over a load": func(g *game, tree *bt.Tree, _ *[]int) {
			hash := g.Hash()
			if g.load(t, g.save(t), tree); g.Hash() != hash {
				t.Error("the loaded world has another hash")
			}
		},
		"over an edit": func(g *game, _ *bt.Tree, hits *[]int) { must(t, g.Reload(hitTaker(hits, bt.Sleep(time.Hour)))) },
		"over a rollback": func(g *game, _ *bt.Tree, hits *[]int) {
			before := snapshotOf(t, g.World)
			g.run(10)
			must(t, g.Restore(before))
			*hits = nil
		},
	} {
		var hits []int
		g, tree := newGame(), hitTaker(&hits, bt.Wait(time.Hour))
		e := every(5, g.spawn(tree)).Entity()
		g.SignalWith(e, "hit", 30)
		g.Signal(e, "noise")
		g.SignalWith(e, "hit", 4.0)
		g.SignalWith(e, "hit", 7)
		between(g, tree, &hits)
		if g.run(5); !slices.Equal(hits, []int{30, 4, 7}) {
			t.Errorf("%s: the hits were %v", name, hits)
		}
	}
}

func TestABurstOfEventsSpeedsNothingUp(t *testing.T) {
	var ticks, rounds, heard int
	var elapsed time.Duration
	work := ecs.Action("Work", func(*ecs.Agent) bt.Status { ticks++; return bt.Running })
	listen := bt.When("noise", do(func(*ecs.Agent) { heard++ }))
	g := newGame()
	e := g.spawn(compile(bt.Sequence(
		do(func(a *ecs.Agent) { elapsed += a.Elapsed() }),
		bt.Parallel(bt.Thresholds{}, work, bt.Repeat(0, do(func(*ecs.Agent) { rounds++ })), bt.Repeat(0, bt.ForceSuccess(listen))),
	))).Entity()
	for g.run(1); g.frame < 100; g.run(1) {
		for range 3 {
			g.Signal(e, "noise")
		}
	}
	if ticks != 100 || rounds != 100 || elapsed != 100*step || heard != 3*99 {
		t.Errorf("100 frames gave %d ticks, %d rounds, %v and %d events", ticks, rounds, elapsed, heard)
	}
}

func TestTheLastEventDecidesTheIntent(t *testing.T) {
	walk := ecs.Do("Walk", components.Intent, func(i *components.IntentData) bt.Status { i.Move = true; return bt.Running })
	g := newGame()
	entry := g.spawn(compile(bt.Selector(bt.When("stop", bt.Sleep(time.Hour)), bt.When("go", walk))), components.Intent)
	g.Signal(entry.Entity(), "go")
	g.Signal(entry.Entity(), "stop")
	if g.run(1); components.Intent.Get(entry).Move {
		t.Error("it walks in its sleep")
	}
}

func TestAFullQueueIsOneFault(t *testing.T) {
	var faults []error
	var hits []int
	g := newGameWith(ecs.Options{OnFault: func(fault *ecs.LeafPanic) { faults = append(faults, fault) }})
	e := g.spawn(hitTaker(&hits, bt.Fail())).Entity()
	for i := range bt.MaxEvents + 5 {
		g.SignalWith(e, "hit", i)
	}
	if g.run(2); len(faults) != 1 || !errors.Is(faults[0], bt.ErrTooManyEvents) || len(hits) != bt.MaxEvents || !slices.IsSorted(hits) {
		t.Errorf("%d hits were taken, with the faults %v", len(hits), faults)
	}
}
