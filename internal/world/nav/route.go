package nav

import (
	"cmp"
	"slices"
	"sync/atomic"
)

// route is the known ways to one block, for one width of body: signs at the gates that they pass.
// Everyone who is bound for that block reads it, and each search adds a branch.
type route struct {
	signs []sign // in the order of compareSigns
	used  atomic.Uint64
	// filter has a bit set for each block with a sign. Most blocks have none, and it spares them a search that misses the cache.
	filter [8]uint64 `save:"-"`

	// A way that keeps being cut is not tried again at once, or a busy door would turn its walkers to and fro for ever.
	cuts      uint8
	waryUntil uint64
	tempted   bool // a shorter way may have opened
}

// sign says what it costs from a gate, by way of its twin, to one of the gates of the goal's block.
type sign struct {
	cost          uint32
	block         uint16
	exit, arrival uint8
	first         bool // a search began here
	stale         bool // it is followed only until a new search is done
}

func compareSigns(a, b sign) int {
	return cmp.Compare(uint32(a.block)<<16|uint32(a.exit)<<8|uint32(a.arrival), uint32(b.block)<<16|uint32(b.exit)<<8|uint32(b.arrival))
}

// mayCross is false only if a block has no signs. A nil route has none.
func (r *route) mayCross(block uint16) bool {
	return r != nil && r.filter[block/64%8]>>(block%64)&1 != 0
}

func (r *route) note(block uint16) { r.filter[block/64%8] |= 1 << (block % 64) }

// from returns the signs of a block, and perhaps later ones.
func (r *route) from(b *block) []sign {
	if !r.mayCross(b.index) {
		return nil
	}
	low, high := 0, len(r.signs)
	for low < high {
		if middle := int(uint(low+high) / 2); r.signs[middle].block < b.index {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return r.signs[low:]
}

func (r *route) post(s sign) {
	at, found := slices.BinarySearchFunc(r.signs, s, compareSigns)
	if !found {
		r.note(s.block)
		r.signs = slices.Insert(r.signs, at, s)
	} else if r.signs[at].stale || s.cost < r.signs[at].cost {
		r.signs[at] = s
	}
}

// way is how to go on from a place.
type way struct {
	cost          int64
	exit, arrival *gate // exit is nil if the way stays in the block
}

func (w way) known() bool { return w.cost < never }

// guide reads a route for one goal.
type guide struct {
	layer *layer
	route *route
	goal  place
	stale bool // whether stale signs count
}

// signed returns the cheapest way that the signs of a place's own block show.
func (g *guide) signed(from place) way {
	best := way{cost: never}
	for _, s := range g.route.from(from.block) {
		if s.block != from.index || s.isReceipt() {
			break
		}
		if exit, arrival := from.gate(s.exit), g.goal.gate(s.arrival); exit != nil && arrival != nil && (g.stale || !s.stale) {
			if cost := exit.field.at(from.spot) + int64(s.cost) + arrival.field.at(g.goal.spot); cost < best.cost {
				best = way{cost, exit, arrival}
			}
		}
	}
	return best
}

// onward returns the way of one who has just come in by a gate.
func (g *guide) onward(in *gate) way {
	best := g.signed(in.place())
	if in.block == g.goal.block && in.field.at(g.goal.spot) <= best.cost {
		return way{in.field.at(g.goal.spot), nil, in}
	}
	return best
}

// around returns the cheapest way through a neighbouring block, which takes no search.
func (g *guide) around(from place, best way) way {
	for i := range from.gates {
		exit := &from.gates[i]
		if exit.beyond != g.goal.index && !g.route.mayCross(exit.beyond) {
			continue
		}
		if cost := exit.field.at(from.spot) + int64(exit.cross); cost < best.cost {
			if rest := g.onward(g.layer.twin(exit)); cost+rest.cost < best.cost {
				best = way{cost + rest.cost, exit, rest.arrival}
			}
		}
	}
	return best
}

// holds reports whether a sign still leads to a fresh one, or to its arrival, for what it says.
func (r *route) holds(s sign, l *layer, goal *block) bool {
	exit := l.blocks[s.block].gate(s.exit)
	if exit == nil {
		return false
	}
	in, left := l.twin(exit), int64(s.cost)-int64(exit.cross)
	if in.block == goal && in.id == s.arrival {
		return left >= 0
	}
	for _, next := range r.from(in.block) {
		if next.block != in.block.index || next.isReceipt() {
			break
		}
		if out := in.block.gate(next.exit); out != nil && next.arrival == s.arrival && !next.stale && out.field.at(in.spot)+int64(next.cost) <= left {
			return true
		}
	}
	return false
}

// doubt makes the signs stale from some cost up. Those nearer the goal stay, and a new search ends on meeting them.
func (r *route) doubt(from uint32) {
	for i := range r.signs {
		r.signs[i].stale = r.signs[i].stale || r.signs[i].cost >= from
	}
}
