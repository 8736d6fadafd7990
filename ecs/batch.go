package ecs

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/frame/think"
)

// Batch is the agents of one chunk that reached a leaf. It is valid until the leaf returns.
// Reach their components with [Need] and [Optional], and their params with [bt.Param.Of].
// A Parallel one must not create, remove or reshape entities: defer that with [Agent.Defer].
type Batch think.Batch

func (b *Batch) engine() *think.Batch { return (*think.Batch)(b) }

// Rows returns the agents' rows, in rising order. Do not change the slice.
func (b *Batch) Rows() []bt.Row { return b.engine().Rows() }

// Set gives one agent its result. A leaf must give every agent one; see [bt.SuccessIf].
func (b *Batch) Set(row bt.Row, result bt.Status) { b.engine().Set(row, result) }

// SetAll gives every agent the same result. [Batch.Set] can then change some.
func (b *Batch) SetAll(result bt.Status) { b.engine().SetAll(result) }

// World returns the world being ticked.
func (b *Batch) World() *World { return (*World)(b.engine().World()) }

// Entity returns the entity of one row.
func (b *Batch) Entity(row bt.Row) donburi.Entity { return b.engine().Entity(row) }

// Alive is [World.Alive], a little faster.
func (b *Batch) Alive(e donburi.Entity) bool { return b.engine().Alive(e) }

// Elapsed is [Agent.Elapsed] for one row.
func (b *Batch) Elapsed(row bt.Row) time.Duration { return b.engine().Elapsed(row) }

// Edited returns the agents of which [Agent.Edited] is true. It is nearly always empty.
func (b *Batch) Edited() bt.Mask { return bt.Mask(b.engine().Edited()) }

// Agent returns one row as an agent, to draw random numbers or defer commands. It is valid until the next call.
// It panics if the row is not one of the batch's.
func (b *Batch) Agent(row bt.Row) *Agent { return (*Agent)(b.engine().Agent(row)) }

// Resolve is [World.Resolve] for batch leaves. It is quick when agents ask for the same name.
func (b *Batch) Resolve(ref Ref) (donburi.Entity, bool) {
	return b.engine().Resolve(ref.Name, ref.Entity)
}
