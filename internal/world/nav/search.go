package nav

import (
	"math"
	"slices"
)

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
	guide guide
	greed int64
	most  int64   // that the way left is ever rated at
	open  heap    // of estimates, each with a gateKey
	last  gateKey // by which the best way so far comes into the goal's block, or one with a sign
	rest  way     // from last
	bound int64

	// Only the blocks that it has reached have visits, one for each gate.
	visits     []visit
	firstVisit []int32 // by block, from 1
	reached    []uint16
}

// gateKey is a block and a place among its gates.
type gateKey int32

const (
	gateBits, keyBits         = 6, 22
	noGate            gateKey = -1
)

func (k gateKey) in(l *layer) *gate { return &l.blocks[k>>gateBits].gates[k%(1<<gateBits)] }

// visit is what a search knows of going out by a gate.
type visit struct {
	cost   int64 // at the twin
	from   gateKey
	closed bool
}

func (s *search) visitOf(k gateKey) *visit {
	return &s.visits[s.firstVisit[k>>gateBits]-1+int32(k&(1<<gateBits-1))]
}

func (s *search) visitsOf(b *block) []visit {
	if s.firstVisit[b.index] == 0 {
		s.firstVisit[b.index], s.reached = int32(len(s.visits)+1), append(s.reached, b.index)
		for range b.gates {
			s.visits = append(s.visits, visit{cost: never})
		}
	}
	return s.visits[s.firstVisit[b.index]-1:][:len(b.gates)]
}

// begin takes the most that the way left can cost, as far as is known.
func (s *search) begin(l *layer, r *route, most int64) {
	s.most = most
	for _, index := range s.reached {
		s.firstVisit[index] = 0
	}
	if len(s.firstVisit) != len(l.blocks) {
		s.firstVisit = make([]int32, len(l.blocks))
	}
	start, goal := s.startIn(l), s.goalIn(l)
	s.guide = guide{layer: l, route: r, goal: goal}
	s.open, s.visits, s.reached, s.last, s.bound = s.open[:0], s.visits[:0], s.reached[:0], noGate, never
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
	s.leave(start.block, s.visitsOf(start.block), costs[:], noGate, 0)
}

// leave offers the ways out of a block.
func (s *search) leave(b *block, visits []visit, costs []uint32, from gateKey, sofar int64) {
	x, y := s.guide.goal.cell()
	for i, more := range costs[:len(visits)] {
		if v, cost := &visits[i], sofar+int64(more); cost < v.cost && !v.closed && more != math.MaxUint32 {
			v.cost, v.from = cost, from
			estimate := cost + min(s.guide.layer.leastCost(int(b.gates[i].x)-x, int(b.gates[i].y)-y)*s.greed>>4, s.most)
			s.open.push(uint64(estimate)<<keyBits | uint64(b.index)<<gateBits | uint64(i))
		}
	}
}

// step takes the likeliest gate further. It returns false if the search is over.
func (s *search) step() bool {
	for len(s.open) > 0 && int64(s.open[0]>>keyBits) < s.bound {
		out := gateKey(s.open.pop() % (1 << keyBits))
		v := s.visitOf(out)
		if v.closed {
			continue
		}
		v.closed = true
		cost, in := v.cost, s.guide.layer.twin(out.in(s.guide.layer))
		visits := s.visitsOf(in.block)
		visits[in.index].closed = true // nothing is gained by going back through it
		if rest := s.guide.onward(in); rest.known() {
			bound := cost + rest.cost
			if rest.exit != nil && s.guide.layer.uneven == 0 { // joining another's way is worth a small detour, since it ends the search sooner
				bound -= rest.cost / 16
			}
			if bound < s.bound {
				s.last, s.rest, s.bound = out, rest, bound
			}
		}
		s.leave(in.block, visits, in.block.between[int(in.index)*len(visits):], out, cost)
		return true
	}
	return false
}

// finish posts signs along the way that was found.
func (s *search) finish() {
	if s.postReceipts(); s.last == noGate {
		return
	}
	length := 0
	for key := s.last; key != noGate; key = s.visitOf(key).from {
		length++
	}
	s.guide.route.signs = slices.Grow(s.guide.route.signs, length)
	total := s.visitOf(s.last).cost + s.rest.cost - s.rest.arrival.field.at(s.guide.goal.spot)
	for key := s.last; key != noGate; key = s.visitOf(key).from {
		out, v := key.in(s.guide.layer), s.visitOf(key)
		s.guide.route.post(sign{
			cost: uint32(total - v.cost + int64(out.cross)), block: out.block.index,
			exit: out.id, arrival: s.rest.arrival.id, first: v.from == noGate,
		})
	}
}
