package ecs

import (
	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/core"
	"github.com/thicket/thicket/internal/host"
)

// tokenRound is the chunks whose trees have a Token, in the order of their ticks.
type tokenRound struct {
	host.Dealer
	chunks []*core.Chunk
	states []*bt.Chunk
	age    func(chunk int, row bt.Row) uint64
}

// dealTokens takes the frame's chunks, and returns those that are to be ticked on workers, in their order.
func (w *World) dealTokens(chunks []*core.Chunk) []*core.Chunk {
	r := w.tokens
	if r == nil {
		r = &tokenRound{Dealer: host.NewDealer()}
		r.age = func(chunk int, row bt.Row) uint64 { return w.core.Serial(r.chunks[chunk].Entities[row]) }
		w.tokens = r
	}
	r.chunks, r.states = core.Recycle(r.chunks), core.Recycle(r.states)
	add := func(wanted func(c *core.Chunk) bool) {
		for _, c := range chunks {
			if host.HasTokens(c.State) && wanted(c) {
				r.chunks, r.states = append(r.chunks, c), append(r.states, c.State)
			}
		}
	}
	add(func(c *core.Chunk) bool { return c.Parallel && !c.Due.Empty() })
	parallel := len(r.chunks)
	add(func(c *core.Chunk) bool { return !c.Parallel })
	add(func(c *core.Chunk) bool { return c.Parallel && c.Due.Empty() }) // last, since nothing will say that they are done
	r.Deal(r.states, r.age)
	return r.chunks[:parallel]
}

// tickInTurn ticks a chunk of the round.
func (wk *worker) tickInTurn(c *core.Chunk) {
	defer wk.world.tokens.Done(c.State)
	wk.tick(c)
}
