package leaves

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/frame/think"
	"github.com/thicket/thicket/internal/world"
)

// The fields that the busiest leaves test for many agents at once.
var (
	targetEntities = simd.OffsetOf(func(t *components.TargetData) *donburi.Entity { return &t.Entity })
	homePositions  = simd.OffsetOf(func(h *components.HomeData) *components.Vec2 { return &h.Position })
	homesSet       = simd.OffsetOf(func(h *components.HomeData) *bool { return &h.Set })
)

type rowList = [bt.ChunkSize]bt.Row

// column is ecs.Column without its check of the row, which the stock leaves need not pay for.
type column[T any] simd.Column[T]

func (c column[T]) At(row bt.Row) *T { return simd.Column[T](c).At(row) }

func wide[T any](c column[T]) simd.Column[T] { return simd.Column[T](c) }

type positionColumn simd.Column[components.Vec2]

func (p positionColumn) At(row bt.Row) components.Vec2 {
	return *simd.Column[components.Vec2](p).At(row)
}

func engine(b *ecs.Batch) *think.Batch { return (*think.Batch)(b) }

func stateOf(w *ecs.World) *world.World { return (*think.World)(w).State() }

func need[T any](b *ecs.Batch, c *donburi.ComponentType[T]) column[T] {
	return column[T](simd.ColumnOf[T](engine(b).Column(c, true)))
}

func optional[T any](b *ecs.Batch, c *donburi.ComponentType[T]) column[T] {
	return column[T](simd.ColumnOf[T](engine(b).Column(c, false)))
}

func positionsOf(b *ecs.Batch) positionColumn { return positionColumn(engine(b).Positions(true)) }
