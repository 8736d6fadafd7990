package neighbours

import (
	"math"
	"math/bits"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/thicket/thicket/internal/base/simd"
)

// Queue is queries for one set of layers, to be answered in spatial order: neighbours are measured against the
// same items at once, and those are then in the cache for the next. It belongs to one goroutine at a time.
type Queue struct {
	Layers uint32

	order layer     // its points' Entity is the one to pass over, their Item their place in the queue, and their Layers one of radii
	radii []float64 // a run of queries with the same has one entry
	found []*point

	searches simd.Searches
	runs     []simd.Run
	work     int     // of runs
	guess    float64 // the squared distance within which the last group found all its answers
}

const (
	seekersPerCell = 6
	fewItems       = 64   // are quicker measured than indexed
	cachedItems    = 4096 // fit a core's own cache, in whatever order they are read
	mostWork       = 400  // items for one group, past which each of its queries is quicker on its own
	mostTries      = 4
)

// Len returns the number of queries.
func (q *Queue) Len() int { return len(q.order.unsorted) }

// enqueue passes over the rows that are out of range of all the items.
func enqueue[R simd.Row](g *Grid, q *Queue, rows []R, s *Seekers, into *[simd.Window]R) []R {
	b := nothing
	for rest := q.Layers & g.inUse; rest != 0; rest &= rest - 1 {
		root := g.layers[bits.TrailingZeros32(rest)].root
		b.x.low, b.x.high, b.y.low, b.y.high = min(b.x.low, root.x.low), max(b.x.high, root.x.high), min(b.y.low, root.y.low), max(b.y.high, root.y.high)
	}
	var near simd.Marks
	last, within := math.NaN(), nothing
	for _, row := range rows {
		from := s.From.At(uint8(row))
		if radius := s.Ranges.At(uint8(row)); radius != last {
			last, within = radius, b.grown(radius)
		}
		near[row] = one(from.X >= within.x.low)&one(from.X <= within.x.high)&one(from.Y >= within.y.low)&one(from.Y <= within.y.high) != 0
	}
	rows = simd.Marked(&near, rows, into)
	held := q.Len()
	if held == 0 {
		q.order.bounds, q.radii = nothing, append(q.radii[:0], 0)
	}
	q.order.unsorted = resize(q.order.unsorted, held+len(rows))
	points := q.order.unsorted[held:]
	for i, row := range rows {
		if radius := s.Ranges.At(uint8(row)); radius != q.radii[len(q.radii)-1] {
			q.radii = append(q.radii, radius)
		}
		p, from := &points[i], s.From.At(uint8(row))
		p.X, p.Y, p.Entity, p.Item, p.Layers = from.X, from.Y, uint64(s.Entities[row]), int32(held+i), uint32(len(q.radii)-1)
	}
	q.order.bounds = q.order.bounds.including(points)
	return rows
}

// grown returns a box that holds every finite point from which a circle reaches into b, and no point that is not finite.
func (b *box) grown(radius float64) box {
	reach := float64(radius*(1+margin)) + tiny
	switch {
	case radius > huge: // its square may overflow, and then it finds all
		reach = math.Inf(1)
	case !(radius >= 0):
		return nothing
	}
	grow := func(i interval) interval {
		return interval{max(i.low-reach, -math.MaxFloat64), min(i.high+reach, math.MaxFloat64)}
	}
	return box{grow(b.x), grow(b.y)}
}

// Answer empties a queue. It returns what each query found, or nil, which is valid until the next call.
func (g *Grid) Answer(q *Queue) []*simd.Point {
	items, queries := 0, q.order.unsorted
	for rest := q.Layers & g.inUse; rest != 0; rest &= rest - 1 {
		items += len(g.layers[bits.TrailingZeros32(rest)].points)
	}
	q.found, q.guess = resize(q.found, len(queries)), 0
	switch {
	case items <= fewItems/8 || items <= fewItems && simd.Vector():
		g.answerInGroups(q, queries, math.Inf(1))
	case len(queries)*16 < items || items <= cachedItems && !simd.Vector():
		g.answerEach(q, queries)
	case !simd.Vector(): // measuring groups pays only with vector instructions
		q.order.sort(pointsPerCell, 0)
		g.answerEach(q, q.order.points)
	default:
		q.order.sort(seekersPerCell, 0)
		for i := range q.order.regions {
			switch r := &q.order.regions[i]; r.kind {
			case cells:
				begin, end := q.order.starts[r.firstCell], q.order.starts[r.firstCell+(r.lastCol+1)*(r.lastRow+1)]
				g.answerInGroups(q, q.order.points[begin:end], 3*r.size)
			case pile:
				g.answerInGroups(q, q.order.points[r.a:r.b], 1)
			}
		}
	}
	found := q.found
	if q.order.unsorted = queries[:0]; cap(queries) > 1024+8*len(queries) {
		*q = Queue{Layers: q.Layers}
	}
	return found
}

func (g *Grid) answerEach(q *Queue, queries []point) {
	var last *point
	for i := range queries {
		query := &queries[i]
		radius := q.radii[query.Layers]
		if last != nil && last.Entity != query.Entity { // nothing further than a neighbour's answer can be the nearest
			if bound := float64(math.Sqrt(squaredLength(last.X-query.X, last.Y-query.Y))*(1+margin)) + tiny; bound < radius {
				radius = bound
			}
		}
		last = g.nearest(dmath.Vec2{X: query.X, Y: query.Y}, radius, q.Layers, donburi.Entity(query.Entity), nil)
		q.found[query.Item] = last
	}
}

// answerInGroups takes queries that follow one another, for as long as they are within some distance of the first.
func (g *Grid) answerInGroups(q *Queue, queries []point, extent float64) {
	for len(queries) > 0 {
		count := 1
		for count < min(len(queries), simd.Width) && math.Abs(queries[count].X-queries[0].X) <= extent && math.Abs(queries[count].Y-queries[0].Y) <= extent {
			count++
		}
		if !g.answerGroup(q, queries[:count]) {
			g.answerEach(q, queries[:count])
		}
		queries = queries[count:]
	}
}

// answerGroup gives up if the group would have to be measured against too many items.
func (g *Grid) answerGroup(q *Queue, group []point) bool {
	s := &q.searches
	var limits [simd.Width]float64 // squared: the radius, and then the distance to the best so far
	var found [simd.Width]*point
	for lane := range simd.Width {
		query := &group[atMost(lane, len(group)-1)]
		radius := q.radii[query.Layers]
		s.X[lane], s.Y[lane], s.Except[lane], limits[lane] = query.X, query.Y, query.Entity, radius*radius
	}
	var tied uint
	for rest := q.Layers & g.inUse; rest != 0; rest &= rest - 1 {
		l := g.layers[bits.TrailingZeros32(rest)]
		if !q.measure(l, &limits) {
			return false
		}
		for lane := range group {
			if least := s.Least[lane]; least <= limits[lane] {
				tied |= uint(one(least == s.Next[lane])|one(least == limits[lane])) << lane
				found[lane], limits[lane] = &l.points[s.Index[lane]], least
			}
		}
	}
	for lane := range group {
		q.found[group[lane].Item] = found[lane]
	}
	for ; tied != 0; tied &= tied - 1 {
		g.answerEach(q, group[bits.TrailingZeros(tied):][:1])
	}
	return true
}

// measure leaves in q.searches each lane's nearest point of a layer, if that is within its limit.
// It first looks as far as the last group had to, and then further if some lane's answer might lie beyond.
func (q *Queue) measure(l *layer, limits *[simd.Width]float64) bool {
	s := &q.searches
	if len(l.points) <= fewItems {
		q.runs = append(q.runs[:0], simd.Run{End: int32(len(l.points))})
		simd.Closest(s, l.points, q.runs)
		return true
	}
	b := box{hull(&s.X), hull(&s.Y)}
	var widest uint64 // the bits of distances are in their order, and compare without a branch
	for _, limit := range limits {
		widest = max(widest, math.Float64bits(limit))
	}
	reach := min(max(q.guess, l.root.squaredGapTo(&b)), math.Float64frombits(widest))
	for range mostTries {
		q.runs, q.work = q.runs[:0], 0
		if !q.collect(l, l.root, &b, reach) {
			q.guess = 0
			return false
		}
		simd.Closest(s, l.points, q.runs)
		var need uint64
		for lane, least := range &s.Least {
			need = max(need, min(math.Float64bits(least), math.Float64bits(limits[lane])))
		}
		if math.Float64frombits(need) <= reach {
			q.guess = 1.5 * math.Float64frombits(need)
			return true
		}
		reach = min(math.Float64frombits(need), 16*(reach+squaredLength(b.x.length(), b.y.length())))
	}
	q.guess = reach
	return false
}

// hull is the range of some numbers that are not NaN.
func hull(v *[simd.Width]float64) interval {
	return interval{min(v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7]), max(v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7])}
}

// collect adds runs that hold all of a region's points within a squared distance of a box. It returns false if that is too many.
func (q *Queue) collect(l *layer, r *region, b *box, limit float64) bool {
	switch {
	case r.squaredGapTo(b) > limit:
	case r.kind == halves:
		return q.collect(l, &l.regions[r.a], b, limit) && q.collect(l, &l.regions[r.b], b, limit)
	case r.kind == pile:
		q.runs, q.work = append(q.runs, simd.Run{Begin: r.a, End: r.b}), q.work+int(r.b-r.a)
	default:
		half := halfChord(limit, 0)
		low, high := float64((b.y.low-r.y.low)*r.perUnit), float64((b.y.high-r.y.low)*r.perUnit)
		for row, last := r.row(b.y.low-half), r.row(b.y.high+half); row <= last && q.work <= mostWork; row++ {
			cellsAway, half := float64(row)-high, half
			if cellsAway <= 0 && row < r.lastRow { // which has no upper edge
				cellsAway = low - float64(row+1)
			}
			if cellsAway > cellMargin {
				half = halfChord(limit, (cellsAway-cellMargin)*r.size*(1-margin))
			}
			if half >= 0 {
				begin, end := l.span(r, row, r.col(b.x.low-half), r.col(b.x.high+half))
				q.runs, q.work = append(q.runs, simd.Run{Begin: begin, End: end}), q.work+int(end-begin)+4
			}
		}
	}
	return q.work <= mostWork
}
