package nav

import (
	"container/heap"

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
	best, seen, open := start, map[place]bool{start: true}, &escapes{{place: start}}
	for open.Len() > 0 && len(seen) < refugeCells && !(gapOf(best) >= safe && best != start) {
		at := heap.Pop(open).(escape)
		if gapOf(at.place) > gapOf(best) {
			best = at.place
		}
		here := l.center(at.place)
		if at.place == start {
			here = t.from
		}
		for step := range 4 {
			if next, fits := l.neighbour(at.place, step); fits && !seen[next] && !(Disc{t.to, berth}).Cuts(here, l.center(next)) {
				cost := at.cost + 1 + float64(8*max(now-gapOf(next), 0)/(now+1))
				seen[next] = true
				heap.Push(open, escape{next, cost, cost - gapOf(next)})
			}
		}
	}
	if best == start || gapOf(best) < min(now+1, safe) {
		return from, false
	}
	return g.toWorld(l.center(best)), true
}

type escape struct {
	place
	cost, rank float64
}

type escapes []escape

func (e escapes) Len() int           { return len(e) }
func (e escapes) Less(i, j int) bool { return e[i].rank < e[j].rank }
func (e escapes) Swap(i, j int)      { e[i], e[j] = e[j], e[i] }
func (e *escapes) Push(x any)        { *e = append(*e, x.(escape)) }

func (e *escapes) Pop() any {
	last := (*e)[len(*e)-1]
	*e = (*e)[:len(*e)-1]
	return last
}
