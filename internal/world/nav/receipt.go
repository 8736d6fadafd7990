package nav

import (
	"math"
	"slices"
)

// A receipt is a sign that shows no way. It says that a search has gone from one patch of its block to one of the goal's.
// Without one, the signs that another's search left may be far from the best for these two ends.
const (
	firstReceipt = 4 * side // as a sign's exit: past the ids of gates
	// receiptReach is the trip, in cells, beyond which what is lost within a block at either end is too little to matter.
	receiptReach = 160
)

func (s sign) isReceipt() bool { return s.exit >= firstReceipt }

// patchOf numbers the squares of 4 by 4 cells in a block.
func patchOf(s spot) uint8 { return s/side/4*4 + s%side/4 }

// receipt has the greatest cost, so that any doubt takes it along.
func receipt(from, goal place) sign {
	return sign{cost: math.MaxUint32, block: from.index, exit: firstReceipt + patchOf(from.spot), arrival: patchOf(goal.spot)}
}

// unchecked reports whether a trip deserves a search of its own even if a way is known, and has had none.
// Those are the trips among costs, and those within a block, whose best way may leave it.
func (l *layer) unchecked(r *route, start, goal place) bool {
	if l.uneven == 0 && start.block != goal.block || max(start.x-goal.x, goal.x-start.x, start.y-goal.y, goal.y-start.y) > receiptReach {
		return false
	}
	if r == nil {
		return true
	}
	at, found := slices.BinarySearchFunc(r.signs, receipt(start, goal), compareSigns)
	return !found || r.signs[at].stale
}

// postReceipts covers the search's start, and among costs all its way.
func (s *search) postReceipts() {
	l := s.guide.layer
	post := func(from place) {
		if l.unchecked(s.guide.route, from, s.guide.goal) {
			s.guide.route.post(receipt(from, s.guide.goal))
		}
	}
	post(s.startIn(l))
	for key := s.last; key != noGate && l.uneven > 0; key = s.visitOf(key).from {
		at, out := s.startIn(l), key.in(l)
		if from := s.visitOf(key).from; from != noGate {
			at = l.twin(from.in(l)).place()
		}
		for post(at); out.field.costs[at.spot] != 0; post(at) {
			at.spot = at.downhill(out.field, at.spot)
		}
	}
}
