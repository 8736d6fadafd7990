package think

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world/entity"
)

// Batch is what ecs.Batch is defined as.
type Batch struct {
	rows
	inner    *eval.Batch
	list     []eval.Row // if not nil, the part of inner that the leaf is shown
	shown    eval.Mask
	reach    Reach
	worker   *worker
	entities *entity.Entities
}

type rows = eval.Rows

// BatchOf returns the entities of the agents that have reached a leaf.
func BatchOf(inner *eval.Batch) *Batch {
	b := &workerOf(inner).batch
	b.rows, b.inner, b.list, b.shown = inner, inner, nil, inner.Agents()
	return b
}

// Reach is what a batch function may touch.
type Reach uint8

const (
	OwnAgents  Reach = iota // as it has promised
	SeldomMore              // a one-liner, which has promised nothing
	Anything
)

func ReachOf(parallel bool) Reach {
	if parallel {
		return OwnAgents
	}
	return Anything
}

// Serve calls a batch function, and calls it again for the agents that a fault has left unserved.
// public is b as the game's type. stoppedAt, if not nil, says at which of the rows the function has panicked.
// It takes the arguments, not a closure, since one more indirect call is one more misprediction for a world of many small trees.
func Serve[B, P, S any](b *Batch, reach Reach, function func(*B, *P, []S), public *B, p *P, state []S, stoppedAt func(rows []eval.Row) int) {
	removals := b.entities.Removals
	b.reach = reach
	for attempt(b, function, public, p, state, stoppedAt) {
	}
	switch reach {
	case OwnAgents:
		return
	case SeldomMore:
		b.worker.world.state.Recheck()
	case Anything:
		b.worker.world.state.Disturb()
	}
	if b.entities.Removals != removals {
		b.worker.dropRemoved(b.inner)
	}
}

func attempt[B, P, S any](b *Batch, function func(*B, *P, []S), public *B, p *P, state []S, stoppedAt func([]eval.Row) int) (again bool) {
	sent, returned := len(b.worker.outbox.commands), false
	defer func() {
		if returned { // which is quicker to ask than recover
			return
		}
		if value := recover(); value != nil {
			b.worker.world.state.Disturb()
			b.show(b.survivors(value, sent, stoppedAt))
			again = len(b.list) > 0
		}
	}()
	function(public, p, state)
	returned = true
	return false
}

// survivors blames as few agents as it can for a panic, and returns those that have yet to be served.
func (b *Batch) survivors(value any, sent int, stoppedAt func([]eval.Row) int) []eval.Row {
	wk, rows := b.worker, b.Rows()
	if missing, ok := value.(missingComponent); ok {
		var rest []eval.Row
		for _, row := range rows {
			switch {
			case missing.agents.Has(row):
				wk.blame(b.inner, value, row)
			case len(wk.outbox.commands) > sent: // a second call would send them again
				b.inner.Abort(row)
			default:
				rest = append(rest, row)
			}
		}
		return rest
	}
	if stoppedAt == nil {
		wk.Caught(b.inner.Info(), b.shown, value)
		b.inner.Fail(b.shown)
		return nil
	}
	at := stoppedAt(rows)
	wk.blame(b.inner, value, rows[at])
	return rows[at+1:]
}

func (b *Batch) show(rows []eval.Row) { b.list, b.shown = rows, eval.MaskOf(rows) }

func workerOf(b *eval.Batch) *worker {
	wk, ok := b.Host().(*worker)
	if !ok {
		panic("thicket: a leaf made by package ecs runs only in an ecs.World")
	}
	return wk
}

func (b *Batch) Rows() []eval.Row {
	if b.list != nil {
		return b.list
	}
	return b.inner.Rows()
}

func (b *Batch) Set(row eval.Row, result eval.Status) { b.inner.Set(row, result) }

func (b *Batch) SetAll(result eval.Status) { b.inner.SetAll(result) }

// GuardRuns is eval.Batch.GuardRuns.
func (b *Batch) GuardRuns(row eval.Row) bool { return b.inner.GuardRuns(row) }

func (b *Batch) World() *World { return b.worker.world }

func (b *Batch) Entity(row eval.Row) donburi.Entity { return b.worker.chunk.Entities[row] }

func (b *Batch) Alive(e donburi.Entity) bool { return b.entities.Alive(e) }

func (b *Batch) Elapsed(row eval.Row) time.Duration {
	if b.worker.evaluator.CatchingUp() {
		return 0
	}
	return b.worker.chunk.Elapsed(b.worker.world.state, row)
}

func (b *Batch) Edited() eval.Mask { return b.inner.Edited().And(b.shown) }

func (b *Batch) Agent(row eval.Row) *Agent {
	a := &b.worker.agent
	if a.worker == nil { // in a deferred closure
		return a.world.Agent(b.Entity(row))
	}
	if b.Shown()[row>>6]&(1<<(row&63)) == 0 {
		panic(eval.NotInBatch)
	}
	a.batch, a.chunk = b.inner, b.worker.chunk
	a.blackboard, a.row, a.entity = b.inner.Agent(row), row, b.Entity(row)
	return a
}
