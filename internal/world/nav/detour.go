package nav

import (
	"math"
	"slices"

	"github.com/thicket/thicket/internal/base/geom"
)

// detourLeg is how many cells ahead a detour's waypoint may be.
const detourLeg = 12

// Disc is an area that a body's middle is to keep out of.
type Disc struct {
	Center Vec2
	Radius float64
}

// Cuts reports whether a line goes into the disc, or deeper into it than it starts.
func (d Disc) Cuts(from, to Vec2) bool {
	way, length := geom.Direction(geom.Sub(to, from))
	along := min(geom.Dot(geom.Sub(d.Center, from), way), length)
	return along > 0 && geom.DistanceSquared(geom.Add(from, geom.Scale(way, along)), d.Center) < float64(d.Radius*d.Radius)
}

// Detour returns a point to head straight for on a way to a nearby goal that keeps out of some discs: the goal itself at last.
// It searches up to so many cells there and then, and keeps nothing, so it is for the few who cannot take the common way.
func (g *Grid) Detour(from, goal Vec2, radius float64, discs []Disc, mostCells int) (waypoint Vec2, ok bool) {
	t := g.newTrip(from, goal, radius)
	if !g.clearStart(&t) || !g.clearGoal(&t) || !g.connect(&t) {
		return from, false
	}
	l := t.layer
	cut := func(discs []Disc, a, b Vec2) bool {
		return slices.ContainsFunc(discs, func(d Disc) bool { return d.Cuts(g.toWorld(a), g.toWorld(b)) })
	}
	straight := func(to Vec2, heaviest uint8) bool {
		return l.fits(t.from, to, t.radius) && l.keepsTo(heaviest, t.from, to) && !cut(discs, t.from, to)
	}
	if t.start == t.goal || straight(t.to, plainWeight) {
		return goal, true
	}
	var byBlock map[*block][]Disc
	if len(discs) > 1 {
		byBlock = map[*block][]Disc{}
	}
	for i := 0; byBlock != nil && i < len(discs); i++ {
		d := discs[i]
		at, reach := l.corner(g.toCells(d.Center)), min(d.Radius/g.options.CellSize, MaxSide)+2
		for b := range l.blocksIn(floor(at.X-reach), floor(at.Y-reach), floor(at.X+reach), floor(at.Y+reach)) {
			byBlock[b] = append(byBlock[b], d)
		}
	}
	// The search runs from the goal, so that each cell points the way on.
	s, start := beginCellSearch(l.numberOf(t.goal)), l.numberOf(t.start)
	defer s.end()
	startX, startY := t.start.cell()
	for searched := 0; !s.knows(start); searched++ {
		cell, sofar := s.take(math.MaxUint32)
		if cell == 0 || searched == mostCells {
			return from, false
		}
		at, near := l.numbered(cell), discs
		if byBlock != nil {
			near = byBlock[at.block]
		}
		for step := range 4 {
			before, fits := l.neighbour(at, step)
			if !fits || s.knows(l.numberOf(before)) {
				continue
			}
			a, b := l.center(before), l.center(at)
			if before == t.start {
				a = t.from
			}
			if cut(near, a, b) || before != t.start && cut(near, b, a) {
				continue
			}
			x, y := before.cell()
			cost := sofar + uint32(before.weights[before.spot])
			s.reach(l.numberOf(before), cell, cost, cost+uint32(plainWeight*(max(x-startX, startX-x)+max(y-startY, startY-y))))
		}
	}
	at, heaviest := l.numbered(s.at(start).from), t.start.weights[t.start.spot]
	best := l.center(at)
	for range detourLeg {
		if heaviest = max(heaviest, at.weights[at.spot]); straight(l.center(at), heaviest) {
			best = l.center(at)
		}
		at = l.numbered(s.at(l.numberOf(at)).from)
	}
	return g.toWorld(best), true
}

// neighbour returns the place one straight step away, if the body can take that step.
func (l *layer) neighbour(p place, step int) (place, bool) {
	x, y := p.cell()
	next, fits := l.placeAt(x+steps[step].x, y+steps[step].y)
	return next, fits && (l.body == 1 || l.joins(p.footing(), next.footing()))
}
