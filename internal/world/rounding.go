package world

import (
	"math"
	"reflect"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/geom"
)

// OnWholePixel reports whether a body may be one that its game keeps in whole pixels: it is on one, and they are small beside it.
// The middle of a sprite of an odd size is on half a pixel.
func (w *World) OnWholePixel(at components.Vec2, radius float64) bool {
	return (w.Positions.Whole || w.Ground.Unit >= 4 || radius >= 2) && 2*at.X == math.Trunc(2*at.X) && 2*at.Y == math.Trunc(2*at.Y)
}

// StoredAs says how a position is rounded by being kept in a component of some type.
// A set that refuses a move, as at a wall, must not be taken to round.
func (p Source) StoredAs(t reflect.Type) Source {
	var held numbers
	held.count(t)
	whole := func(stored, to components.Vec2) bool {
		const finest = 256 // parts of a unit, for fixed points and the middles of tiles
		return held.integers > 0 && max(math.Abs(stored.X-to.X), math.Abs(stored.Y-to.Y)) < 1 &&
			(held.others == 0 || stored.X*finest == math.Trunc(stored.X*finest) && stored.Y*finest == math.Trunc(stored.Y*finest))
	}
	if p.Whole = held.integers > 0 && held.others == 0; held.integers+held.narrow > 0 {
		p.Rounded = func(stored, from, to components.Vec2) bool {
			// Near the origin a float32 loses too little of a step to matter.
			return whole(stored, to) || held.narrow > 0 && stored == components.Vec2{X: float64(float32(to.X)), Y: float64(float32(to.Y))} &&
				geom.DistanceSquared(stored, to) > 1e-6*geom.DistanceSquared(from, to)
		}
	}
	return p
}

// numbers counts a type's integers, and the other places in which a number may be. narrow is those of them that are float32.
type numbers struct{ integers, others, narrow int }

func (n *numbers) count(t reflect.Type) {
	switch kind := t.Kind(); {
	case kind >= reflect.Int && kind <= reflect.Uint64:
		n.integers++
	case kind == reflect.Array:
		n.count(t.Elem())
	case kind == reflect.Struct:
		for i := range t.NumField() {
			n.count(t.Field(i).Type)
		}
	case kind == reflect.Float32:
		n.others, n.narrow = n.others+1, n.narrow+1
	case kind != reflect.Bool && kind != reflect.String:
		n.others++
	}
}
