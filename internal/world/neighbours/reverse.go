package neighbours

import (
	"math"

	dmath "github.com/yohamta/donburi/features/math"

	"github.com/thicket/thicket/internal/base/simd"
)

// reverseIndex turns the search round for a layer of few items: each lists itself in the squares from which it can be seen.
// Squares are wider than reach, so a seeker reads one mark, and if that is set, one short list.
type reverseIndex struct {
	simd.Screen
	built  bool
	lists  []int32   // by square that is marked: its first listing
	listed []listing // from 1
}

type listing struct{ point, next int32 }

const (
	seekersPerItem = 4  // fewer would not repay the lists
	longestList    = 24 // past which the layer's own cells are quicker
)

func (o *reverseIndex) build(points []point, b box, reach float64, seekers int) {
	width, height, most := b.x.high-b.x.low, b.y.high-b.y.low, float64(min(seekers, 1<<26))
	size := max(reach*(1+cellMargin), math.Sqrt(width*height/most), max(width, height)/most)
	if o.built = len(points)*seekersPerItem <= seekers && reach > tiny && size < huge; !o.built {
		return
	}
	// The border is two squares wide, so that those beyond it, who count as being in it, find it empty.
	o.Reach, o.PerUnit, o.Low = reach, 1/size, dmath.Vec2{X: b.x.low - 2.5*size, Y: b.y.low - 2.5*size}
	o.LastCol, o.LastRow = uint32(width*o.PerUnit)+5, uint32(height*o.PerUnit)+5
	squares := int(o.LastCol+1) * int(o.LastRow+1)
	crowded := 9*len(points) > longestList/4*squares
	blurred := max(-b.x.low, b.x.high, -b.y.low, b.y.high)*o.PerUnit > 1e9 // coordinates are too coarse for the margin
	if o.built = !crowded && !blurred; o.built {
		o.list(points, squares)
	}
}

func (o *reverseIndex) list(points []point, squares int) {
	o.Near, o.lists, o.listed = resize(o.Near, squares), resize(o.lists, squares), resize(o.listed, 9*len(points)+1)
	clear(o.Near)
	cols, next := o.LastCol+1, int32(1)
	for i := range points {
		middle := o.Square(dmath.Vec2{X: points[i].X, Y: points[i].Y})
		for row := middle - cols; row <= middle+cols; row += cols {
			for square := row - 1; square <= row+1; square++ {
				o.listed[next] = listing{int32(i), o.lists[square] & -int32(o.Near[square])}
				o.Near[square], o.lists[square], next = 1, next, next+1
			}
		}
	}
}

// look returns the rows that find something on one layer, which has a reverse index, and puts what they find in found.
func look[R simd.Row](g *Grid, layers uint32, l *layer, rows []R, s *Seekers, into *[simd.Window]R, found *Found) []R {
	o := &l.reverse
	var lists [simd.Window]uint32
	rows = simd.Screened(rows, s.From, s.Ranges, &o.Screen, into, &lists)
	for _, row := range rows { // a loop of its own, so that the loads overlap
		lists[row] = uint32(o.lists[lists[row]] & -int32(o.Near[lists[row]]))
	}
	var finds simd.Marks
	points, listed := l.points, o.listed
	for _, row := range rows {
		from, radius, except := *s.From.At(uint8(row)), s.Ranges.At(uint8(row)), s.Entities[row]
		// As in closest, which of them wins cannot be predicted.
		var best int32
		var least, next uint64 = infinity, infinity
		at := int32(lists[row])
		for left := longestList; at != 0 && left > 0; left-- {
			i := listed[at].point
			p := &points[i]
			at = listed[at].next
			distance := math.Float64bits(squaredLength(p.X-from.X, p.Y-from.Y))
			if p.Entity == uint64(except) {
				distance = infinity
			}
			if distance < least {
				best = i
			}
			least, next = min(least, distance), min(next, max(least, distance))
		}
		found[row] = &points[best]
		if radius >= 0 && radius <= o.Reach && at == 0 && (least != next || least == infinity) {
			finds[row] = least <= math.Float64bits(radius*radius)
		} else if p := g.nearest(from, radius, layers, except, nil); p != nil {
			found[row], finds[row] = p, true
		}
	}
	return simd.Marked(&finds, rows, into)
}

func one(set bool) int {
	if set {
		return 1
	}
	return 0
}
