package ecs

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/backstage"
	"github.com/thicket/thicket/internal/kernels"
	"github.com/thicket/thicket/internal/storage"
)

// Column is one component for each row of a [Batch]. It is valid until the leaf returns.
type Column[T any] struct {
	column kernels.Column[T]
	rows   *kernels.Set
}

// At returns the component of one row. It panics if the row is not one of the batch's.
func (c Column[T]) At(row bt.Row) *T {
	if c.rows[row>>6]>>(row&63)&1 == 0 {
		panic(notInBatch)
	}
	return c.column.At(uint8(row))
}

const notInBatch = "thicket: the row is not one of the batch's"

func columnOf[T any](b *Batch, column kernels.Column[T]) Column[T] {
	return Column[T]{column, storage.At[kernels.Set](storage.Pointer(&b.shown))}
}

// Need returns a component of all the agents of a batch, at about a nanosecond each.
// If an agent lacks it, Need panics. That is a fault of that agent alone, and the function is called again
// for the others, so ask for components before doing anything else.
func Need[T any](b *Batch, c *donburi.ComponentType[T]) Column[T] {
	return columnOf(b, kernels.ColumnOf[T](b.need(c)))
}

// Optional is [Need] for a component that agents may lack. At returns nil for those.
func Optional[T any](b *Batch, c *donburi.ComponentType[T]) Column[T] {
	pointers, _ := b.pointers(c)
	return columnOf(b, kernels.ColumnOf[T](pointers))
}

// Positions is where each agent of a [Batch] is. It is valid until the leaf returns.
type Positions Column[components.Vec2]

// At returns the position of one row. It panics if the row is not one of the batch's.
func (p Positions) At(row bt.Row) components.Vec2 { return *Column[components.Vec2](p).At(row) }

// Positions returns the agents' positions, from whichever component the world keeps them in. It panics as [Need] does.
func (b *Batch) Positions() Positions {
	wk := b.worker
	return Positions(columnOf(b, wk.view.PositionsIn(b.need(wk.world.core.Positions.Component), b.Rows())))
}

func (b *Batch) pointers(c donburi.IComponentType) (_ kernels.Raw, complete bool) {
	rows := b.Rows()
	pointers, complete := b.worker.view.Pointers(c, &b.shown, rows)
	if b.reach != ownAgents {
		pointers = b.worker.view.Detach(c, pointers, rows)
	}
	return pointers, complete
}

func (b *Batch) need(c donburi.IComponentType) kernels.Raw {
	pointers, complete := b.pointers(c)
	if !complete {
		insist(c, pointers.Pointers, b.Rows())
	}
	return pointers
}

func insist(c donburi.IComponentType, pointers *kernels.Pointers, rows []bt.Row) {
	var lacking bt.Mask
	for _, row := range rows {
		if pointers[row] == nil {
			lacking = lacking.With(row)
		}
	}
	if !lacking.Empty() {
		panic(missingComponent{lacking, c.Name()})
	}
}

func init() {
	backstage.Lend("PositionsOrNil", func(b *Batch) kernels.Column[components.Vec2] {
		held, _ := b.pointers(b.worker.world.core.Positions.Component)
		return b.worker.view.PositionsIn(held, b.Rows())
	})
}
