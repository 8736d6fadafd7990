package neighbours

import (
	"math/bits"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/thicket/thicket/internal/base/simd"
)

// Seekers is the arguments of [Grid.Nearest] for each row of a span.
type Seekers struct {
	From     simd.Column[dmath.Vec2]
	Ranges   simd.Field[float64]
	Entities []donburi.Entity
}

// Found is what each row has found.
type Found = [simd.Window]*simd.Point

// Seek asks [Grid.Nearest] for some rows and the queue's layers. It either answers at once, and returns the rows
// that found something; or it adds those that may to the queue, and returns them.
func Seek[R simd.Row](g *Grid, q *Queue, rows []R, s *Seekers, into *[simd.Window]R, found *Found) (_ []R, queued bool) {
	layers := q.Layers & g.inUse
	for rest := layers; rest != 0; rest &= rest - 1 {
		if !g.layers[bits.TrailingZeros32(rest)].reverse.built {
			return enqueue(g, q, rows, s, into), true
		}
	}
	if layers == 0 {
		return nil, false
	}
	finders := look(g, layers&-layers, g.layers[bits.TrailingZeros32(layers)], rows, s, into, found)
	for rest := layers & (layers - 1); rest != 0; rest &= rest - 1 {
		finders = lookFurther(g, rest&-rest, rows, s, finders, found)
	}
	return finders, false
}

// lookFurther looks on one more layer, and keeps for each row the nearer of what it finds there and what it has.
func lookFurther[R simd.Row](g *Grid, layer uint32, rows []R, s *Seekers, finders []R, found *Found) []R {
	var has [simd.Window]bool
	for _, row := range finders {
		has[row] = true
	}
	var list [simd.Window]R
	var other Found
	for _, row := range look(g, layer, g.layers[bits.TrailingZeros32(layer)], rows, s, &list, &other) {
		if !has[row] {
			finders, found[row] = append(finders, row), other[row]
			continue
		}
		from, held, rival := *s.From.At(uint8(row)), found[row], other[row]
		a, b := squaredLength(held.X-from.X, held.Y-from.Y), squaredLength(rival.X-from.X, rival.Y-from.Y)
		if b < a || b == a && compareItems(g.items[rival.Item], g.items[held.Item]) < 0 {
			found[row] = other[row]
		}
	}
	return finders
}
