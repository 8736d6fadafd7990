package ecs

import (
	"math"
	"reflect"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/storage"
)

// PositionSource says where a game keeps its positions. The stock systems and leaves read and write
// them there, so there is no copy to keep in step. The zero value means components.Position.
type PositionSource struct{ sources []world.Source }

// Or returns a source for a world whose entities keep their positions in different components. Each uses the first that it has.
func (p PositionSource) Or(other PositionSource) PositionSource {
	return PositionSource{slices.Concat(p.listed(), other.listed())}
}

func (p PositionSource) listed() []world.Source {
	if len(p.sources) == 0 {
		return []world.Source{{Component: components.Position}}
	}
	return p.sources
}

// Coordinate is a type in which a game may keep an X or a Y.
type Coordinate interface {
	~float64 | ~float32 | ~int | ~int64 | ~int32 | ~int16
}

// PositionAt returns a source that keeps positions in two numbers of one of the game's own components:
//
//	ecs.PositionAt(Sprite, func(s *SpriteData) (x, y *int) { return &s.Pos.X, &s.Pos.Y })
//
// Integers are rounded to the nearest. The rest is as for [PositionIn].
//
//go:noinline
func PositionAt[T any, N Coordinate](c *donburi.ComponentType[T], find func(*T) (x, y *N)) PositionSource {
	source := world.Source{Component: c, Own: true}.StoredAs(reflect.TypeFor[N]())
	whole := source.Whole
	source.Read = func(_ *donburi.Entry, held storage.Pointer) components.Vec2 {
		x, y := find(storage.At[T](held))
		return components.Vec2{X: float64(*x), Y: float64(*y)}
	}
	source.ReadAll = func(held *simd.Pointers, rows []bt.Row, into *[bt.ChunkSize]components.Vec2) {
		for _, row := range rows {
			x, y := find(storage.At[T](held[row]))
			into[row] = components.Vec2{X: float64(*x), Y: float64(*y)}
		}
	}
	source.Write = func(_ *donburi.Entry, held storage.Pointer, _, to components.Vec2) {
		if whole {
			to = components.Vec2{X: math.Floor(to.X + 0.5), Y: math.Floor(to.Y + 0.5)}
		}
		x, y := find(storage.At[T](held))
		*x, *y = N(to.X), N(to.Y)
	}
	return PositionSource{[]world.Source{source}}
}

// PositionIn returns a source that keeps positions in one of the game's own components.
// get and set are called on the world's goroutine, unless [Options.Workers] is set. set may be nil if the movement system is not used.
// If the component holds integers or float32, the world keeps the fraction that set drops, so that slow and slanting moves add up.
func PositionIn[T any](c *donburi.ComponentType[T], get func(*T) components.Vec2, set func(*T, components.Vec2)) PositionSource {
	return PositionSource{[]world.Source{world.Source{
		Component: c,
		Own:       true,
		Read:      func(_ *donburi.Entry, held storage.Pointer) components.Vec2 { return get(storage.At[T](held)) },
		Write: func(_ *donburi.Entry, held storage.Pointer, _, to components.Vec2) {
			if set == nil {
				panic("thicket: the movement system is to move a " + c.Name() + ", but has no set function for its position")
			}
			set(storage.At[T](held), to)
		},
	}.StoredAs(c.Typ())}}
}

// PositionInTransform returns a source that keeps positions in donburi's features/transform. They are world positions:
// a child's is counted from its parent's, and from the origin once the parent has been removed.
// Since moving one entity can then move another, the movement system stays on one goroutine.
func PositionInTransform() PositionSource {
	return PositionSource{[]world.Source{{Component: transform.Transform, ForWorld: world.TransformPositions}}}
}

// AddPositions is [PositionSource.Or] for a world that is running. It does nothing for a component that is a source already.
func (w *World) AddPositions(source PositionSource) {
	for _, s := range source.listed() {
		w.state().Positions.Add(s)
	}
}

// AddPlace makes an entity that has only a name and a position, so that trees can refer to the place. It suits any source of positions.
func (w *World) AddPlace(name string, at components.Vec2) donburi.Entity {
	return w.state().AddPlace(name, at)
}
