package nav

import (
	"sync"
	"sync/atomic"
)

// regions labels the groups of connected cells. The labels are made on first
// use, so that setting many walls costs one pass.
type regions struct {
	fresh atomic.Bool
	mu    sync.Mutex
	label []int32 // 0 for a wall
	stack []int32
}

// connected reports whether a path joins two cells.
func (g *Grid) connected(a, b int32) bool {
	r := &g.regions
	if !r.fresh.Load() {
		r.relabel(&g.tiles)
	}
	return r.label[a] != 0 && r.label[a] == r.label[b]
}

func (r *regions) relabel(t *tiles) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.fresh.Load() {
		return
	}
	if len(r.label) != len(t.wall) {
		r.label = make([]int32, len(t.wall))
	}
	clear(r.label)
	for seed, wall := range t.wall {
		if !wall && r.label[seed] == 0 {
			r.flood(t, int32(seed))
		}
	}
	r.fresh.Store(true)
}

// flood follows sides only: a diagonal step that cuts no corner joins nothing new.
func (r *regions) flood(t *tiles, seed int32) {
	r.label[seed] = seed
	stack := append(r.stack[:0], seed)
	for len(stack) > 0 {
		cell := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, side := range t.sides() {
			if next := cell + side; !t.wall[next] && r.label[next] == 0 {
				r.label[next] = seed
				stack = append(stack, next)
			}
		}
	}
	r.stack = stack
}
