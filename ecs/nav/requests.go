package nav

import (
	"cmp"
	"slices"
	"sync"
)

type request struct{ goal, start int32 }

// requests gathers what Next asks for. As a set, it keeps no trace of the order.
type requests struct {
	mu  sync.Mutex
	set map[request]uint64 // the frame in which each was last made
}

func (r *requests) add(q request, frame uint64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.set == nil {
		r.set = map[request]uint64{}
	}
	r.set[q] = frame
}

// sorted appends the requests, grouped by goal. The goals are shuffled anew in
// each frame, so that none is always last when the budget is short.
func (r *requests) sorted(dst []request, frame uint64) []request {
	for q := range r.set {
		dst = append(dst, q)
	}
	slices.SortFunc(dst, func(a, b request) int {
		if a.goal == b.goal {
			return cmp.Compare(a.start, b.start)
		}
		return cmp.Compare(rank(a.goal, frame), rank(b.goal, frame))
	})
	return dst
}

// rank is a hash that never gives two goals the same value in one frame.
func rank(goal int32, frame uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	h := (frame<<32 | uint64(goal)) * odd
	h = (h ^ h>>32) * odd
	return h ^ h>>29
}
