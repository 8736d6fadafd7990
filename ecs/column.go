package ecs

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/kernels"
)

// Column is one component for each row of a [Batch]. It is valid until the leaf returns.
type Column[T any] kernels.Column[T]

// At returns the component of one row.
func (c Column[T]) At(row bt.Row) *T { return kernels.Column[T](c).At(uint8(row)) }

// Need returns a component of all the agents of a batch, at about a nanosecond each.
// If an agent lacks it, Need panics. That is a fault of that agent alone, and the function is called again
// for the others, so ask for components before doing anything else.
func Need[T any](b *Batch, c *donburi.ComponentType[T]) Column[T] {
	return Column[T](kernels.ColumnOf[T](b.need(c)))
}

// Optional is [Need] for a component that agents may lack. At returns nil for those.
func Optional[T any](b *Batch, c *donburi.ComponentType[T]) Column[T] {
	pointers, _ := b.worker.view.Pointers(c, &b.shown, b.Rows())
	return Column[T](kernels.ColumnOf[T](pointers))
}

// Positions is where each agent of a [Batch] is. It is valid until the leaf returns.
type Positions kernels.Column[components.Vec2]

// At returns the position of one row.
func (p Positions) At(row bt.Row) components.Vec2 {
	return *kernels.Column[components.Vec2](p).At(uint8(row))
}

// Positions returns the agents' positions, from whichever component the world keeps them in. It panics as [Need] does.
func (b *Batch) Positions() Positions {
	wk := b.worker
	return Positions(wk.view.PositionsIn(b.need(wk.world.core.Positions.Component), b.Rows()))
}

func (b *Batch) need(c donburi.IComponentType) kernels.Raw {
	rows := b.Rows()
	pointers, complete := b.worker.view.Pointers(c, &b.shown, rows)
	if !complete {
		insist(c, pointers.Pointers, rows)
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
