package ecs_test

import (
	"strings"
	"testing"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

func TestAGamesBranchesLoadFromFilesAndAreSavedAndHalted(t *testing.T) {
	g := newGame()
	s := newShelf(t, RoundRobin, Patience, g.action("Jab", "S"), g.action("Clinch", "R"))
	tree := s.tree("t", `"root": {"type": "RoundRobin", "children": [
		{"type": "Jab"}, {"type": "Patience", "params": {"ticks": {"expr": "1 + 1"}}, "children": [{"type": "Clinch"}]}]}`)
	g.spawn(tree)
	g.expect(t, "+Jab", "+Clinch")
	wantReport(t, g.load(t, g.save(t), tree), "{[] []}")
	g.expect(t, "Clinch", "halt:Clinch", "+Jab")
}

func TestAPausedChildGoesOnAndABranchIsHaltedAfterIt(t *testing.T) {
	g := newGame()
	pause := ecs.DefineDecorator(ecs.Decorator[ecs.None, ecs.None]{
		Name: "Pause",
		Before: func(*ecs.Agent, *ecs.None, *ecs.None) bt.Decision {
			return map[bool]bt.Decision{true: bt.Return(bt.Running), false: bt.TickChild(0)}[g.frame == 1]
		},
		Halt: func(*ecs.Agent, *ecs.None, *ecs.None) { g.log = append(g.log, "halt:Pause") },
	})
	g.spawn(compile(bt.Sequence(g.action("Gate", "SSSF"), pause.With(ecs.None{}, g.action("A", "R")))))
	g.expect(t, "+Gate +A", "+Gate", "+Gate A", "+Gate halt:A halt:Pause")
}

func TestABranchThatNeverReturnsIsAFault(t *testing.T) {
	var faults []string
	g := newGameWith(ecs.Options{OnFault: func(f *ecs.LeafPanic) { faults = append(faults, f.Summary()) }})
	loop := ecs.DefineComposite(ecs.Composite[ecs.None, ecs.None]{
		Name: "Loop", Next: func(*ecs.Agent, *ecs.None, *ecs.None, bt.Turn) bt.Decision { return bt.TickChild(0) },
	})
	g.spawn(compile(bt.Selector(loop.With(ecs.None{}, g.action("A", "R")), g.action("B", "R"))))
	if g.expect(t, "+A halt:A +B"); len(faults) != 1 || !strings.Contains(faults[0], "no valid step") {
		t.Errorf("the faults are %q", faults)
	}
}
