package ecs

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/lives"
)

// Batch is the agents of one chunk that reached a leaf. It is valid until the leaf returns.
// Reach their components with [Need] and [Optional], and their params with [bt.Param.Of].
// A batch function must not create, remove or reshape entities: defer that with [Agent.Defer].
type Batch struct {
	rows
	inner    *bt.Batch
	list     []bt.Row // if not nil, the part of inner that the leaf is shown
	shown    bt.Mask
	worker   *worker
	entities *lives.Entities
}

type rows = bt.Rows

func batchOf(inner *bt.Batch) *Batch {
	b := &workerOf(inner).batch
	b.rows, b.inner, b.list, b.shown = inner, inner, nil, inner.Agents()
	return b
}

// leave ends a call of a batch function. One that is not parallel may have replaced components, by way of donburi itself.
func (b *Batch) leave(parallel bool) {
	if !parallel {
		b.worker.world.core.Disturb()
	}
}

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
func (b *Batch) Entity(row bt.Row) donburi.Entity { return b.worker.view.Entities[row] }

// Alive is [World.Alive], a little faster.
func (b *Batch) Alive(e donburi.Entity) bool { return b.entities.Alive(e) }

// Elapsed is [Agent.Elapsed] for one row.
func (b *Batch) Elapsed(row bt.Row) time.Duration {
	return b.worker.chunk.Elapsed(b.worker.world.core, row)
}

// Agent returns one row as an agent, to draw random numbers or defer commands. It is valid until the next call.
func (b *Batch) Agent(row bt.Row) *Agent {
	a := &b.worker.agent
	a.batch, a.chunk = b.inner, b.worker.chunk
	a.blackboard, a.row, a.entity = b.inner.Agent(row), row, b.Entity(row)
	return a
}
