package nav

import (
	"github.com/thicket/thicket/internal/base/geom"
)

// refugeCells is the most cells that one call of refuge searches.
const refugeCells = 2048

// Berth returns how near a body that flees may come to a threat that is some way off: half as near, and never within a corridor's width.
func (g *Grid) Berth(gap float64) float64 { return max(gap/2, min(gap*0.99, 1.5*g.options.CellSize)) }

// Refuge returns a place at least some distance from a threat that a round body can walk to soon, giving it its Berth.
// If the search ends before that distance, it is the farthest place found. ok is false if none is farther than from.
func (g *Grid) Refuge(from, threat Vec2, radius, distance float64) (refuge Vec2, ok bool) {
	t := g.newTrip(from, threat, radius)
	if !g.clearStart(&t) || !finite(t.to) {
		return from, false
	}
	l := g.layer(t.size)
	start, ok := l.locate(t.from)
	if !ok {
		return from, false
	}
	gapOf := func(p place) float64 { return geom.Length(geom.Sub(l.center(p), t.to)) }
	safe, now := distance/g.options.CellSize, gapOf(start)
	berth := g.Berth(geom.Length(geom.Sub(from, threat))) / g.options.CellSize
	best, seen, s := start, 1, beginCellSearch(start)
	defer s.end()
	for s.Len() > 0 && seen < refugeCells && !(gapOf(best) >= safe && best != start) {
		at := s.take()
		if gapOf(at.place) > gapOf(best) {
			best = at.place
		}
		here := l.center(at.place)
		if at.place == start {
			here = t.from
		}
		for step := range 4 {
			if next, fits := l.neighbour(at.place, step); fits && s.linkOf(next).cost == 0 && !(Disc{t.to, berth}).Cuts(here, l.center(next)) {
				cost := at.cost + 1 + float64(8*max(now-gapOf(next), 0)/(now+1))
				seen++
				s.reach(frontier{next, cost, cost - gapOf(next)}, at.place)
			}
		}
	}
	if best == start || gapOf(best) < min(now+1, safe) {
		return from, false
	}
	return g.toWorld(l.center(best)), true
}
