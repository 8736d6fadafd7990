package leaves

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/kernels"
)

// The fields that the busiest leaves test for many agents at once.
var (
	targetEntities = kernels.OffsetOf(func(t *components.TargetData) *donburi.Entity { return &t.Entity })
	homePositions  = kernels.OffsetOf(func(h *components.HomeData) *components.Vec2 { return &h.Position })
	homesSet       = kernels.OffsetOf(func(h *components.HomeData) *bool { return &h.Set })
)

type rowList = [bt.ChunkSize]bt.Row

func wide[T any](c ecs.Column[T]) kernels.Column[T] { return kernels.Column[T](c) }
