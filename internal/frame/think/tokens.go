package think

import (
	"slices"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
)

// tokenRound is the chunks whose trees have a Token, in the order of their ticks.
type tokenRound struct {
	*eval.Dealer
	chunks []*world.Chunk
	states []*eval.Chunk
	age    func(chunk int, row eval.Row) uint64
}

// dealTokens takes the frame's chunks.
func (w *World) dealTokens(chunks []*world.Chunk) {
	if !slices.ContainsFunc(chunks, func(c *world.Chunk) bool { return c.State.HasTokens() }) {
		w.tokens = nil
		return
	}
	r := w.tokens
	if r == nil {
		r = &tokenRound{Dealer: new(eval.Dealer)}
		r.age = func(chunk int, row eval.Row) uint64 { return w.state.Serial(r.chunks[chunk].Entities[row]) }
		w.tokens = r
	}
	r.chunks, r.states = world.Recycle(r.chunks), world.Recycle(r.states)
	for lane := range world.OnCaller + 1 {
		for _, c := range chunks {
			if c.Lane == lane && c.State.HasTokens() {
				r.chunks, r.states = append(r.chunks, c), append(r.states, c.State)
			}
		}
	}
	r.Deal(r.states, r.age)
}

// tickInTurn ticks a chunk of the round.
func (wk *worker) tickInTurn(c *world.Chunk) {
	defer wk.world.tokens.Done(c.State)
	wk.tick(c)
}
