package nav

import (
	"container/heap"
	"slices"

	"github.com/thicket/thicket/internal/base/geom"
)

const (
	detourCells = 1 << 14 // the most that one call of Detour searches
	detourLeg   = 12      // and how many of them ahead its waypoint may be
)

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
// It searches there and then, cell by cell, and keeps nothing, so it is for the few who cannot take the common way.
func (g *Grid) Detour(from, goal Vec2, radius float64, discs []Disc) (waypoint Vec2, ok bool) {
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
	byBlock := map[*block][]Disc{}
	for _, d := range discs {
		at, reach := l.corner(g.toCells(d.Center)), min(d.Radius/g.options.CellSize, MaxSide)+2
		for b := range l.blocksIn(floor(at.X-reach), floor(at.Y-reach), floor(at.X+reach), floor(at.Y+reach)) {
			byBlock[b] = append(byBlock[b], d)
		}
	}
	// The search runs from the goal, so that each cell points the way on.
	type link struct {
		next place
		cost float64
	}
	links, open := map[*block]*[area]link{}, &escapes{{place: t.goal, cost: 1}}
	linkOf := func(p place) *link {
		if links[p.block] == nil {
			links[p.block] = new([area]link)
		}
		return &links[p.block][p.spot]
	}
	*linkOf(t.goal) = link{t.goal, 1}
	startX, startY := t.start.cell()
	for searched := 0; linkOf(t.start).cost == 0; searched++ {
		if open.Len() == 0 || searched == detourCells {
			return from, false
		}
		at := heap.Pop(open).(escape)
		for step := range 4 {
			before, fits := l.neighbour(at.place, step)
			if !fits || linkOf(before).cost != 0 {
				continue
			}
			a, b := l.center(before), l.center(at.place)
			if before == t.start {
				a = t.from
			}
			if near := byBlock[at.block]; cut(near, a, b) || before != t.start && cut(near, b, a) {
				continue
			}
			x, y := before.cell()
			cost := at.cost + float64(before.weights[before.spot])
			*linkOf(before) = link{at.place, cost}
			heap.Push(open, escape{before, cost, cost + float64(plainWeight*(max(x-startX, startX-x)+max(y-startY, startY-y)))})
		}
	}
	at, heaviest := linkOf(t.start).next, t.start.weights[t.start.spot]
	best := l.center(at)
	for range detourLeg {
		if heaviest = max(heaviest, at.weights[at.spot]); straight(l.center(at), heaviest) {
			best = l.center(at)
		}
		at = linkOf(at).next
	}
	return g.toWorld(best), true
}

// neighbour returns the place one straight step away, if the body can take that step.
func (l *layer) neighbour(p place, step int) (place, bool) {
	x, y := p.cell()
	next, fits := l.placeAt(x+steps[step].x, y+steps[step].y)
	return next, fits && (l.body == 1 || l.joins(p.footing(), next.footing()))
}
