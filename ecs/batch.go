package ecs

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/host"
	"github.com/thicket/thicket/internal/world/entity"
)

// Batch is the agents of one chunk that reached a leaf. It is valid until the leaf returns.
// Reach their components with [Need] and [Optional], and their params with [bt.Param.Of].
// A Parallel one must not create, remove or reshape entities: defer that with [Agent.Defer].
type Batch struct {
	rows
	inner    *bt.Batch
	list     []bt.Row // if not nil, the part of inner that the leaf is shown
	shown    bt.Mask
	reach    reach
	worker   *worker
	entities *entity.Entities
}

type rows = bt.Rows

func batchOf(inner *bt.Batch) *Batch {
	b := &workerOf(inner).batch
	b.rows, b.inner, b.list, b.shown = inner, inner, nil, host.Agents(inner)
	return b
}

// reach is what a batch function may touch.
type reach uint8

const (
	ownAgents  reach = iota // as it has promised
	seldomMore              // a one-liner, which has promised nothing
	anything
)

func reachOf(parallel bool) reach {
	if parallel {
		return ownAgents
	}
	return anything
}

// serve calls a batch function, and calls it again for the agents that a fault has left unserved.
// stoppedAt, if not nil, says at which of the rows the function has panicked.
// It takes the arguments, not a closure, since one more indirect call is one more misprediction for a world of many small trees.
func serve[P, S any](b *Batch, reach reach, function func(*Batch, *P, []S), p *P, state []S, stoppedAt func(rows []bt.Row) int) {
	removals := b.entities.Removals
	b.reach = reach
	for attempt(b, function, p, state, stoppedAt) {
	}
	switch reach {
	case ownAgents:
		return
	case seldomMore:
		b.worker.world.core.Recheck()
	case anything:
		b.worker.world.core.Disturb()
	}
	if b.entities.Removals != removals {
		b.worker.dropRemoved(b.inner)
	}
}

func attempt[P, S any](b *Batch, function func(*Batch, *P, []S), p *P, state []S, stoppedAt func([]bt.Row) int) (again bool) {
	sent, returned := len(b.worker.outbox.commands), false
	defer func() {
		if returned { // which is quicker to ask than recover
			return
		}
		if value := recover(); value != nil {
			b.worker.world.core.Disturb()
			b.show(b.survivors(value, sent, stoppedAt))
			again = len(b.list) > 0
		}
	}()
	function(b, p, state)
	returned = true
	return false
}

// survivors blames as few agents as it can for a panic, and returns those that have yet to be served.
func (b *Batch) survivors(value any, sent int, stoppedAt func([]bt.Row) int) []bt.Row {
	wk, rows := b.worker, b.Rows()
	if missing, ok := value.(missingComponent); ok {
		var rest []bt.Row
		for _, row := range rows {
			switch {
			case missing.agents.Has(row):
				wk.blame(b.inner, value, row)
			case len(wk.outbox.commands) > sent: // a second call would send them again
				host.Abort(b.inner, row)
			default:
				rest = append(rest, row)
			}
		}
		return rest
	}
	if stoppedAt == nil {
		wk.Caught(host.Node(b.inner), b.shown, value)
		host.Fail(b.inner, b.shown)
		return nil
	}
	at := stoppedAt(rows)
	wk.blame(b.inner, value, rows[at])
	return rows[at+1:]
}

func (b *Batch) show(rows []bt.Row) { b.list, b.shown = rows, bt.MaskOf(rows) }

func workerOf(b *bt.Batch) *worker {
	wk, ok := b.Host().(*worker)
	if !ok {
		panic("thicket: a leaf made by package ecs runs only in an ecs.World")
	}
	return wk
}

// Rows returns the agents' rows, in rising order. Do not change the slice.
func (b *Batch) Rows() []bt.Row {
	if b.list != nil {
		return b.list
	}
	return b.inner.Rows()
}

// Set gives one agent its result. A leaf must give every agent one; see [bt.SuccessIf].
func (b *Batch) Set(row bt.Row, result bt.Status) { b.inner.Set(row, result) }

// SetAll gives every agent the same result. [Batch.Set] can then change some.
func (b *Batch) SetAll(result bt.Status) { b.inner.SetAll(result) }

// World returns the world being ticked.
func (b *Batch) World() *World { return b.worker.world }

// Entity returns the entity of one row.
func (b *Batch) Entity(row bt.Row) donburi.Entity { return b.worker.chunk.Entities[row] }

// Alive is [World.Alive], a little faster.
func (b *Batch) Alive(e donburi.Entity) bool { return b.entities.Alive(e) }

// Elapsed is [Agent.Elapsed] for one row.
func (b *Batch) Elapsed(row bt.Row) time.Duration {
	if b.worker.evaluator.CatchingUp() {
		return 0
	}
	return b.worker.chunk.Elapsed(b.worker.world.core, row)
}

// Edited returns the agents of which [Agent.Edited] is true. It is nearly always empty.
func (b *Batch) Edited() bt.Mask { return host.Edited(b.inner).And(b.shown) }

// Agent returns one row as an agent, to draw random numbers or defer commands. It is valid until the next call.
func (b *Batch) Agent(row bt.Row) *Agent {
	a := &b.worker.agent
	if a.worker == nil { // in a deferred closure
		return a.world.Agent(b.Entity(row))
	}
	a.batch, a.chunk = b.inner, b.worker.chunk
	a.blackboard, a.row, a.entity = b.inner.Agent(row), row, b.Entity(row)
	return a
}
