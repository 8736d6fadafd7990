package nav

import (
	"cmp"
	"math"
	"slices"
)

// All in frames.
const (
	patience    = 64   // how long a request or a route may go unread
	wariness    = 300  // how long a route that has been cut twice ignores openings. Each further cut doubles it
	renewFrames = 2048 // how often a large route sheds the branches that nobody follows
)

const (
	mostCuts     = 7
	largeRoute   = 256 // signs
	mostOpenings = 32  // in a frame, beyond which all routes are searched again
)

// change says that a block has a cell that is not as it was at the last Plan.
type change struct {
	block  uint16
	opened bool // or made cheaper
}

func (g *Grid) disturb(x, y int) {
	g.version++
	for body := range g.layers {
		if l := g.layers[body].Load(); l != nil {
			l.disturb(x, y)
		}
	}
}

func (g *Grid) changed(x, y int, opened bool) {
	if g.fixtures != nil {
		g.edits++
	}
	if g.disturb(x, y); len(g.routes) > 0 {
		block := uint16(y/side*blocksAlong(g.width) + x/side)
		at, found := slices.BinarySearchFunc(g.changes, block, func(c change, block uint16) int { return cmp.Compare(c.block, block) })
		if !found {
			g.changes = slices.Insert(g.changes, at, change{block: block})
		}
		g.changes[at].opened = g.changes[at].opened || opened
	}
}

// review finds the signs that the changes have made wrong.
func (g *Grid) review() {
	l := g.layer(1)
	g.nearChange = append(g.nearChange[:0], make([]bool, len(l.blocks))...)
	for _, c := range g.changes {
		at := l.blocks[c.block] // a wide body's cells reach into the next block, and a sign looks one further
		for b := range l.blocksIn(at.x-2*side, at.y-2*side, at.x+2*side, at.y+2*side) {
			g.nearChange[b.index] = true
		}
	}
	openings := slices.DeleteFunc(g.changes, func(c change) bool { return !c.opened })
	for key, r := range g.routes {
		l := g.layer(key.body())
		goal, cut := l.blocks[key.block()], uint32(math.MaxUint32)
		for _, s := range r.signs {
			if (g.nearChange[s.block] || l.body > side-2) && !s.stale && s.cost < cut && !r.holds(s, l, goal) {
				cut = s.cost
			}
			if s.first && !s.stale && !r.tempted {
				r.tempted = l.mayGain(s, goal, openings)
			}
		}
		if cut < math.MaxUint32 {
			if r.doubt(cut); r.cuts > 0 {
				r.waryUntil = g.frame + wariness<<(r.cuts-1)
			} else {
				r.waryUntil = g.frame
			}
			r.cuts = min(r.cuts+1, mostCuts)
		}
		r.yield(g.frame)
	}
	g.changes = g.changes[:0]
}

// mayGain reports whether a way through one of some blocks might be much cheaper than a sign's.
func (l *layer) mayGain(s sign, goal *block, openings []change) bool {
	from := l.blocks[s.block]
	return len(openings) > mostOpenings || slices.ContainsFunc(openings, func(c change) bool {
		via := l.blocks[c.block]
		return l.leastCost(via.x-from.x, via.y-from.y)+l.leastCost(via.x-goal.x, via.y-goal.y) < int64(s.cost)*7/8
	})
}

func (r *route) yield(frame uint64) {
	if r.tempted && frame >= r.waryUntil {
		r.tempted = false
		r.doubt(0)
	}
}

// tidy keeps the routes' memory in proportion to what is walked. It is called once in each span of patience.
func (p *planner) tidy(keep int) {
	idle := p.idle[:0]
	for key, r := range p.routes {
		if p.searching && key == p.search.route { // its signs must stay as the search has read them
			continue
		}
		if r.yield(p.frame); p.frame > r.waryUntil+wariness<<r.cuts {
			r.cuts = 0
		}
		if len(r.signs) > largeRoute && (p.frame/patience+uint64(key))%(renewFrames/patience) == 0 {
			r.signs = slices.Clone(slices.DeleteFunc(r.signs, func(s sign) bool { return s.stale }))
			r.doubt(0)
		}
		if r.used.Load()+patience < p.frame {
			idle = append(idle, key)
		}
	}
	if p.idle = idle; len(idle) > keep {
		slices.SortFunc(idle, func(a, b routeKey) int {
			return cmp.Or(cmp.Compare(p.routes[b].used.Load(), p.routes[a].used.Load()), cmp.Compare(a, b))
		})
		for _, key := range idle[keep:] {
			delete(p.routes, key)
		}
	}
}
