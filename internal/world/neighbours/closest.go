package neighbours

import (
	"math"
	"math/bits"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
)

// Neighbour is an item that [Grid.Closest] found.
type Neighbour struct {
	Squared float64 // its distance
	Item    int32   // its place in what the grid was built from
}

// Closest adds to a list, which it keeps in order of distance and then of age, the items within radius. It keeps no more than
// the list has room for, and takes time in proportion to that, however many there are.
func (g *Grid) Closest(list []Neighbour, from dmath.Vec2, radius float64, layers uint32, except donburi.Entity) []Neighbour {
	if !validCircle(from, radius) || cap(list) == 0 {
		return list
	}
	s := search{from: from, limit: radius * radius, except: except}
	for rest := layers & g.inUse; rest != 0; rest &= rest - 1 {
		s.searched = layers &^ rest
		l := g.layers[bits.TrailingZeros32(rest)]
		list = l.rankRegion(list, &s, l.root)
	}
	return list
}

func (l *layer) rankRegion(list []Neighbour, s *search, r *region) []Neighbour {
	gap := r.squaredGap(s.from)
	if gap > s.limit {
		return list
	}
	switch r.kind {
	case cells: // in widening rings, of which the first is mostly enough
		inner := -1.0
		for reach := math.Sqrt(gap) + 2*r.size; inner < s.limit; reach *= 2 {
			outer := min(s.limit, reach*reach)
			half := halfChord(outer, 0)
			first, last, top, bottom := r.col(s.from.X-half), r.col(s.from.X+half), r.row(s.from.Y-half), r.row(s.from.Y+half)
			if first == 0 && top == 0 && last == r.lastCol && bottom == r.lastRow {
				outer = s.limit
			}
			for row := top; row <= bottom; row++ {
				begin, end := l.span(r, row, first, last)
				list = l.rank(list, s, l.points[begin:end], inner, outer)
			}
			inner = outer
		}
	case halves:
		near, far := &l.regions[r.a], &l.regions[r.b]
		if far.squaredGap(s.from) < near.squaredGap(s.from) {
			near, far = far, near
		}
		list = l.rankRegion(l.rankRegion(list, s, near), s, far)
	case pile: // which is in order of age
		list = l.rank(list, s, l.points[r.a:min(r.b, r.a+int32(cap(list))+1)], -1, s.limit)
	}
	return list
}

// rank offers the points whose squared distance is over inner and at most outer.
func (l *layer) rank(list []Neighbour, s *search, points []point, inner, outer float64) []Neighbour {
	for i := range points {
		p := &points[i]
		squared := squaredLength(p.X-s.from.X, p.Y-s.from.Y)
		if squared > outer || squared > s.limit || squared <= inner || p.Entity == uint64(s.except) || p.Layers&s.searched != 0 {
			continue
		}
		at := len(list)
		if at < cap(list) {
			list = list[:at+1]
		}
		for ; at > 0 && (list[at-1].Squared > squared || list[at-1].Squared == squared && l.items[list[at-1].Item].Serial > l.items[p.Item].Serial); at-- {
			if at < len(list) {
				list[at] = list[at-1]
			}
		}
		if at < len(list) {
			list[at] = Neighbour{squared, p.Item}
		}
		if len(list) == cap(list) {
			s.limit = min(s.limit, list[len(list)-1].Squared)
		}
	}
	return list
}
