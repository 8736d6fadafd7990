package leaves

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/backstage"
	"github.com/thicket/thicket/internal/kernels"
	"github.com/thicket/thicket/internal/storage"
)

// The fields that the busiest leaves test for many agents at once.
var (
	targetEntities = kernels.OffsetOf(func(t *components.TargetData) *donburi.Entity { return &t.Entity })
	homePositions  = kernels.OffsetOf(func(h *components.HomeData) *components.Vec2 { return &h.Position })
	homesSet       = kernels.OffsetOf(func(h *components.HomeData) *bool { return &h.Set })
)

type rowList = [bt.ChunkSize]bt.Row

// wide returns the kernels' column that a leaf's begins with.
func wide[T any](c ecs.Column[T]) kernels.Column[T] {
	return *storage.At[kernels.Column[T]](storage.Pointer(&c))
}

// positionsOrNil is Batch.Positions for a leaf that can do without.
var positionsOrNil = backstage.Borrow[func(*ecs.Batch) kernels.Column[components.Vec2]]("PositionsOrNil")
