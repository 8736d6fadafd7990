package eval

import "slices"

// deadlockFrames is how long agents may wait for each other's tokens, since a tree often gives up by itself.
const deadlockFrames = 60

// stall is an agent that holds a token of one pool, and has long waited for one of another that has none left.
type stall struct {
	waiter
	holds, wants poolKey
}

// noteStall takes an agent that waits at a node whose pool has no token left.
func (t *Dealer) noteStall(c *Chunk, node *token, row Row) {
	wants, waited := &node.claims.In(c)[row], node.waited.In(c)[row]
	if waited <= deadlockFrames || wants.Count == 0 || wants.Since > 2*max(wants.Gap, wants.Absence, 1) {
		return
	}
	for _, outer := range node.outer {
		if holds, q := &outer.claims.In(c)[row], &c.lines[outer.index]; q.had.Has(row) && holds.Made && holds.Key != wants.Key {
			t.stalled = append(t.stalled, stall{waiter{waited: waited, age: t.age(c.turn, row), queue: q, row: row}, holds.Key, wants.Key})
		}
	}
}

// breakDeadlock finds the stalls that can never end, since all who hold what they want are among them, and evicts the most junior.
func (t *Dealer) breakDeadlock() {
	for before := 0; len(t.stalled) != before; {
		before = len(t.stalled)
		held, wanted := map[poolKey]map[uint64]bool{}, map[poolKey]bool{}
		for _, s := range t.stalled {
			if held[s.holds] == nil {
				held[s.holds] = map[uint64]bool{}
			}
			held[s.holds][s.age], wanted[s.wants] = true, true
		}
		t.stalled = slices.DeleteFunc(t.stalled, func(s stall) bool { return !wanted[s.holds] || int64(len(held[s.wants])) < t.poolOf(s.wants).taken })
	}
	if len(t.stalled) > 0 {
		junior := slices.MaxFunc(t.stalled, func(a, b stall) int { return seniority(a.waiter, b.waiter) })
		junior.queue.evicted = junior.queue.evicted.With(junior.row)
		clear(t.stalled)
	}
}
