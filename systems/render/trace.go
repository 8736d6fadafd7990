package render

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/record"
)

// outcome is what became of a node in a tick: a record.Outcome, counted from 1.
type outcome uint8

const (
	notReached outcome = iota
	succeeded
	failed
	running
	halted
)

// trace is one agent's latest tick.
type trace struct {
	record.Recorder
	chunk    *world.Chunk
	row      eval.Row
	outcomes []outcome // by node
}

func newTrace(w *world.World, e donburi.Entity, chunk *world.Chunk, row eval.Row) *trace {
	t := &trace{chunk: chunk, row: row, outcomes: make([]outcome, chunk.Tree.Len())}
	t.Recorder = record.Recorder{World: w, Entity: e, Take: t.show}
	t.show(record.Tick{Chunk: chunk, Events: record.RunningEvents(chunk, row)})
	return t
}

func (t *trace) show(tick record.Tick) {
	if tick.Chunk.Tree == t.chunk.Tree {
		clear(t.outcomes)
		for _, e := range tick.Events {
			t.outcomes[e.Node()] = succeeded + outcome(e.Outcome())
		}
	}
}
