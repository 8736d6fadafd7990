package treetest

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

func (s *Spy) scorer(n *Node) bt.Scorer {
	rate := func(a *ecs.Agent, id *int) float64 {
		s.mayPanic(score, *id, n, a.Entity())
		return float64(s.Script(*id, n, s.Frame))
	}
	switch n.Rung {
	case OneLine:
		return ecs.Score(n.Leaf, func(a *ecs.Agent) float64 { return rate(a, ID.Get(a.Entry())) })
	case Typed:
		return ecs.Rate(n.Leaf, ID, rate)
	}
	return ecs.DefineScorer(ecs.Scorer[ecs.None]{Name: n.Leaf, Parallel: s.Parallel, Batch: func(b *ecs.Batch, _ *ecs.None, scores []float64) {
		ids := ecs.Need(b, ID)
		for _, row := range b.Rows() {
			scores[row] = float64(s.Script(*ids.At(row), n, s.Frame))
		}
		s.mayPanic(score, wholeBatch, n, donburi.Null)
	}})(ecs.None{})
}

func (s *Spy) leaf(n *Node) bt.Node {
	stateless := func(a *ecs.Agent) bt.Status { return s.tick(a, n, new(int), n.Rung == OneLine) }
	switch {
	case s.Leaf != nil:
		return s.Leaf(n)
	case n.Rung == OneLine && n.Type == Action:
		return ecs.Action(n.Leaf, stateless)
	case n.Rung == OneLine:
		return ecs.Condition(n.Leaf, func(a *ecs.Agent) bool { return stateless(a) == bt.Success })
	case n.Rung == Typed && n.Type == Action:
		return ecs.Do(n.Leaf, ID, func(a *ecs.Agent, _ *int) bt.Status { return stateless(a) })
	case n.Rung == Typed:
		return ecs.Test(n.Leaf, ID, func(a *ecs.Agent, _ *int) bool { return stateless(a) == bt.Success })
	}
	free := !s.Parallel
	hook := func(kind Kind) func(*ecs.Agent, *ecs.None, *int) {
		return func(a *ecs.Agent, _ *ecs.None, ticks *int) {
			s.record(a, Event{Kind: kind, Leaf: n, State: *ticks}, free)
			s.mayPanic(kind, *ticks, n, a.Entity()) // the entity may be gone, and its number with it
		}
	}
	leaf := ecs.Leaf[ecs.None, int]{
		Name: n.Leaf, Condition: n.Type != Action, Parallel: s.Parallel,
		Halt: hook(Halt), Enter: hook(Enter), Exit: hook(Exit),
	}
	if n.Rung == Stateful {
		leaf.Tick = func(a *ecs.Agent, _ *ecs.None, ticks *int) bt.Status { return s.tick(a, n, ticks, free) }
	} else {
		leaf.Batch = func(b *ecs.Batch, _ *ecs.None, ticks []int) { s.batch(b, n, ticks) }
	}
	return ecs.Define(leaf)
}

func (s *Spy) tick(a *ecs.Agent, n *Node, ticks *int, free bool) bt.Status {
	id := *ID.Get(a.Entry())
	e := Event{Kind: Tick, Leaf: n, Entering: a.Entering(), State: *ticks, Panicked: s.Faults.strikes(Tick, id, n, s.Frame)}
	if !e.Panicked {
		e.Status = s.Script.result(id, n, s.Frame)
		*ticks++
	}
	s.record(a, e, free)
	s.mayPanic(Tick, id, n, a.Entity())
	return e.Status
}

// batch serves none, some or all of its agents before it panics.
func (s *Spy) batch(b *ecs.Batch, n *Node, ticks []int) {
	ids, rows := ecs.Need(b, ID), b.Rows()
	served, panics := len(rows), s.Faults.strikes(Tick, wholeBatch, n, s.Frame)
	if panics {
		served = served * (s.Frame % 3) / 2
	}
	for i, row := range rows {
		a := b.Agent(row)
		if ids.At(row) != ID.Get(a.Entry()) {
			panic("treetest: a column does not hold the entity's own component")
		}
		e := Event{Kind: Tick, Leaf: n, Entering: a.Entering(), State: ticks[row], Panicked: panics}
		if i < served {
			e.Status = s.Script.result(*ids.At(row), n, s.Frame)
			b.Set(row, e.Status)
			ticks[row]++
		}
		s.record(a, e, false)
	}
	s.mayPanic(Tick, wholeBatch, n, donburi.Null)
}

func (s *Spy) record(a *ecs.Agent, e Event, free bool) {
	l := s.logs[a.Entity()]
	if l == nil { // a load calls hooks before it says what has become of the entities
		l = &log{}
		s.logs[a.Entity()] = l
	}
	l.events = append(l.events, e)
	s.maySend(a, e)
	if free && s.Meddle != nil {
		s.Meddle(a, e)
	}
}
