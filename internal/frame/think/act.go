package think

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/frame/step"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
)

// mostTicks bounds those of one turn.
const mostTicks = 8

// Enlist halts the agents that are gone, and starts one. It returns false if that has no tree.
func (w *World) Enlist(e donburi.Entity) bool {
	_, _, ok := w.state.Enlist(e, func(c *world.Chunk, gone eval.Mask) { w.worker(0).retire(c, gone) }, w.refuse)
	return ok
}

// Act ticks the agent whose turn it is. Its steps are taken as its leaves ask for them.
func (w *World) Act() {
	s, wk := w.state, w.worker(0)
	turn, e := &s.Turn, s.Turn.Agent
	c, row, ok := s.Locate(e)
	if !ok {
		return
	}
	s.Strides.Cover(s.Entities)
	stride, agent := s.Strides.Of(e), eval.Mask{}.With(row)
	if turn.Elapsed, stride.Time = s.Now-stride.Time, s.Now; stride.Ticks == 0 {
		turn.Elapsed = s.Step
	}
	if turn.Acted == nil {
		turn.Acted = func(takesTurn bool) {
			if takesTurn {
				s.DoubtPlaces()
			}
			step.InTurn(s)
		}
	}
	wk.evaluator.Acting = &turn.Acting
	defer func() { wk.evaluator.Acting = nil }()
	for i := 0; i < mostTicks && c.State.Awake(s.Now).Has(row); i++ {
		wk.ticks, turn.Again, turn.Paused = s.Strides.Of(e).Ticks+1, false, false
		if s.Strides.Of(e).Ticks++; c.State.HasTokens() {
			w.dealTokens(s.Chunks)
			for _, other := range w.tokens.states[:slices.Index(w.tokens.states, c.State)] {
				w.tokens.Done(other)
			}
		}
		wk.open(c, agent)
		wk.evaluator.Tick(c.State, agent)
		if turn.Elapsed = 0; turn.Used || !turn.Again && !turn.Paused || !s.Holds(c, row) {
			return
		}
	}
}
