package neighbours

import (
	"math"
	"math/bits"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
)

// Nearest returns the closest item whose Entity is not except, or nil.
func (g *Grid) Nearest(from dmath.Vec2, radius float64, layers uint32, except donburi.Entity) *Item {
	return g.itemOf(g.nearest(from, radius, layers, except, nil))
}

// NearestWhere returns the closest item for which accept is true, or nil.
func (g *Grid) NearestWhere(from dmath.Vec2, radius float64, layers uint32, accept func(*Item) bool) *Item {
	if accept == nil {
		panic("spatial: NearestWhere needs an accept function")
	}
	return g.itemOf(g.nearest(from, radius, layers, donburi.Null, accept))
}

func (g *Grid) itemOf(p *point) *Item {
	if p == nil {
		return nil
	}
	return &g.items[p.Item]
}

// search is the state of one query. The accept function travels beside
// it: as a field, it would escape to the heap along with best.
type search struct {
	from     dmath.Vec2
	limit    float64 // the squared distance to best, or the squared radius
	best     *point
	except   donburi.Entity // applies when there is no accept function
	searched uint32         // layers whose items have had their turn
}

func (g *Grid) nearest(from dmath.Vec2, radius float64, layers uint32, except donburi.Entity, accept func(*Item) bool) *point {
	if !validCircle(from, radius) {
		return nil
	}
	s := search{from: from, limit: radius * radius, except: except}
	for rest := layers & g.inUse; rest != 0; rest &= rest - 1 {
		l := g.layers[bits.TrailingZeros32(rest)]
		if l.root.squaredGap(from) <= s.limit {
			s.searched = layers &^ rest
			l.searchRegion(&s, l.root, accept)
		}
	}
	return s.best
}

func (l *layer) searchRegion(s *search, r *region, accept func(*Item) bool) {
	switch r.kind {
	case cells:
		// A circle of few cells is quicker to scan whole than to prune.
		half := halfChord(s.limit, 0)
		if half > 1.5*r.size {
			l.searchOutwards(s, r, accept)
			return
		}
		first, last, top, bottom := r.col(s.from.X-half), r.col(s.from.X+half), r.row(s.from.Y-half), r.row(s.from.Y+half)
		if accept != nil && s.best == nil && s.searched == 0 && l.offerInOrder(s, r, first, last, top, bottom, accept) {
			return
		}
		for row := top; row <= bottom; row++ {
			if begin, end := l.span(r, row, first, last); begin < end {
				l.scan(s, begin, end, accept)
			}
		}
	case halves:
		near, far := &l.regions[r.a], &l.regions[r.b]
		nearGap, farGap := near.squaredGap(s.from), far.squaredGap(s.from)
		if farGap < nearGap {
			near, far, nearGap, farGap = far, near, farGap, nearGap
		}
		if nearGap <= s.limit {
			l.searchRegion(s, near, accept)
		}
		if farGap <= s.limit {
			l.searchRegion(s, far, accept)
		}
	case pile:
		// A pile is in tie order, so its first winner beats the rest of it.
		before := s.best
		for i := r.a; i < r.b && s.best == before; i++ {
			l.scan(s, i, i+1, accept)
		}
	}
}

// searchOutwards starts at the closest cells and narrows the circle to the best
// so far, so that a long range costs little where neighbours are close.
func (l *layer) searchOutwards(s *search, r *region, accept func(*Item) bool) {
	col, row := r.col(s.from.X), r.row(s.from.Y)
	nearBegin, nearEnd := l.span(r, row, atLeast(col-1, 0), atMost(col+1, r.lastCol))
	l.scan(s, nearBegin, nearEnd, accept)

	sideGap := r.x.gap(s.from.X)
	if half := halfChord(s.limit, r.y.gap(s.from.Y)); half >= sideGap {
		begin, end := l.span(r, row, r.col(s.from.X-half), r.col(s.from.X+half))
		if begin < nearBegin {
			l.scan(s, begin, nearBegin, accept)
		}
		if nearEnd < end {
			l.scan(s, nearEnd, end, accept)
		}
	}

	y := float64((s.from.Y - r.y.low) * r.perUnit)
	// searchRow reports whether the row, cellsAway from the centre, was in range.
	searchRow := func(row int, cellsAway float64) bool {
		half := halfChord(s.limit, max(cellsAway-cellMargin, 0)*r.size*(1-margin))
		if half >= sideGap {
			begin, end := l.span(r, row, r.col(s.from.X-half), r.col(s.from.X+half))
			l.scan(s, begin, end, accept)
			return true
		}
		return false
	}
	for step, up, down := 1, true, true; up || down; step++ {
		up = up && row+step <= r.lastRow && searchRow(row+step, float64(row+step)-y)
		down = down && row-step >= 0 && searchRow(row-step, y-float64(row-step+1))
	}
}

// scan offers points[begin:end] to the search.
func (l *layer) scan(s *search, begin, end int32, accept func(*Item) bool) {
	points := l.points[begin:end]
	if accept == nil && s.searched == 0 && len(points) > 2 {
		i, least, next := closest(points, s.from, s.except)
		if least > s.limit {
			return
		}
		if least < s.limit && least < next {
			s.best, s.limit = &points[i], least
			return
		}
	}
	for i := range points {
		p := &points[i]
		distance := squaredLength(p.X-s.from.X, p.Y-s.from.Y)
		if distance > s.limit || p.Layers&s.searched != 0 {
			continue
		}
		item := &l.items[p.Item]
		if distance == s.limit && s.best != nil && compareItems(*item, l.items[s.best.Item]) >= 0 {
			continue
		}
		if accept == nil && p.Entity != uint64(s.except) || accept != nil && accept(item) {
			s.best, s.limit = p, distance
		}
	}
}

const infinity = 0x7ff << 52 // in bits

// closest returns the nearest point's index and the two least squared distances, from which the caller sees a tie.
// Which point wins cannot be predicted, so it compares the distances' bits, for which there are conditional moves.
//
//go:noinline
func closest(points []point, from dmath.Vec2, except donburi.Entity) (index int, least, next float64) {
	var first, second uint64 = infinity, infinity
	for i := range points {
		p := &points[i]
		distance := math.Float64bits(squaredLength(p.X-from.X, p.Y-from.Y))
		if p.Entity == uint64(except) {
			distance = infinity
		}
		if distance < first {
			index = i
		}
		first, second = min(first, distance), min(second, max(first, distance))
	}
	return index, math.Float64frombits(first), math.Float64frombits(second)
}

// offerInOrder offers the points of some cells nearest first, so that few are put to a costly test.
// It returns false, having done nothing, if there are many or two tie.
func (l *layer) offerInOrder(s *search, r *region, first, last, top, bottom int, accept func(*Item) bool) bool {
	var sifted, ordered [mostCounted]Neighbour
	count, limit := 0, math.Float64bits(s.limit)
	for row := top; row <= bottom; row++ {
		begin, end := l.span(r, row, first, last)
		for i := begin; i < end; i++ {
			if count == len(sifted) {
				return false
			}
			p, next := &l.points[i], &sifted[count%len(sifted)]
			next.Squared, next.Item = squaredLength(p.X-s.from.X, p.Y-s.from.Y), i
			count += int(1 ^ (limit-math.Float64bits(next.Squared))>>63)
		}
	}
	if !orderByCounting(sifted[:count], &ordered) {
		return false
	}
	for _, n := range ordered[:count] {
		if p := &l.points[n.Item]; accept(&l.items[p.Item]) {
			s.best, s.limit = p, n.Squared
			break
		}
	}
	return true
}
