package treetest

import (
	"cmp"
	"math"
	"slices"

	"github.com/thicket/thicket/bt"
)

func (r *Reference) chain(s *state, from int, goOn bt.Status) bt.Status {
	for s.child = from; s.child < len(s.children); s.child++ {
		if status := r.tick(s.children[s.child]); status != goOn {
			r.haltChildren(s, s.children[s.child])
			return status
		}
	}
	return goOn
}

func (r *Reference) parallel(s *state) bt.Status {
	count := len(s.children)
	if !s.running {
		s.finished = make([]bt.Status, count)
	} else if s.decided != 0 {
		return s.decided
	}
	for i, child := range s.children {
		if s.finished[i] != 0 {
			continue
		}
		switch r.tick(child) {
		case bt.Success:
			s.finished[i], s.successes = bt.Success, s.successes+1
		case bt.Failure:
			s.finished[i], s.failures = bt.Failure, s.failures+1
		}
		need := cmp.Or(s.Success, count)
		if s.successes >= need {
			return bt.Success
		}
		if s.failures >= cmp.Or(s.Failure, 1) || count-s.failures < need {
			return bt.Failure
		}
	}
	return bt.Running
}

func (r *Reference) utility(s *state) bt.Status {
	scores := make([]float64, len(s.Scores))
	for i, scorer := range s.Scores {
		if scores[i] = float64(r.script(r.agent, scorer, r.frame)); r.panics(score, scorer, scorer.Rung.hooked()) {
			scores[i] = math.Inf(-1)
		}
	}
	for tried := map[int]bool{}; len(tried) < len(scores); tried[s.child] = true {
		best, held := none, slices.IndexFunc(s.children, func(child *state) bool { return child.running })
		for i := range scores {
			if !tried[i] && (best == none || scores[i] > scores[best]) {
				best = i
			}
		}
		if s.child = held; held == none || scores[best] > scores[held]+float64(s.Margin) {
			s.child = best
		}
		if !s.Fallback {
			r.haltChildren(s, s.children[s.child])
		}
		if status := r.tick(s.children[s.child]); status != bt.Failure || !s.Fallback {
			r.haltChildren(s, s.children[s.child])
			return status
		}
	}
	return bt.Failure
}

func (r *Reference) random(s *state) bt.Status {
	if !s.running {
		s.child = r.drawn(s)
	}
	for ; s.child != none; s.child = r.drawn(s) {
		if status := r.tick(s.children[s.child]); status != bt.Failure || !s.Fallback {
			return status
		}
		s.failed = append(s.failed, s.Children[s.child])
	}
	return bt.Failure
}

// drawn returns the child whose marker the engine ticked next, or none if no child is left.
// One without weight is never followed, so drawing it shows as a difference.
func (r *Reference) drawn(s *state) int {
	for i, child := range s.Children {
		if (len(s.Weights) == 0 || s.Weights[i] != 0) && !slices.Contains(s.failed, child) && r.reached(child) {
			return i
		}
	}
	return none
}

// reached reports whether a branch's marker is the next leaf that the engine ticked.
func (r *Reference) reached(branch *Node) bool {
	return r.nextObserved().Leaf == branch.Children[0]
}

// nextObserved returns the engine's next tick of a leaf, or the zero Event if it had no more.
func (r *Reference) nextObserved() Event {
	if done := len(ticksOf(slices.Clone(r.events))); done < len(r.observedTicks) {
		return r.observedTicks[done]
	}
	return Event{}
}

func (r *Reference) token(s *state) bt.Status {
	if s.holds = s.holds || r.reached(s.Children[0]); !s.holds {
		return bt.Failure
	}
	if !slices.Contains(r.tokens, s.Event) {
		r.tokens = append(r.tokens, s.Event)
	}
	return r.tick(s.children[0])
}

func (r *Reference) choice(s *state) bt.Status {
	condition := r.tick(s.children[0])
	arm := map[bt.Status]int{bt.Success: 1, bt.Failure: 2}[condition]
	if arm == len(s.children) {
		return bt.Failure
	}
	if r.haltChildren(s, s.children[arm]); arm == 0 {
		return bt.Running
	}
	return r.tick(s.children[arm])
}

func (r *Reference) states(s *state) bt.Status {
	follow := func(fits func(t Transition) bool) bool {
		for _, t := range s.Transitions {
			if (t.From == nil || t.From == s.Children[s.child]) && t.When.holds(r.agent, r.frame) && fits(t) {
				s.child = slices.Index(s.Children, t.To)
				return true
			}
		}
		return false
	}
	if follow(func(t Transition) bool {
		return t.On == "" && (t.Event != "" && r.takes(s, t.Event) || t.Event == "" && t.To != s.Children[s.child])
	}) {
		r.haltChildren(s, nil)
	}
	status := r.tick(s.children[s.child])
	if status != bt.Running && follow(func(t Transition) bool { return t.On == "done" || t.On == status.String() }) {
		return bt.Running
	}
	return status
}
