package nav

import (
	"cmp"
	"maps"
	"slices"
	"sync"
)

// A trip with links is walks from one link to the next, and routes serve those. This file finds which link comes first.

// answerFrames is how long an answer is kept, and a question that nobody repeats.
const answerFrames = 16

// linkQuestion stands for all who have the same keys, and ask the way between about the same two places.
type linkQuestion struct {
	question
	keys            uint32
	startAt, goalAt spot // with less detail the longer the trip
}

func (q linkQuestion) compare(other linkQuestion) int {
	return cmp.Or(cmp.Compare(q.number(), other.number()), cmp.Compare(q.keys, other.keys), cmp.Compare(q.startAt, other.startAt), cmp.Compare(q.goalAt, other.goalAt))
}

type linkAnswer struct {
	from, to spot   // of one of those who asked
	turn     uint64 // the frame in which it was first asked
	last     uint64 // and in which it was last asked, or answered
	Lead
}

// Lead is how a way begins. Its First link is zero if it takes none. That was so when the grid had so many Edits.
type Lead struct {
	Status Route
	First  Crossing
	Edits  uint64
}

// linkPlanner answers the questions in turn, within the budget.
type linkPlanner struct {
	mu      sync.Mutex `rewind:"-"`
	answers map[linkQuestion]linkAnswer
	edits   uint64 // of the grid, as of the answers
	busy    bool
	current linkQuestion
	search  search `save:"-"`

	arcVisits []visit          `rewind:"-"`
	waiting   []queuedQuestion `rewind:"-"`
}

type queuedQuestion struct {
	linkQuestion
	turn uint64
}

// Via is to links what Next is to walls. walks says that there is a way without any, to take while the answer is Pending.
func (g *Grid) Via(from, goal Vec2, radius, stop float64, keys uint32) (_ Lead, walks bool) {
	t, ok := g.linkedTrip(from, goal, radius, stop, keys)
	if !ok {
		return Lead{Status: Unreachable, Edits: g.edits}, false
	}
	far := t.layer.between(t.start, t.goal)
	if walks = t.layer.island(t.start) == t.layer.island(t.goal); walks && g.direct(&t) && !g.network(t.layer).mayCutShort(&t, keys, far) {
		return Lead{Status: Found, Edits: g.edits}, true
	}
	detail := spot(0xff)
	if far > t.layer.leastCost(4*side, 0) {
		detail = 0x88
	} else if far > t.layer.leastCost(side, 0) {
		detail = 0xee
	}
	q := linkQuestion{question{keyOf(t.size, t.goal.block), t.start.index, t.start.zone(), t.goal.zone(), false}, keys, t.start.spot & detail, t.goal.spot & detail}
	p := &g.via
	p.mu.Lock()
	defer p.mu.Unlock()
	a, known := p.answers[q]
	if a.Status != Pending && known && (a.Edits == g.edits || a.First == Crossing{} || g.Offers(a.First, keys)) {
		return a.Lead, walks
	}
	if !known || a.Status != Pending || a.turn == g.frame && cmp.Or(cmp.Compare(t.start.spot, a.from), cmp.Compare(t.goal.spot, a.to)) < 0 {
		a = linkAnswer{from: t.start.spot, to: t.goal.spot, turn: g.frame, Lead: Lead{Status: Pending}}
	}
	if a.last = g.frame; p.answers == nil {
		p.answers = map[linkQuestion]linkAnswer{}
	}
	p.answers[q] = a
	return a.Lead, walks
}

// mayCutShort reports whether shortcuts are near enough to both ends of a trip to beat a way of some cost.
func (n *network) mayCutShort(t *trip, keys uint32, cost int64) bool {
	before, reach := never, int(min(cost/max(t.layer.leastCost(1, 0), 1), MaxSide))+1
	x, y := t.start.cell()
	for b := range t.layer.blocksIn(x-reach, y-reach, x+reach, y+reach) {
		for _, i := range n.byBlock[b.index] {
			if a := &n.arcs[i]; a.shortcut && a.admits(keys) {
				before = min(before, t.layer.between(t.start, a.from))
			}
		}
	}
	return before < cost && before+n.leastByShortcut(t, keys) < cost
}

// leastByShortcut returns the least that a way to a trip's goal can cost from the start of its last shortcut.
func (n *network) leastByShortcut(t *trip, keys uint32) int64 {
	least := never
	x, y := t.goal.cell()
	middle, _ := slices.BinarySearchFunc(n.shortcuts, x, func(s shortcutEnd, x int) int { return int(s.x) - x })
	for _, way := range [...]int{1, -1} {
		for i := middle + min(way, 0); i >= 0 && i < len(n.shortcuts) && t.layer.leastCost(int(n.shortcuts[i].x)-x, 0) < least; i += way {
			if s := &n.shortcuts[i]; s.needs&^keys == 0 {
				least = min(least, s.cost+t.layer.leastCost(int(s.x)-x, int(s.y)-y))
			}
		}
	}
	return least
}

// planLinks returns how much of a budget it has used.
func (g *Grid) planLinks(budget int) (used int) {
	p := &g.via
	edited := p.edits != g.edits
	p.edits, p.waiting = g.edits, p.waiting[:0]
	maps.DeleteFunc(p.answers, func(q linkQuestion, a linkAnswer) bool {
		drop := a.last+answerFrames < g.frame || !g.HasLinks()
		if !drop && a.Status == Pending && (!p.busy || q != p.current) {
			p.waiting = append(p.waiting, queuedQuestion{q, a.turn})
		}
		return drop
	})
	slices.SortFunc(p.waiting, func(a, b queuedQuestion) int {
		if a.turn != b.turn {
			return cmp.Compare(a.turn, b.turn)
		}
		return a.compare(b.linkQuestion)
	})
	if _, kept := p.answers[p.current]; p.busy && !kept {
		p.busy = false
	}
	if p.busy && (edited || p.search.lost) { // as retrace does
		if p.busy = g.beginLinks(); p.busy {
			for i := 0; i < p.search.steps && g.stepLinks(); i++ {
			}
		}
	}
	for waiting := p.waiting; used < budget && (p.busy || len(waiting) > 0); used = min(used+stepWork, budget) {
		if !p.busy {
			p.current, p.search.steps, waiting = waiting[0].linkQuestion, 0, waiting[1:]
			p.busy = g.beginLinks()
		} else if p.search.steps++; !g.stepLinks() {
			g.finishLinks()
		}
	}
	if !p.busy {
		p.current, p.search.steps = linkQuestion{}, 0
	}
	return used
}

// firstArc is the key that a search has for the first of a network's arcs. In its visits, from is the first arc on the way.
const firstArc gateKey = 1 << 20

// beginLinks drops a question whose ends have been built over.
func (g *Grid) beginLinks() bool {
	p := &g.via
	s, a, l := &p.search, p.answers[p.current], g.layer(p.current.route.body())
	s.request, s.lost = request{p.current.question, a.from, a.to}, false
	t, n := trip{layer: l, start: s.startIn(l), goal: s.goalIn(l)}, g.network(l)
	if t.start.weights[t.start.spot] == 0 || t.goal.weights[t.goal.spot] == 0 {
		delete(p.answers, p.current)
		return false
	}
	s.begin(l, nil, n.leastByShortcut(&t, p.current.keys))
	p.arcVisits = slices.Grow(p.arcVisits[:0], len(n.arcs))[:len(n.arcs)]
	for i := range p.arcVisits {
		p.arcVisits[i] = visit{cost: never}
	}
	var costs field
	l.fieldOf(t.start, &costs)
	p.offerArcs(n, t.start.block, &costs, noGate, 0)
	return true
}

// offerArcs takes the costs from where a way has come into a block.
func (p *linkPlanner) offerArcs(n *network, b *block, costs *field, first gateKey, sofar int64) {
	s := &p.search
	for _, i := range n.byBlock[b.index] {
		a, v := &n.arcs[i], &p.arcVisits[i]
		if cost := sofar + costs.at(a.from.spot) + a.cost; cost < v.cost && !v.closed && a.admits(p.current.keys) {
			if v.cost, v.from = cost, first; first == noGate {
				v.from = firstArc + gateKey(i)
			}
			s.open.push(uint64(cost+min(s.guide.layer.between(a.to, s.guide.goal)*s.greed>>4, s.most))<<keyBits | uint64(firstArc+gateKey(i)))
		}
	}
}

// stepLinks is search.step, with arcs among the gates.
func (g *Grid) stepLinks() bool {
	p := &g.via
	s := &p.search
	l, goal, n := s.guide.layer, s.guide.goal, g.network(s.guide.layer)
	for len(s.open) > 0 && int64(s.open[0]>>keyBits) < s.bound {
		var v *visit
		var at place
		var own field
		key, costs := gateKey(s.open.pop()%(1<<keyBits)), &own
		if key >= firstArc {
			v, at = &p.arcVisits[key-firstArc], n.arcs[key-firstArc].to
		} else {
			in := l.twin(key.in(l))
			v, at, costs = s.visitOf(key), in.place(), in.field
		}
		if v.closed {
			continue
		}
		if v.closed = true; key >= firstArc {
			l.fieldOf(at, costs)
		}
		cost, first := v.cost, v.from
		if at.block == goal.block && cost+costs.at(goal.spot) < s.bound {
			s.bound, s.last = cost+costs.at(goal.spot), first
		}
		var onward [4 * side]uint32
		for i := range at.gates {
			onward[i] = at.gates[i].costFrom(at.spot)
		}
		s.leave(at.block, s.visitsOf(at.block), onward[:], first, cost)
		p.offerArcs(n, at.block, costs, first, cost)
		return true
	}
	return false
}

func (g *Grid) finishLinks() {
	p := &g.via
	a := p.answers[p.current]
	if a.Status, a.Edits, a.last, p.busy = Found, g.edits, g.frame, false; p.search.bound >= never {
		a.Status = Unreachable
	} else if p.search.last != noGate {
		a.First = *g.network(p.search.guide.layer).arcs[p.search.last-firstArc].Crossing
	}
	p.answers[p.current] = a
}
