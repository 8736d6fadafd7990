package nav

import "math"

// Greed, in sixteenths, is how much the search overrates the way that is left. With more than the most,
// some ways through a town come out over a tenth too long. It grows with the trip, since short searches are quick anyway.
const leastGreed, mostGreed, cellsPerGreed = 17, 20, 24

// search is A* over gates, which can stop and resume. The layer, the route and the number of steps decide all the rest,
// so a save holds no more.
type search struct {
	request
	steps    int
	progress `rewind:"-"`
}

// progress is what a search can work out again.
type progress struct {
	lost  bool // it is out of date
	layer *layer
	guide guide
	greed int64
	round uint64
	open  []candidate // a heap
	last  *gate       // by which the best way so far comes into the goal's block, or one with a sign
	rest  way         // from last
	bound int64
}

// visit is what a search knows of a gate that it has gone out by.
type visit struct {
	round uint64 // odd once it is closed
	cost  int64  // at the twin
	from  *gate
}

type candidate struct {
	rank uint64 // the estimate, and then the gate's identity, so that there are no ties
	gate *gate
}

const identityBits = 22

func (s *search) begin(l *layer, r *route) {
	start, goal := s.startIn(l), s.goalIn(l)
	s.layer, s.guide = l, guide{route: r, goal: goal}
	s.open, s.last, s.bound, s.round = s.open[:0], nil, never, s.round+2
	s.greed = int64(min(leastGreed+max(start.x-goal.x, goal.x-start.x, start.y-goal.y, goal.y-start.y)/cellsPerGreed, mostGreed))
	if l.uneven > 0 { // the estimate is no guide to where the roads are
		s.greed = 16
	}
	if start.block == goal.block { // a way that leaves the block has to beat the one that stays
		var within field
		l.fieldOf(goal, &within)
		s.bound = within.at(start.spot)
	}
	var costs [4 * side]uint32
	for i := range start.gates {
		costs[i] = start.gates[i].costFrom(start.spot)
	}
	s.leave(start.block, costs[:len(start.gates)], nil, 0)
}

// leave offers the ways out of a block.
func (s *search) leave(b *block, costs []uint32, from *gate, sofar int64) {
	x, y := s.guide.goal.cell()
	for i, more := range costs {
		exit, cost := &b.gates[i], sofar+int64(more)
		if v := &exit.visit; more != math.MaxUint32 && (v.round < s.round || v.round == s.round && cost < v.cost) {
			*v = visit{s.round, cost, from}
			estimate := cost + s.layer.leastCost(int(exit.x)-x, int(exit.y)-y)*s.greed/16
			s.push(candidate{uint64(estimate)<<identityBits | uint64(b.index)<<6 | uint64(exit.id), exit})
		}
	}
}

// step takes the likeliest gate further. It returns false if the search is over.
func (s *search) step() bool {
	for len(s.open) > 0 && int64(s.open[0].rank>>identityBits) < s.bound {
		out := s.pop()
		if out.visit.round > s.round {
			continue
		}
		in := out.twin
		out.visit.round++
		if in.visit.round <= s.round { // nothing is gained by going back through it
			in.visit.round = s.round + 1
		}
		if rest := s.guide.onward(in); rest.known() {
			bound := out.visit.cost + rest.cost
			if rest.exit != nil && s.layer.uneven == 0 { // joining another's way is worth a small detour, since it ends the search sooner
				bound -= rest.cost / 16
			}
			if bound < s.bound {
				s.last, s.rest, s.bound = out, rest, bound
			}
		}
		gates := len(in.block.gates)
		s.leave(in.block, in.block.between[int(in.index)*gates:][:gates], out, out.visit.cost)
		return true
	}
	return false
}

// finish posts signs along the way that was found.
func (s *search) finish() {
	if s.postReceipts(); s.last == nil {
		return
	}
	total := s.last.visit.cost + s.rest.cost - s.rest.arrival.field.at(s.guide.goal.spot)
	for out := s.last; out != nil; out = out.visit.from {
		s.guide.route.post(sign{
			cost: uint32(total - out.visit.cost + int64(out.cross)), block: out.block.index,
			exit: out.id, arrival: s.rest.arrival.id, first: out.visit.from == nil,
		})
	}
}

func (s *search) push(c candidate) {
	heap := append(s.open, c) //nolint:gocritic // it is stored below
	at := len(heap) - 1
	for ; at > 0 && heap[(at-1)/2].rank > c.rank; at = (at - 1) / 2 {
		heap[at] = heap[(at-1)/2]
	}
	heap[at], s.open = c, heap
}

func (s *search) pop() *gate {
	end := len(s.open) - 1
	heap, top, last := s.open, s.open[0].gate, s.open[end]
	at := 0
	for child := 1; child < end; child = 2*at + 1 {
		child += int((heap[child+1].rank - heap[child].rank) >> 63) // the lesser, with no branch
		if heap[child].rank >= last.rank {
			break
		}
		heap[at], at = heap[child], child
	}
	heap[at], s.open = last, heap[:end]
	return top
}
