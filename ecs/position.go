package ecs

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/storage"
)

// PositionSource says where a game keeps its positions. The stock systems and leaves read and write
// them there, so there is no copy to keep in step. The zero value means components.Position.
type PositionSource struct{ positions world.Positions }

// PositionIn returns a source that keeps positions in one of the game's own components.
// They are called on the world's goroutine, unless [Options.Workers] is set. set may be nil if the movement system is not used.
// If the component holds integers or float32, the world keeps the fraction that set drops, so that slow and slanting moves add up.
func PositionIn[T any](c *donburi.ComponentType[T], get func(*T) components.Vec2, set func(*T, components.Vec2)) PositionSource {
	return PositionSource{world.Positions{
		Component: c,
		Own:       true,
		Read:      func(_ *donburi.Entry, held storage.Pointer) components.Vec2 { return get(storage.At[T](held)) },
		Write: func(_ *donburi.Entry, held storage.Pointer, _, to components.Vec2) {
			if set == nil {
				panic("thicket: the movement system needs the set function of PositionIn")
			}
			set(storage.At[T](held), to)
		},
	}.StoredAs(c.Typ())}
}

// PositionInTransform returns a source that keeps positions in donburi's features/transform. They are world positions:
// a child's is counted from its parent's, and from the origin once the parent has been removed.
// Since moving one entity can then move another, the movement system stays on one goroutine.
func PositionInTransform() PositionSource {
	return PositionSource{world.Positions{Component: transform.Transform, ForWorld: world.TransformPositions}}
}
