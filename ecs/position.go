package ecs

import (
	"math"
	"reflect"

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
// If the component holds integers, the world keeps the fraction that set drops, so that slow and slanting moves add up.
func PositionIn[T any](c *donburi.ComponentType[T], get func(*T) components.Vec2, set func(*T, components.Vec2)) PositionSource {
	return PositionSource{world.Positions{
		Component: c,
		Own:       true,
		Rounded:   roundingOf(c.Typ()),
		Read:      func(_ *donburi.Entry, held storage.Pointer) components.Vec2 { return get(storage.At[T](held)) },
		Write: func(_ *donburi.Entry, held storage.Pointer, _, to components.Vec2) {
			if set == nil {
				panic("thicket: the movement system needs the set function of PositionIn")
			}
			set(storage.At[T](held), to)
		},
	}}
}

// roundingOf returns nil for a type that has no integer. A set that refuses a move, as at a wall, must not be taken to round.
func roundingOf(t reflect.Type) func(components.Vec2) bool {
	switch integers, others := numbersIn(t); {
	case integers == 0:
		return nil
	case others == 0:
		return func(components.Vec2) bool { return true }
	}
	const finest = 256 // parts of a unit, for fixed points and the middles of tiles
	return func(p components.Vec2) bool {
		return p.X*finest == math.Trunc(p.X*finest) && p.Y*finest == math.Trunc(p.Y*finest)
	}
}

// numbersIn counts a type's integers, and the other places in which a number may be.
func numbersIn(t reflect.Type) (integers, others int) {
	switch kind := t.Kind(); {
	case kind >= reflect.Int && kind <= reflect.Uint64:
		return 1, 0
	case kind == reflect.Array:
		integers, others = numbersIn(t.Elem())
		return integers * t.Len(), others
	case kind == reflect.Struct:
		for i := range t.NumField() {
			more, moreOthers := numbersIn(t.Field(i).Type)
			integers, others = integers+more, others+moreOthers
		}
	case kind != reflect.Bool && kind != reflect.String:
		others = 1
	}
	return integers, others
}

// PositionInTransform returns a source that keeps positions in donburi's features/transform. They are world positions:
// a child's is counted from its parent's, and from the origin once the parent has been removed.
// Since moving one entity can then move another, the movement system stays on one goroutine.
func PositionInTransform() PositionSource {
	return PositionSource{world.Positions{Component: transform.Transform, ForWorld: transformPositions}}
}

func transformPositions() world.Positions {
	f := &families{}
	return world.Positions{
		Component: transform.Transform,
		Linked:    true,
		Forget:    func() { clear(f.noted) },
		Read: func(entry *donburi.Entry, held storage.Pointer) components.Vec2 {
			position := storage.At[transform.TransformData](held).LocalPosition
			for parent := f.parentOf(entry); parent != nil; parent = f.parentOf(parent) {
				position = position.Add(transform.Transform.Get(parent).LocalPosition)
			}
			return position
		},
		Write: func(entry *donburi.Entry, held storage.Pointer, from, to components.Vec2) {
			local := &storage.At[transform.TransformData](held).LocalPosition
			if f.parentOf(entry) != nil {
				to = local.Add(to.Sub(from))
			}
			*local = to
		},
	}
}
