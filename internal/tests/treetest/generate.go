package treetest

import (
	"fmt"
	"math/rand/v2"
	"time"
)

// Shape bounds a random tree.
type Shape struct {
	// Depth is the most levels above the leaves.
	Depth int
	// Parallel leaves out the rung that cannot run on several goroutines.
	Parallel bool
	// Quiet makes most leaves wait for a time or an event, so that agents often fall asleep.
	Quiet bool
	// Typed adds the rung of that name.
	Typed bool
}

// EventNames is the events that random trees listen for.
var EventNames = []string{"alarm", "bell"}

var (
	composites = []string{"Sequence", "Selector", "MemSequence", "MemSelector", "Parallel", "Random", "Utility", "States", OwnSelector}
	decorators = []string{
		"Invert", "ForceSuccess", "ForceFailure", "UntilSuccess", "UntilFailure", "Repeat", "Retry", "Timeout", "Cooldown", "Subtree",
		"When", "Limit", "Token", OwnRetry,
	}
	instants  = []string{"Check", "Check", "Succeed", "Fail"}
	waiters   = []string{"Wait", "Wait", "Wait", "WaitForEvent", "WaitForEvent", "OnEvent", "Sleep"}
	durations = []time.Duration{0, time.Second / 60, 50 * time.Millisecond, 100 * time.Millisecond, 250 * time.Millisecond}
)

// Generate returns a random tree whose leaves all have different names.
func Generate(r *rand.Rand, shape Shape) *Node {
	g := generator{Rand: r, shape: shape}
	return g.composite(shape.Depth)
}

type generator struct {
	*rand.Rand
	shape  Shape
	leaves int
	trees  int
	labels int
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func (g *generator) node(depth int) *Node {
	switch roll := g.IntN(10); {
	case depth > 0 && roll < 4:
		return g.composite(depth)
	case depth > 0 && roll < 7:
		n := g.decorator()
		n.Children = []*Node{g.childOf(n, g.node(depth-1))}
		return n
	case roll == 9 && g.IntN(2) == 0:
		return &Node{Type: pick(g.Rand, instants), Gate: Gate(2 + g.IntN(3))}
	}
	if roll := g.IntN(10); roll < 2 || g.shape.Quiet && roll < 7 {
		return &Node{Type: pick(g.Rand, waiters), Duration: pick(g.Rand, durations), Event: pick(g.Rand, EventNames)}
	}
	return g.leaf(pick(g.Rand, []string{Action, Action, Condition}))
}

// decorator returns one that has no child yet.
func (g *generator) decorator() *Node {
	n := &Node{Type: pick(g.Rand, decorators), Times: g.IntN(4), Duration: pick(g.Rand, durations), Event: pick(g.Rand, EventNames)}
	if n.Type == "Subtree" {
		g.trees++
		n.Tree = fmt.Sprint("subtree", g.trees)
	}
	return n
}

// childOf makes a node fit to be the child of another.
func (g *generator) childOf(parent, n *Node) *Node {
	if !parent.marked() {
		return n
	}
	branch := &Node{Type: "Sequence", Children: []*Node{g.leaf(Marker), n}}
	if parent.Type == "States" {
		g.label(branch)
	}
	return branch
}

func (g *generator) label(n *Node) {
	g.labels++
	n.Label = fmt.Sprint("n", g.labels)
}

// connect gives a States new transitions.
func (g *generator) connect(n *Node) {
	n.Transitions = nil
	for range g.IntN(3*len(n.Children) + 1) {
		t := Transition{To: pick(g.Rand, n.Children), When: pick(g.Rand, []Gate{0, 0, 2, 5})}
		if g.IntN(3) > 0 {
			t.From = pick(g.Rand, n.Children)
		}
		if roll := g.IntN(5); roll < 2 {
			t.On = pick(g.Rand, []string{"success", "failure", "done"})
		} else if roll < 4 {
			t.Event = pick(g.Rand, EventNames)
		} else if !g.shape.Quiet {
			t.When += 3
		}
		n.Transitions = append(n.Transitions, t)
	}
}

func (g *generator) leaf(kind string) *Node {
	rungs := []Rung{Stateful, Batched, OneLine}
	if g.shape.Parallel {
		rungs = rungs[:2]
	}
	if g.shape.Typed {
		rungs = append(rungs, Typed)
	}
	g.leaves++
	return &Node{Type: kind, Leaf: fmt.Sprint(kind[:1], g.leaves), Rung: pick(g.Rand, rungs)}
}

func (g *generator) composite(depth int) *Node {
	if g.IntN(10) == 0 {
		return &Node{Type: "If", Children: []*Node{g.node(depth - 1), g.node(depth - 1), g.node(depth - 1)}[:2+g.IntN(2)]}
	}
	n := &Node{Type: pick(g.Rand, composites), Fallback: g.IntN(3) == 0}
	count := 1 + g.IntN(4)
	if g.IntN(30) == 0 {
		count = 0
	}
	for range count {
		n.Children = append(n.Children, g.childOf(n, g.node(depth-1)))
	}
	switch {
	case n.Type == "States":
		g.connect(n)
	case n.Type == "Utility":
		n.Margin = g.IntN(2)
		for range count {
			n.Scores = append(n.Scores, g.leaf(Action))
		}
	case n.Type == "Parallel":
		n.Success, n.Failure = g.IntN(count+1), g.IntN(count+1)
	case n.Type == "Random" && count > 0 && g.IntN(2) == 0:
		for range count {
			n.Weights = append(n.Weights, float64(g.IntN(3)))
		}
		n.Weights[g.IntN(count)]++
	}
	return n
}
