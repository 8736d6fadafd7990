package ecs_test

import (
	"slices"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/frame/think"
)

func TestWaitingAgentsAreNotTickedUntilSignalled(t *testing.T) {
	g := newGame()
	tree := compile(bt.MemSequence(bt.WaitForEvent("go"), g.action("run", "R")))
	var last donburi.Entity
	for range 1000 {
		last = g.spawn(tree).Entity()
	}
	wantTicked := func(want int) {
		t.Helper()
		g.run(1)
		got := 0
		for _, c := range (*think.World)(g.World).State().Chunks {
			got += c.Due.Count()
		}
		if got != want {
			t.Fatalf("frame %d ticked %d agents, want %d", g.frame-1, got, want)
		}
	}
	wantTicked(1000)
	wantTicked(0)
	g.Signal(last, "go")
	wantTicked(1)
	g.expect(t, "run")
}

func TestEventsWaitForASlowAgentsTurnAndLastOneTickEach(t *testing.T) {
	for delay := range 10 {
		g := newGame()
		e := every(10, g.spawn(compile(bt.Selector(bt.Sequence(bt.OnEvent("hit"), g.action("ouch", "S")), g.action("idle", "S"))))).Entity()
		g.run(delay)
		g.log = nil
		g.Signal(e, "hit")
		g.Signal(e, "hit")
		if g.run(20); !slices.Equal(g.log, []string{"+ouch", "+ouch", "+idle"}) {
			t.Errorf("signalled before frame %d: got %v", delay, g.log)
		}
	}
}

func TestSignalsFromLeavesArriveNextFrameWhoeverIsTickedFirst(t *testing.T) {
	for _, send := range []func(*ecs.Agent, donburi.Entity){
		func(a *ecs.Agent, to donburi.Entity) { a.Signal(to, "go") },
		func(a *ecs.Agent, to donburi.Entity) { a.World().Signal(to, "go") },
	} {
		g := newGame()
		listener := func(name string) donburi.Entity {
			return g.spawn(compile(bt.MemSequence(bt.WaitForEvent("go"), g.action(name, "S")))).Entity()
		}
		before, after := listener("before"), donburi.Null
		g.spawn(compile(bt.MemSequence(do(func(a *ecs.Agent) {
			send(a, before)
			send(a, a.Entity())
			send(a, after)
			send(a, donburi.Null)
		}), bt.WaitForEvent("go"), g.action("self", "R"))))
		after = listener("after")
		g.expect(t, "", "+before +self +after", "self")
	}
}

func TestEventsAndSleepEndWithTheirAgent(t *testing.T) {
	g := newGame()
	tree := compile(bt.Selector(bt.Sequence(bt.OnEvent("hit"), g.action("ouch", "S")), g.action("idle", "S")))
	keeper, removed := g.spawn(tree), g.spawn(tree)
	for _, entry := range []*donburi.Entry{keeper, removed} {
		g.Signal(entry.Entity(), "hit")
		g.Sleep(entry.Entity(), time.Hour)
	}
	g.expect(t, "")
	removed.Remove()
	g.spawn(tree) // in the row just freed
	g.expect(t, "+idle")
	components.Brain.SetValue(keeper, components.NewBrain(tree))
	g.expect(t, "+idle +idle")
}

func TestWorldSleepHaltsNothingAndEndsOnTimeBySignalOrByZero(t *testing.T) {
	g := newGame()
	e := g.spawn(compile(g.action("walk", "R"))).Entity()
	g.expect(t, "+walk")
	g.Sleep(e, 3*step)
	g.expect(t, "", "", "walk")
	for _, wake := range []func(){func() { g.Signal(e, "any") }, func() { g.Sleep(e, 0) }} {
		g.Sleep(e, time.Hour)
		g.expect(t, "")
		wake()
		g.expect(t, "walk")
	}
}
