package dryrun

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/evidence"
	"github.com/thicket/thicket/internal/world/record"
)

// Recorded is a run of frames in which an agent's ticks were alike, as a timeline has it.
type Recorded struct {
	From   uint64             `json:"from"`
	To     uint64             `json:"to"`
	Start  float64            `json:"start"`
	Until  float64            `json:"until"`
	Events []record.Event     `json:"events"`
	Values []record.Sample    `json:"values"`
	Heard  []string           `json:"heard"`
	Read   []evidence.Reading `json:"read"`
}

// tick is one of those that a Recorded stands for.
type tick struct {
	*Recorded
	frame   uint64
	seconds float64
}

// Replay is a test that does what a timeline shows, or else why there can be none.
type Replay struct {
	Text string `json:"text"`
	// From is the game's frame at which the test begins. It is earlier than was asked for if the tree needs that to get going.
	From uint64 `json:"from"`
	// Twins is leaves that need names of their own, since they differ in one frame.
	Twins []int `json:"twins"`
	// Cause says why Node cannot be replayed.
	Cause string `json:"cause"`
	Node  int    `json:"node"`
}

// mostLeadIn is how often a first tick is repeated, for a tree to reach the state that it was in.
const mostLeadIn = 8

// Replay makes a test of the frames of a timeline from one on. It expects what happened.
func (r *Run) Replay(timeline []Recorded, from uint64) (Replay, error) {
	ticks, err := r.ticksOf(timeline)
	first := slices.IndexFunc(ticks, func(t tick) bool { return t.frame >= from })
	if err != nil || first < 0 {
		return Replay{}, cmp.Or(err, errors.New("the agent was not ticked in those frames"))
	}
	var best *draft
	for _, start := range startsFor(ticks, first) {
		for way := range 4 { // the plainest first
			d := &draft{Run: r, ticks: ticks[start:], timed: way&1 != 0, late: way&2 != 0}
			if d.write(); d.Cause == "" || d.Twins != nil {
				return d.Replay, nil
			} else if best == nil || d.failedIn > best.failedIn {
				best = d
			}
		}
	}
	return best.Replay, nil
}

func (r *Run) ticksOf(timeline []Recorded) (ticks []tick, _ error) {
	for i := range timeline {
		s := &timeline[i]
		beyond := slices.ContainsFunc(s.Events, func(e record.Event) bool { return e.Node() >= r.Tree.Len() })
		if s.To < s.From || s.To-s.From > record.KeptFrames || len(ticks) > 4*record.KeptFrames || beyond || len(s.Events) == 0 {
			return nil, errors.New("the timeline is too long, or does not fit the tree")
		}
		for frame := range s.To - s.From + 1 {
			ticks = append(ticks, tick{s, s.From + frame, s.Start + (s.Until-s.Start)*float64(frame)/float64(max(s.To-s.From, 1))})
		}
	}
	return ticks, nil
}

// startsFor lists where to begin, latest first: at a tick, where each node that is running then was entered, and at the very first.
func startsFor(ticks []tick, first int) []int {
	starts := []int{0, first}
	for _, e := range ticks[first].Events {
		for i := first; i > 0 && !e.Entered(); i-- {
			if slices.ContainsFunc(ticks[i].Events, func(old record.Event) bool { return old.Node() == e.Node() && old.Entered() }) {
				starts = append(starts, i)
				break
			}
		}
	}
	slices.Sort(starts)
	slices.Reverse(starts)
	return slices.Compact(starts)
}

// departure returns the node at which a frame first differs from its recording, or -1.
// In a test's first frames nothing can be halted.
func (r *Run) departure(got, want []record.Event, opening bool) int {
	if opening {
		halted := func(e record.Event) bool { return e.Outcome() == record.Halted }
		got, want = slices.DeleteFunc(slices.Clone(got), halted), slices.DeleteFunc(slices.Clone(want), halted)
	}
	for i := range min(len(got), len(want)) {
		a, b := got[i].Node(), want[i].Node()
		if a == b && got[i].Outcome() == want[i].Outcome() {
			continue
		}
		for a != b { // nodes are numbered depth first, so this finds the lowest that is above both
			a, b = r.Tree.Node(max(a, b)).Parent(), min(a, b)
		}
		return a
	}
	if len(got) != len(want) {
		return 0
	}
	return -1
}

// obstacle says why a node does in a dry run what it did not do in the game.
func (r *Run) obstacle(node eval.NodeInfo, ticks []tick) string {
	entered := slices.ContainsFunc(ticks, func(t tick) bool {
		return slices.ContainsFunc(t.Events, func(e record.Event) bool { return e.Node() == node.Index() && e.Entered() })
	})
	switch {
	case !node.BuiltIn():
		return "had two results in one frame"
	case node.Type() == "Random" || strings.Contains(node.Params(), "random("):
		return "draws at random"
	case node.Type() == "Token":
		return "depends on what other agents hold"
	case node.Type() == "Cooldown" || node.Type() == "Limit":
		return "remembers what happened before the timeline begins"
	case !entered:
		return "was running before the timeline begins, so how far it had got is not known"
	}
	return "depends on something that the timeline does not hold"
}
