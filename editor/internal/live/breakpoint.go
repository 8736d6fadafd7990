package live

import (
	"fmt"
	"slices"

	"github.com/thicket/thicket/bt"
)

const maxBreakpoints = 256

// breakpoint names its node by path, so that it outlasts a reload.
type breakpoint struct {
	Tree string `json:"tree"`
	Path string `json:"path"`
	On   string `json:"on"`
}

var triggers = map[string]func(event) bool{
	"enter":   func(e event) bool { return e&entered != 0 },
	"success": func(e event) bool { return e.outcome() == succeeded },
	"failure": func(e event) bool { return e.outcome() == failed },
	"running": func(e event) bool { return e.outcome() == running },
	"halt":    func(e event) bool { return e.outcome() == halted },
}

// hit is why the game stopped.
type hit struct {
	breakpoint
	Frame uint64 `json:"frame"`
}

type breakpoints struct {
	list    []breakpoint // replaced, never changed
	holding map[breakpoint]bool
	tree    *bt.Tree
	nodes   map[string]int // of tree, by path
	hit     *hit
	tripped bool // and the game not yet paused
}

type breakpointsRequest struct {
	Breakpoints []breakpoint `json:"breakpoints"`
}

func (s *session) setBreakpoints(r breakpointsRequest) (done, error) {
	if len(r.Breakpoints) > maxBreakpoints {
		return done{}, fmt.Errorf("there can be at most %d breakpoints", maxBreakpoints)
	}
	holding := map[breakpoint]bool{}
	for _, b := range r.Breakpoints {
		if triggers[b.On] == nil {
			return done{}, fmt.Errorf("cannot break on %q: expected enter, success, failure, running or halt", b.On)
		}
		holding[b] = s.breakpoints.holding[b]
	}
	s.breakpoints.list, s.breakpoints.holding = r.Breakpoints, holding
	return done{}, nil
}

func (bs *breakpoints) rearm() {
	clear(bs.holding)
	bs.hit = nil
}

// check trips on what did not also happen in the agent's previous tick. Otherwise a game stopped
// by a condition, which is asked afresh in every frame, could not be resumed.
func (bs *breakpoints) check(s span) {
	if len(bs.list) == 0 {
		return
	}
	if bs.tree != s.tree {
		bs.tree, bs.nodes = s.tree, make(map[string]int, s.tree.Len())
		for node := range s.tree.Len() {
			bs.nodes[s.tree.Node(node).Path()] = node
		}
	}
	for _, b := range bs.list {
		node, found := bs.nodes[b.Path]
		holds := found && b.Tree == s.tree.Name() &&
			slices.ContainsFunc(s.Events, func(e event) bool { return e.node() == node && triggers[b.On](e) })
		if holds && !bs.holding[b] && !bs.tripped {
			bs.hit, bs.tripped = &hit{b, s.To}, true
		}
		bs.holding[b] = holds
	}
}
