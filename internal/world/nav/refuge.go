package nav

import (
	"math"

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
	best, seen, s := start, 1, beginCellSearch(l.numberOf(start))
	defer s.end()
	for seen < refugeCells && !(gapOf(best) >= safe && best != start) {
		cell, sofar := s.take(math.MaxUint32)
		if cell == 0 {
			break
		}
		at := l.numbered(cell)
		if gapOf(at) > gapOf(best) {
			best = at
		}
		here := l.center(at)
		if at == start {
			here = t.from
		}
		for step := range 4 {
			if next, fits := l.neighbour(at, step); fits && !s.knows(l.numberOf(next)) && !(Disc{t.to, berth}).Cuts(here, l.center(next)) {
				const fine = 256 // parts of a cell. No step gains more than it costs, so no rank is negative
				loss := now - gapOf(next)
				cost := sofar + uint32(fine*(1+float64(8*max(loss, 0)/(now+1))))
				seen++
				s.reach(l.numberOf(next), cell, cost, uint32(float64(cost)+float64(fine*(loss+2))))
			}
		}
	}
	if best == start || gapOf(best) < min(now+1, safe) {
		return from, false
	}
	return g.toWorld(l.center(best)), true
}
