package nav

import (
	"slices"
	"sync"

	"github.com/thicket/thicket/internal/base/geom"
)

// network is a grid's links as bodies of one size find them. It follows from the grid, so no save holds it.
type network struct {
	version   uint64
	fixtures  *fixtures
	arcs      []arc
	byBlock   map[uint16][]int32 // of their starts
	byIsland  map[uint64][]int32
	shortcuts []shortcutEnd // by x

	mu      sync.Mutex
	reached map[islandQuestion]map[uint64]bool
}

// arc is one direction of a link.
type arc struct {
	*Crossing
	from, to place
	cost     int64
	shortcut bool // no walk could be as cheap
}

// shortcutEnd is what estimates need of an arc that is one.
type shortcutEnd struct {
	cost  int64
	x, y  int16
	needs uint32
}

type islandQuestion struct {
	island uint64
	keys   uint32
}

func (g *Grid) network(l *layer) *network {
	if n := l.network.Load(); n != nil && n.version == g.version && n.fixtures == g.fixtures {
		return n
	}
	f := g.indexed()
	n := &network{version: g.version, fixtures: f, byBlock: map[uint16][]int32{}, byIsland: map[uint64][]int32{}, reached: map[islandQuestion]map[uint64]bool{}}
	for i := range f.arcs {
		c := &f.arcs[i]
		a, b := g.toCells(c.From), g.toCells(c.To)
		if !g.open(a) || !g.open(b) {
			continue
		}
		from, fits := l.locate(a)
		to, alsoFits := l.locate(b)
		if index := int32(len(n.arcs)); fits && alsoFits {
			cost := int64(g.cellsFor(c) * 2 * straightStep * plainWeight)
			n.arcs = append(n.arcs, arc{c, from, to, cost, 9*cost < 8*l.between(from, to)})
			if x, y := to.cell(); n.arcs[index].shortcut {
				n.shortcuts = append(n.shortcuts, shortcutEnd{cost, int16(x), int16(y), c.Needs})
			}
			n.byBlock[from.index], n.byIsland[l.island(from)] = append(n.byBlock[from.index], index), append(n.byIsland[l.island(from)], index)
		}
	}
	slices.SortFunc(n.shortcuts, func(a, b shortcutEnd) int { return int(a.x - b.x) })
	l.network.Store(n)
	return n
}

// between is the least that a walk between two places can cost.
func (l *layer) between(a, b place) int64 {
	ax, ay := a.cell()
	bx, by := b.cell()
	return l.leastCost(ax-bx, ay-by)
}

// islands returns those that one with some keys can get to from an island. Do not change the map.
func (n *network) islands(l *layer, q islandQuestion) map[uint64]bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	if found := n.reached[q]; found != nil {
		return found
	}
	found := map[uint64]bool{q.island: true}
	for queue := []uint64{q.island}; len(queue) > 0; queue = queue[1:] {
		for _, i := range n.byIsland[queue[0]] {
			if a := &n.arcs[i]; a.admits(q.keys) && !found[l.island(a.to)] {
				found[l.island(a.to)], queue = true, append(queue, l.island(a.to))
			}
		}
	}
	n.reached[q] = found
	return found
}

// linkedTrip finds the places of a trip's ends, and reports whether walks and links join them. The grid must have links.
func (g *Grid) linkedTrip(from, goal Vec2, radius, stop float64, keys uint32) (t trip, ok bool) {
	t = g.newTrip(from, goal, radius)
	if !g.clearStart(&t) {
		return t, false
	}
	l := g.layer(t.size)
	if t.start, ok = l.locate(t.from); !ok {
		return t, false
	}
	t.layer = l
	wanted, islands := t.to, g.network(l).islands(l, islandQuestion{l.island(t.start), keys})
	var buffer [5]trip
	ends := g.sides(buffer[:0], t, goal, false)
	if own := t; g.clearGoal(&own) {
		ends = append(ends[:0], own)
	}
	best := -1
	for i := range ends {
		end := &ends[i]
		if end.goal, ok = l.placeOf(end.to, false); ok && islands[l.island(end.goal)] &&
			(best < 0 || geom.DistanceSquared(t.from, end.to) < geom.DistanceSquared(t.from, ends[best].to)) {
			best = i
		}
	}
	if best >= 0 {
		return ends[best], true
	}
	if stop /= g.options.CellSize; stop > 0 && finite(wanted) {
		if t.to, ok = l.nearest(func(island uint64) bool { return islands[island] }, wanted, t.radius+skin, min(stop, geom.Far)); ok {
			t.goal, ok = l.placeOf(t.to, false)
			return t, ok
		}
	}
	return t, false
}

// LinksLeadTo reports whether a body with some keys can get to a goal, if it takes links.
func (g *Grid) LinksLeadTo(from, goal Vec2, radius, stop float64, keys uint32) bool {
	_, ok := g.linkedTrip(from, goal, radius, stop, keys)
	return ok
}
