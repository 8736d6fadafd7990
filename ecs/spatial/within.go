package spatial

import (
	"math/bits"
	"slices"

	dmath "github.com/yohamta/donburi/features/math"
)

// Within appends to dst every item within radius of from that is on one of
// layers, once each and ordered by Serial, and returns the extended slice.
// What dst already held stays as it was.
func (g *Grid) Within(dst []Item, from dmath.Vec2, radius float64, layers uint32) []Item {
	if !validCircle(from, radius) {
		return dst
	}
	held := len(dst)
	s := search{from: from, limit: radius * radius}
	for rest := layers & g.layers; rest != 0; rest &= rest - 1 {
		s.searched = layers &^ rest
		dst = g.collectRegion(dst, &s, &g.regions[g.roots[bits.TrailingZeros32(rest)]])
	}
	slices.SortFunc(dst[held:], compareItems)
	return dst
}

func (g *Grid) collectRegion(dst []Item, s *search, r *region) []Item {
	if r.squaredGap(s.from) > s.limit {
		return dst
	}
	switch r.kind {
	case cells:
		half := halfChord(s.limit, 0)
		first, last := r.col(s.from.X-half), r.col(s.from.X+half)
		for row, lastRow := r.row(s.from.Y-half), r.row(s.from.Y+half); row <= lastRow; row++ {
			begin, end := g.span(r, row, first, last)
			dst = g.collect(dst, s, begin, end)
		}
	case halves:
		dst = g.collectRegion(dst, s, &g.regions[r.a])
		dst = g.collectRegion(dst, s, &g.regions[r.b])
	case pile:
		dst = g.collect(dst, s, r.a, r.b)
	}
	return dst
}

func (g *Grid) collect(dst []Item, s *search, begin, end int32) []Item {
	for _, p := range g.points[begin:end] {
		if squaredLength(p.x-s.from.X, p.y-s.from.Y) <= s.limit && p.layers&s.searched == 0 {
			dst = append(dst, g.items[p.item])
		}
	}
	return dst
}
