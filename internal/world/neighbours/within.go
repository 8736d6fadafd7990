package neighbours

import (
	"math/bits"
	"slices"

	dmath "github.com/yohamta/donburi/features/math"
)

// Within appends to dst every item in a circle, ordered by Serial.
func (g *Grid) Within(dst []Item, from dmath.Vec2, radius float64, layers uint32) []Item {
	held := len(dst)
	g.Visit(from, radius, layers, func(item int32) { dst = append(dst, g.items[item]) })
	slices.SortFunc(dst[held:], compareItems)
	return dst
}

// Visit calls a function with the index of every item in a circle, once each and in no fixed order.
func (g *Grid) Visit(from dmath.Vec2, radius float64, layers uint32, visit func(item int32)) {
	if !validCircle(from, radius) {
		return
	}
	s := search{from: from, limit: radius * radius}
	for rest := layers & g.inUse; rest != 0; rest &= rest - 1 {
		s.searched = layers &^ rest
		l := g.layers[bits.TrailingZeros32(rest)]
		l.visitRegion(&s, l.root, visit)
	}
}

func (l *layer) visitRegion(s *search, r *region, visit func(int32)) {
	if r.squaredGap(s.from) > s.limit {
		return
	}
	switch r.kind {
	case cells:
		half := halfChord(s.limit, 0)
		first, last := r.col(s.from.X-half), r.col(s.from.X+half)
		for row, lastRow := r.row(s.from.Y-half), r.row(s.from.Y+half); row <= lastRow; row++ {
			begin, end := l.span(r, row, first, last)
			s.visit(l.points[begin:end], visit)
		}
	case halves:
		l.visitRegion(s, &l.regions[r.a], visit)
		l.visitRegion(s, &l.regions[r.b], visit)
	case pile:
		s.visit(l.points[r.a:r.b], visit)
	}
}

func (s *search) visit(points []point, visit func(int32)) {
	for i := range points {
		if p := &points[i]; squaredLength(p.X-s.from.X, p.Y-s.from.Y) <= s.limit && p.Layers&s.searched == 0 {
			visit(p.Item)
		}
	}
}
