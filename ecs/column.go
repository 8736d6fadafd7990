package ecs

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/tree/eval"
)

// Column is one component for each row of a [Batch]. It is valid until the leaf returns.
type Column[T any] struct {
	column simd.Column[T]
	rows   *simd.Set
}

// At returns the component of one row. It panics if the row is not one of the batch's.
func (c Column[T]) At(row bt.Row) *T {
	if c.rows[row>>6]&(1<<(row&63)) == 0 {
		panic(eval.NotInBatch)
	}
	return c.column.At(row)
}

func columnOf[T any](b *Batch, column simd.Column[T]) Column[T] {
	return Column[T]{column, b.engine().Shown()}
}

// Need returns a component of all the agents of a batch, at about a nanosecond each.
// If an agent lacks it, Need panics. That is a fault of that agent alone, and the function is called again
// for the others, so ask for components before doing anything else.
func Need[T any](b *Batch, c *donburi.ComponentType[T]) Column[T] {
	return columnOf(b, simd.ColumnOf[T](b.engine().Column(c, true)))
}

// Optional is [Need] for a component that agents may lack. At returns nil for those.
func Optional[T any](b *Batch, c *donburi.ComponentType[T]) Column[T] {
	return columnOf(b, simd.ColumnOf[T](b.engine().Column(c, false)))
}

// Positions is where each agent of a [Batch] is. It is valid until the leaf returns.
type Positions Column[components.Vec2]

// At returns the position of one row. It panics if the row is not one of the batch's.
func (p Positions) At(row bt.Row) components.Vec2 { return *Column[components.Vec2](p).At(row) }

// Positions returns the agents' positions, from whichever component the world keeps them in. It panics as [Need] does.
func (b *Batch) Positions() Positions { return Positions(columnOf(b, b.engine().Positions(true))) }
