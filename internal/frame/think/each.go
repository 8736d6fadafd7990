package think

import (
	"slices"

	"github.com/thicket/thicket/internal/tree/eval"
)

// Visitor is a game's function of one agent, whose public type is A. It has two forms, so that a condition needs no wrapper.
type Visitor[A any] struct {
	Tick func(a *A) eval.Status
	Test func(a *A) bool // is used if it is set
	// Parallel says that the function changes nothing but its own agent.
	Parallel bool
	// EvenDead is for hooks that release things, which are still owed to agents that are gone.
	EvenDead bool
}

// Cursor returns the agent that a [Visitor] is shown, aimed at one row after another.
func (b *Batch) Cursor() *Agent { return &b.worker.agent }

// Row returns the agent's row in the batch of the leaf that it is given to.
func (a *Agent) Row() eval.Row { return a.row }

// Each visits the agents of a batch one at a time. public is the batch's cursor. Unless the visitor is parallel it may change
// anything, so an agent is checked just before its turn.
func (v Visitor[A]) Each(batch *Batch, public *A) {
	b, wk := batch.inner, batch.worker
	a, all := &wk.agent, wk.agent.entities
	a.state.Disturb()
	a.batch, a.chunk, a.blackboard = b, wk.chunk, b.Agent(0)
	removals := all.Removals
	for rows := batch.Rows(); len(rows) > 0; {
		rows = v.visit(wk, b, public, rows, removals)
	}
	if !v.Parallel && all.Removals != removals {
		wk.dropRemoved(b)
	}
}

// dropRemoved ends the ticks of the agents that a leaf has removed.
func (wk *worker) dropRemoved(b *eval.Batch) {
	for _, row := range wk.view.Rows {
		if !wk.agent.entities.Alive(wk.chunk.Entities[row]) {
			b.Drop(row)
		}
	}
}

// visit returns the rows after one that panics.
func (v Visitor[A]) visit(wk *worker, b *eval.Batch, public *A, rows []eval.Row, removals uint64) (rest []eval.Row) {
	a, all, entities := &wk.agent, wk.agent.entities, wk.chunk.Entities
	defer func() {
		if value := recover(); value != nil {
			wk.blame(b, value, a.row)
			rest = rows[slices.Index(rows, a.row)+1:]
		}
	}()
	for _, row := range rows {
		if all.Removals != removals && !v.EvenDead && !all.Alive(entities[row]) {
			continue
		}
		b.Agent(row)
		a.row, a.entity = row, entities[row]
		if v.Test != nil {
			b.Set(row, eval.SuccessIf(v.Test(public)))
		} else {
			b.Set(row, valid(v.Tick(public)))
		}
	}
	return nil
}

func valid(s eval.Status) eval.Status {
	if s-eval.Success > eval.Running-eval.Success {
		panic(invalidStatus(s))
	}
	return s
}

type invalidStatus eval.Status

func (s invalidStatus) Error() string { return "the leaf returned " + eval.Status(s).String() }
