package render

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/core"
)

// outcome is what became of a node in a tick.
type outcome uint8

const (
	notReached outcome = iota
	succeeded
	failed
	running
	halted
)

// trace records one agent's latest tick. Only the worker that has the agent's chunk writes to it.
type trace struct {
	entity   donburi.Entity
	chunk    *core.Chunk
	row      bt.Row
	outcomes []outcome // by node
	complete bool      // the root has reported, so the next report is of a new tick
}

// newTrace starts from what is running, which is all that is known until a paused or sleeping agent is ticked.
func newTrace(e donburi.Entity, chunk *core.Chunk, row bt.Row) *trace {
	t := &trace{entity: e, chunk: chunk, row: row, outcomes: make([]outcome, chunk.Tree.Len()), complete: true}
	for node := range t.outcomes {
		if chunk.State.Running(node).Has(row) {
			t.outcomes[node] = running
		}
	}
	return t
}

func (t *trace) Observe(_ int, c *core.Chunk) bt.Observer {
	if c != t.chunk || c.Entities[t.row] != t.entity {
		return nil
	}
	return t
}

func (t *trace) Ticked(node int, agents, done, busy bt.Mask) {
	switch {
	case !agents.Has(t.row):
	case done.Has(t.row):
		t.record(node, succeeded)
	case busy.Has(t.row):
		t.record(node, running)
	default:
		t.record(node, failed)
	}
}

func (t *trace) Halted(node int, agents bt.Mask) {
	if agents.Has(t.row) {
		t.record(node, halted)
	}
}

func (t *trace) record(node int, o outcome) {
	if t.complete {
		clear(t.outcomes)
	}
	t.outcomes[node], t.complete = o, node == 0
}
