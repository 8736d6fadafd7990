package ecs

import (
	"slices"

	"github.com/thicket/thicket/bt"
)

// visitor is a function of one agent. It has two forms, so that a condition needs no wrapper: test is used if it is set.
type visitor struct {
	tick func(a *Agent) bt.Status
	test func(a *Agent) bool
	// parallel says that the function changes nothing but its own agent.
	parallel bool
	// evenDead is for hooks that release things, which are still owed to agents that are gone.
	evenDead bool
}

// each visits some rows of a batch one at a time. Unless the visitor is parallel it may change anything,
// so an agent is checked just before its turn.
func (v visitor) each(b *bt.Batch, rows []bt.Row) {
	wk := workerOf(b)
	a, all := &wk.agent, wk.agent.entities
	a.core.Disturb()
	a.batch, a.chunk, a.blackboard = b, wk.chunk, b.Agent(0)
	removals := all.Removals
	for len(rows) > 0 {
		rows = v.visit(wk, b, rows, removals)
	}
	if !v.parallel && all.Removals != removals {
		wk.dropRemoved(b)
	}
}

// dropRemoved ends the ticks of the agents that a leaf has removed.
func (wk *worker) dropRemoved(b *bt.Batch) {
	for _, row := range wk.view.Rows {
		if !wk.agent.entities.Alive(wk.chunk.Entities[row]) {
			b.Drop(row)
		}
	}
}

// visit returns the rows after one that panics.
func (v visitor) visit(wk *worker, b *bt.Batch, rows []bt.Row, removals uint64) (rest []bt.Row) {
	a, all, entities := &wk.agent, wk.agent.entities, wk.chunk.Entities
	defer func() {
		if value := recover(); value != nil {
			wk.blame(b, value, a.row)
			rest = rows[slices.Index(rows, a.row)+1:]
		}
	}()
	for _, row := range rows {
		if all.Removals != removals && !v.evenDead && !all.Alive(entities[row]) {
			continue
		}
		b.Agent(row)
		a.row, a.entity = row, entities[row]
		if v.test != nil {
			b.Set(row, bt.SuccessIf(v.test(a)))
		} else {
			b.Set(row, valid(v.tick(a)))
		}
	}
	return nil
}

func valid(s bt.Status) bt.Status {
	if s-bt.Success > bt.Running-bt.Success {
		panic(invalidStatus(s))
	}
	return s
}

type invalidStatus bt.Status

func (s invalidStatus) Error() string { return "the leaf returned " + bt.Status(s).String() }
