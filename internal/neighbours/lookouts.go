package neighbours

import (
	"math"

	dmath "github.com/yohamta/donburi/features/math"

	"github.com/thicket/thicket/internal/kernels"
)

// lookouts turns the search round for a layer of few items: each lists itself in the squares from which it can be seen.
// Squares are wider than reach, so a seeker reads one bit, and if that is set, one short list.
type lookouts struct {
	kernels.Screen
	built bool
	// An item is listed in its own square and those above and below. The lists of three squares in a row then lie
	// side by side, and are all that can be seen from the middle one.
	starts []int32 // by square, with one before the first and two after the last
	listed []int32 // in layer.points
}

const (
	seekersPerItem = 4  // fewer would not repay the lists
	longestList    = 24 // past which the layer's own cells are quicker
)

func (o *lookouts) build(points []point, b box, reach float64, seekers int) {
	width, height, most := b.x.high-b.x.low, b.y.high-b.y.low, float64(min(seekers, 1<<26))
	size := max(reach*(1+cellMargin), math.Sqrt(width*height/most), max(width, height)/most)
	if o.built = len(points)*seekersPerItem <= seekers && reach > tiny && size < huge; !o.built {
		return
	}
	// The border is two squares wide, so that those beyond it, who count as being in it, find it empty.
	o.Reach, o.PerUnit, o.Low = reach, 1/size, dmath.Vec2{X: b.x.low - 2.5*size, Y: b.y.low - 2.5*size}
	o.Last = dmath.Vec2{X: math.Floor(width*o.PerUnit) + 5, Y: math.Floor(height*o.PerUnit) + 5}
	o.Cols = uint32(o.Last.X) + 1
	squares := int(o.Cols) * (int(o.Last.Y) + 1)
	crowded := 9*len(points) > longestList/4*squares
	blurred := max(-b.x.low, b.x.high, -b.y.low, b.y.high)*o.PerUnit > 1e9 // coordinates are too coarse for the margin
	if o.built = !crowded && !blurred; o.built {
		o.list(points, squares)
	}
}

func (o *lookouts) list(points []point, squares int) {
	o.Near, o.starts, o.listed = resize(o.Near, squares/32+2), resize(o.starts, squares+3), resize(o.listed, 3*len(points))
	clear(o.Near)
	clear(o.starts)
	starts := o.starts[1:]
	for i := range points {
		middle := o.Square(dmath.Vec2{X: points[i].X, Y: points[i].Y})
		for square := middle - o.Cols; square <= middle+o.Cols; square += o.Cols {
			starts[square]++
			bits := uint64(0b111) << ((square - 1) % 32)
			o.Near[(square-1)/32] |= uint32(bits)
			o.Near[(square-1)/32+1] |= uint32(bits >> 32)
		}
	}
	var end int32
	for square, count := range starts {
		end += count
		starts[square] = end
	}
	for i := range points {
		middle := o.Square(dmath.Vec2{X: points[i].X, Y: points[i].Y})
		for square := middle - o.Cols; square <= middle+o.Cols; square += o.Cols {
			starts[square]--
			o.listed[starts[square]] = int32(i)
		}
	}
}

// look returns the rows that find something on one layer, which has lookouts, and puts what they find in found.
func look[R kernels.Row](g *Grid, layers uint32, l *layer, rows []R, s *Seekers, into *[kernels.Window]R, found *Found) []R {
	o, points, kept := &l.lookouts, l.points, 0
	for _, row := range kernels.Screened(rows, s.From, s.Ranges, &o.Screen, into) {
		from, radius, except := *s.From.At(uint8(row)), s.Ranges.At(uint8(row)), s.Entities[row]
		square := o.Square(from)
		list := o.listed[o.starts[square]:o.starts[square+3]]
		// As in closest, which of them wins cannot be predicted.
		var best int32
		var least, next uint64 = infinity, infinity
		for _, i := range list[:min(len(list), longestList)] {
			p := &points[i]
			distance := math.Float64bits(squaredLength(p.X-from.X, p.Y-from.Y))
			if p.Entity == uint64(except) {
				distance = infinity
			}
			if distance < least {
				best = i
			}
			least, next = min(least, distance), min(next, max(least, distance))
		}
		into[uint8(kept)], found[row] = row, points[best].Item
		if radius >= 0 && radius <= o.Reach && len(list) <= longestList && (least != next || least == infinity) {
			kept += one(least <= math.Float64bits(radius*radius))
		} else if p := g.nearest(from, radius, layers, except, nil); p != nil {
			found[row], kept = p.Item, kept+1
		}
	}
	return into[:kept]
}

func one(set bool) int {
	if set {
		return 1
	}
	return 0
}
