package neighbours

import (
	"math/bits"
	"slices"

	dmath "github.com/yohamta/donburi/features/math"
)

// Within appends to dst every item in a circle, ordered by Serial.
func (g *Grid) Within(dst []Item, from dmath.Vec2, radius float64, layers uint32) []Item {
	if !validCircle(from, radius) {
		return dst
	}
	held := len(dst)
	s := search{from: from, limit: radius * radius}
	for rest := layers & g.inUse; rest != 0; rest &= rest - 1 {
		s.searched = layers &^ rest
		l := g.layers[bits.TrailingZeros32(rest)]
		dst = l.collectRegion(dst, &s, l.root)
	}
	slices.SortFunc(dst[held:], compareItems)
	return dst
}

func (l *layer) collectRegion(dst []Item, s *search, r *region) []Item {
	if r.squaredGap(s.from) > s.limit {
		return dst
	}
	switch r.kind {
	case cells:
		half := halfChord(s.limit, 0)
		first, last := r.col(s.from.X-half), r.col(s.from.X+half)
		for row, lastRow := r.row(s.from.Y-half), r.row(s.from.Y+half); row <= lastRow; row++ {
			begin, end := l.span(r, row, first, last)
			dst = l.collect(dst, s, begin, end)
		}
	case halves:
		dst = l.collectRegion(dst, s, &l.regions[r.a])
		dst = l.collectRegion(dst, s, &l.regions[r.b])
	case pile:
		dst = l.collect(dst, s, r.a, r.b)
	}
	return dst
}

func (l *layer) collect(dst []Item, s *search, begin, end int32) []Item {
	for _, p := range l.points[begin:end] {
		if squaredLength(p.X-s.from.X, p.Y-s.from.Y) <= s.limit && p.Layers&s.searched == 0 {
			dst = append(dst, l.items[p.Item])
		}
	}
	return dst
}
