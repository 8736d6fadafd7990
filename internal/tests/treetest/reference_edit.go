package treetest

import (
	"cmp"
	"slices"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/base/clock"
)

// revision takes one agent from a tree to an edited one. It knows the nodes by their addresses, and so guesses nothing.
type revision struct {
	*Reference
	before, after map[*Node]*state
	moved         bool // some node is now below another than it was, wrappers aside
}

// edit goes on in an edited tree, and returns the events of the actions that end.
func (r *Reference) edit(root *Node, now time.Duration) []Event {
	v := revision{Reference: r, before: statesOf(r.root)}
	old := r.leaves
	alarm, _ := r.root.nextAlarm()
	r.now, r.events, r.leaves = now, nil, nil
	r.root = r.instantiate(root)
	v.after = statesOf(r.root)
	for n, s := range v.after {
		if was := v.before[n]; was != nil && was.ancestorIn(v.after) != s.ancestorIn(v.before) {
			v.moved, r.open = true, r.open || was.running
		}
	}
	v.carry(r.root)
	old = slices.DeleteFunc(old, func(s *state) bool { return !s.running || v.after[s.Node] != nil && v.after[s.Node].running })
	for _, kind := range []Kind{Halt, Exit} {
		for _, s := range old {
			r.hook(kind, s)
		}
	}
	r.resetAlarm(alarm)
	return r.events
}

func statesOf(root *state) map[*Node]*state {
	all := map[*Node]*state{}
	for queue := []*state{root}; len(queue) > 0; queue = append(queue[1:], queue[0].children...) {
		all[queue[0].Node] = queue[0]
	}
	return all
}

// ancestorIn returns the nearest node above s that another version has too, or nil.
func (s *state) ancestorIn(other map[*Node]*state) *Node {
	for s = s.parent; s != nil; s = s.parent {
		if other[s.Node] != nil {
			return s.Node
		}
	}
	return nil
}

// carry gives a node what it had, and reports whether the agent was in it. A new node around a running one starts now.
func (v *revision) carry(s *state) (wasIn bool) {
	s.child = none
	for i, child := range s.children {
		if v.carry(child) {
			v.open = v.open || s.child != none && s.Type != "Parallel" // it can go on with only one
			s.child = i
		}
	}
	old := v.before[s.Node]
	if old == nil {
		own := s.Type == OwnSelector || s.Type == OwnRetry // whose state an edit cannot make up
		s.running, s.began, s.finished = s.child != none && !own, v.now, make([]bt.Status, len(s.children))
		s.ends = clock.Rate{}.After(v.now, s.duration)
		v.open = v.open || s.running && len(s.children) > 1 && s.Type != "Sequence" && s.Type != "Selector"
		return v.settle(s, s.running)
	}
	s.succeeded, s.last, s.wins = old.succeeded && !v.passed(old.ready), old.last, old.wins
	if s.ready, s.ends = old.ready, old.ends; s.duration != old.duration {
		s.ready, s.ends = clock.Rate{}.After(old.last, s.duration), clock.Rate{}.After(old.began, s.duration)
	}
	if !old.running || len(s.children) == 0 && slices.Contains(composites, s.Type) {
		return v.settle(s, false)
	}
	s.running, s.began, s.entered, s.ticks = true, old.began, old.entered, old.ticks
	switch s.Type {
	case "Repeat", "Retry": // if enough rounds are done, the present one is the last
		if s.successes, s.failures = old.successes, old.failures; s.Times > 0 {
			s.successes, s.failures = min(s.successes, s.Times-1), min(s.failures, s.Times-1)
		}
	case "MemSequence", "MemSelector":
		if s.child == none {
			s.child = v.nextStep(s, old)
		}
	case "Random":
		if s.running = s.child != none; s.Fallback {
			s.failed = old.failed
		}
	case "States":
		if s.child == none {
			s.child = max(slices.Index(s.Children, old.children[old.child].Node), 0)
		}
	case "Token":
		s.holds = old.holds && s.Event == old.pool
	case OwnRetry:
		s.failures = old.failures
	case "Parallel":
		v.recount(s, old)
	}
	return v.settle(s, true)
}

// settle clears a node that is not running, and all below it.
func (v *revision) settle(s *state, wasIn bool) bool {
	if !s.running {
		s.memory, s.entered = memory{}, false
		for _, child := range s.children {
			child.running = false
			v.settle(child, false)
		}
	}
	return wasIn
}

// nextStep returns the step that the agent was about to take, or else the one after those that it has taken.
func (v *revision) nextStep(s, old *state) (next int) {
	v.open = v.open || v.moved
	if old.child == len(old.children) { // an earlier edit has taken its last step
		return len(s.children)
	}
	if same := slices.Index(s.Children, old.children[old.child].Node); same >= 0 {
		return same
	}
	latest := none
	for i, child := range s.children {
		within := statesOf(child)
		step := slices.IndexFunc(old.children, func(step *state) bool {
			for n := range statesOf(step) {
				if within[n] != nil {
					return true
				}
			}
			return false
		})
		if step == none {
			continue
		}
		if v.open, latest = v.open || step < latest, step; step < old.child {
			next = i + 1
		} else if step == old.child {
			next = i
		}
	}
	return next
}

// recount keeps the results of the children that a Parallel still has. If they decide it, it ends at its next tick.
func (v *revision) recount(s, old *state) {
	s.finished = make([]bt.Status, len(s.children))
	for i, child := range old.children {
		at := slices.IndexFunc(s.children, func(c *state) bool { return statesOf(c)[child.Node] != nil })
		if at < 0 || s.Children[at] != child.Node {
			for n := range statesOf(child) { // what is left of an unwrapped or a regrouped child
				v.open = v.open || old.finished[i] != 0 && v.after[n] != nil && (at < 0 || v.moved || len(s.children[at].children) > 1)
			}
		}
		switch {
		case old.finished[i] == 0:
		case at < 0: // a Parallel need not remember which child had which result
			v.open = v.open || old.successes > 0 && old.failures > 0
		case old.finished[i] == bt.Success:
			s.finished[at], s.successes = bt.Success, s.successes+1
		default:
			s.finished[at], s.failures = bt.Failure, s.failures+1
		}
	}
	need := cmp.Or(s.Success, len(s.children))
	if s.decided = old.decided; s.decided == 0 && s.successes >= need {
		s.decided = bt.Success
	} else if s.decided == 0 && (s.failures >= cmp.Or(s.Failure, 1) || len(s.children)-s.failures < need) {
		s.decided = bt.Failure
	}
	for i := 0; s.decided != 0 && i < len(s.children); i++ {
		s.children[i].running = false
		v.settle(s.children[i], false)
	}
}
