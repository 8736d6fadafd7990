package nav

import (
	"math"

	"github.com/thicket/thicket/internal/base/geom"
)

const (
	trailCells = 24 // how far ahead a body looks among costs
	// graze is how far a line may run over heavier ground than the way that it cuts short, in cells.
	graze = 0.01
)

// trail is the next few cells of a way among costs.
type trail struct {
	marks [trailCells + 2]struct {
		at       Vec2
		cost     float64 // from the start, in weights times cells
		heaviest uint8   // so far
	}
	legs [6]struct {
		block *block
		field *field // nil for the goal's
		rest  int64  // the cost from the field's end
	}
	markCount, legCount int
	last                field
	ends                bool // its last mark is the goal
}

func (r *trail) add(at Vec2, before, weight uint8) {
	last, next := &r.marks[r.markCount-1], &r.marks[r.markCount]
	next.at, next.heaviest = at, max(last.heaviest, weight)
	next.cost = last.cost + float64(geom.Length(geom.Sub(at, last.at))*float64(int(before)+int(weight))/2)
	r.markCount++
}

func (r *trail) lay(t *trip, c *course) {
	at, w := t.start, c.way
	r.marks[0].at, r.marks[0].heaviest, r.markCount = t.from, at.weights[at.spot], 1
	move := func(to place) {
		r.add(t.layer.center(to), at.weights[at.spot], to.weights[to.spot])
		at = to
	}
	for r.legCount < len(r.legs) {
		leg, f := &r.legs[r.legCount], &r.last
		if w.exit != nil {
			leg.field, f = w.exit.field, w.exit.field
		} else {
			t.layer.fieldOf(t.goal, f)
		}
		leg.block, leg.rest = at.block, w.cost-f.at(at.spot)
		r.legCount++
		for f.costs[at.spot] != 0 && r.markCount <= trailCells {
			move(place{at.block, at.downhill(f, at.spot)})
		}
		if r.markCount > trailCells {
			return
		}
		if w.exit == nil {
			r.add(t.to, at.weights[at.spot], at.weights[at.spot])
			r.ends = true
			return
		}
		in := t.layer.twin(w.exit)
		move(in.place())
		if w = c.onward(in); !w.known() || w.exit == nil && c.goal != t.goal {
			return
		}
	}
}

// left returns what the way costs from a place, as far as the trail knows.
func (r *trail) left(p place) int64 {
	least := never
	for _, leg := range r.legs[:r.legCount] {
		switch {
		case leg.block != p.block:
		case leg.field == nil:
			least = min(least, r.last.at(p.spot)+leg.rest)
		default:
			least = min(least, leg.field.at(p.spot)+leg.rest)
		}
	}
	return least
}

// follow is steer among costs. It returns the farthest point of the way to which the straight line is no dearer than the way.
func (t *trip) follow(c *course) Vec2 {
	var r trail
	r.lay(t, c)
	for i := r.markCount - 1; i > 0; i = min(i-1, i*3/4) {
		if m := &r.marks[i]; t.cutsShort(&r, i, c.cost) && t.layer.fits(t.from, m.at, t.radius) {
			return m.at
		}
	}
	// A diagonal step from off the middle of a cell goes by the corner, so as to miss the cells on either side.
	here, next := t.layer.center(t.start), r.marks[1].at
	if step := geom.Sub(next, here); math.Abs(step.X) == 1 && math.Abs(step.Y) == 1 {
		corner := geom.Add(here, geom.Scale(step, 0.5))
		way, _ := geom.Direction(geom.Sub(corner, t.from))
		if corner = geom.Add(corner, geom.Scale(way, graze/2)); corner != t.from && t.layer.fits(t.from, corner, t.radius) {
			return corner
		}
	}
	if r.ends && r.markCount == 2 {
		return next
	}
	return t.stepTo(next)
}

// warily shortens the line to a waypoint while a search may yet turn the body round, and more so on dear ground.
func (t *trip) warily(waypoint Vec2) Vec2 {
	within := func(reach float64) Vec2 {
		if geom.DistanceSquared(waypoint, t.from) <= reach*reach {
			return waypoint
		}
		return geom.Add(t.from, geom.Limit(geom.Sub(waypoint, t.from), reach))
	}
	if p := within(0.5); t.layer.keepsTo(4*plainWeight, t.from, p) {
		return p
	}
	return within(0.1)
}

// cutsShort reports whether the line to a mark is as good as the way there. Each cell on it must have less left to go
// than the start, unless it leads to the goal, or a short cut could lead to a cell whose own short cut leads back.
func (t *trip) cutsShort(r *trail, mark int, left int64) bool {
	l, m := t.layer, &r.marks[mark]
	a, b := l.corner(t.from), l.corner(m.at)
	if !l.contains(a) || !l.contains(b) {
		return false
	}
	length, last := geom.Length(geom.Sub(b, a)), r.ends && mark == r.markCount-1
	cost, grazed, gone := 0.0, 0.0, 0.0
	for ray := l.cast(a, b); ; ray.advance() {
		next := ray.leavesAt()
		span := float64((next - gone) * length)
		p, fits := l.placeAt(l.coordinates(ray.cell))
		if !fits {
			return false
		}
		if weight := p.weights[p.spot]; weight > m.heaviest || p != t.start && !last && next < 1 && r.left(p) >= left {
			grazed += span
		}
		cost, gone = cost+float64(span*float64(p.weights[p.spot])), next
		if grazed > graze || cost > float64(m.cost*1.01) {
			return false
		}
		if ray.done() {
			return true
		}
	}
}

// leavesAt returns the share of the segment at which a ray leaves its cell.
func (r *ray) leavesAt() float64 {
	share := 1.0
	if r.x.left > 0 {
		share = min(share, r.x.edge/r.x.length)
	}
	if r.y.left > 0 {
		share = min(share, r.y.edge/r.y.length)
	}
	return share
}
