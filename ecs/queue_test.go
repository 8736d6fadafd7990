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

func TestABurstReachesTheHandlerBehindATimer(t *testing.T) {
	taken := bt.NewVar("taken", 0)
	take := bt.When("hit", bt.AddVar(taken, damage.Param()))
	listen := bt.Repeat(0, bt.ForceSuccess(take))
	for name, root := range map[string]bt.Node{
		"a due Wait":       bt.MemSequence(bt.Wait(2*step), listen),
		"a nested Wait":    bt.MemSequence(bt.MemSequence(bt.Succeed(), bt.Wait(2*step)), listen),
		"a due Timeout":    bt.MemSelector(bt.Timeout(2*step, bt.Wait(time.Hour)), listen),
		"a Sleep":          bt.MemSequence(bt.Sleep(time.Hour), take),
		"a Sleep and wait": bt.MemSequence(bt.Sleep(time.Hour), bt.WaitForEvent("hit"), take),
	} {
		g := newGame()
		e := every(10, g.spawn(compile(root))).Entity()
		for g.Action(e) == "" {
			g.run(1)
		}
		g.run(5)
		for _, hit := range []int{100, 20, 3} {
			g.SignalWith(e, "hit", hit)
		}
		if g.run(10); taken.Get(g.Agent(e)) != 123 {
			t.Errorf("behind %s it took %d", name, taken.Get(g.Agent(e)))
		}
	}
}

func TestAnEventDoesNotEndTheSleepThatItLeadsTo(t *testing.T) {
	nap := bt.Sleep(time.Hour)
	for i, root := range []bt.Node{bt.When("hit", nap), bt.MemSequence(bt.WaitForEvent("hit"), nap), bt.MemSequence(nap, nap, bt.OnEvent("hit"))} {
		g := newGame()
		e := g.spawn(compile(root)).Entity()
		g.run(1)
		g.Signal(e, "hit")
		if g.run(1); g.Action(e) != "Sleep" {
			t.Errorf("tree %d runs %q", i, g.Action(e))
		}
	}
}

func TestADialogueTakesOneEventForEachLineAndLosesNoneToItsNeighbour(t *testing.T) {
	var said string
	say := func(line string) bt.Node { return do(func(*ecs.Agent) { said += line }) }
	next, g := bt.WaitForEvent("next"), newGame()
	e := g.spawn(compile(bt.Parallel(bt.Thresholds{},
		bt.MemSequence(next, say("a"), bt.MemSequence(next, say("b")), next, say("c"), next, say("d")),
		bt.Repeat(0, bt.MemSequence(next, say("."))),
	))).Entity()
	for range 3 {
		g.Signal(e, "next")
	}
	if g.run(3); said != "a.b.c." {
		t.Errorf("it said %q", said)
	}
}

func TestAReplacedBrainHandlesNoMoreEvents(t *testing.T) {
	var tree *bt.Tree
	for name, heir := range map[string]func() *bt.Tree{"another tree": func() *bt.Tree { return compile(bt.Fail()) }, "the same": func() *bt.Tree { return tree }} {
		deaths, g := 0, newGame()
		tree = compile(bt.When("hit", do(func(a *ecs.Agent) {
			deaths++
			components.Brain.SetValue(a.Entry(), components.NewBrain(heir()))
		})))
		e := g.spawn(tree).Entity()
		for range 3 {
			g.Signal(e, "hit")
		}
		if g.run(3); deaths != 1 {
			t.Errorf("with %s it died %d times", name, deaths)
		}
	}
}

func TestAHandlerAndItsClosuresSeeNoLaterValue(t *testing.T) {
	for _, event := range []string{"hit", "report"} {
		var now, later []int
		g := newGame()
		e := g.spawn(compile(bt.When(event, ecs.Action("Read", func(a *ecs.Agent) bt.Status {
			now = append(now, damage.Get(a))
			a.Defer(func() { later = append(later, damage.Get(a)) })
			return bt.Success
		}, damage)))).Entity()
		for _, hit := range []int{30, 4} {
			g.SignalWith(e, "hit", hit)
			g.Signal(e, "report")
		}
		g.SignalWith(e, "hit", 7)
		want := map[string][]int{"hit": {30, 4, 7}, "report": {30, 4}}[event]
		if g.run(1); !slices.Equal(now, want) || !slices.Equal(later, want) || damage.Get(g.Agent(e)) != 7 {
			t.Errorf("on %s it read %v, its closures %v, and %d is left", event, now, later, damage.Get(g.Agent(e)))
		}
	}
}
