// Package treetest supports tests of the evaluator. [Generate] describes a random tree, a [Spy] builds it with
// leaves that record what happens to them, and a [Reference] says what should have happened.
// A [Chaos] plays whole worlds of them, with saves, panics and edits.
//
// A new node type needs a case in Generate, in Spy.Build and in the reference's rule;
// and in revision.carry, if it has memory.
package treetest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/thicket/thicket/bt"
)

// The types of spy leaf. Other nodes go by their names in tree files.
const (
	Action    = "Action"
	Condition = "Condition"
	// Marker is a condition that always succeeds. It shows that its place in the tree was reached.
	Marker = "Marker"
)

// Rung is the way in which a spy leaf is written.
type Rung int

// The rungs. A OneLine leaf has no state or hooks, and keeps its tree on one goroutine. A Typed one has none either.
const (
	Stateful Rung = iota
	Batched
	OneLine
	Typed
)

func (r Rung) hooked() bool { return r == Stateful || r == Batched }

// Node describes a tree. Each child of a Random must be a Sequence that begins with a Marker.
type Node struct {
	Type     string
	Children []*Node
	Label    string

	Leaf             string // a spy leaf's name
	Rung             Rung
	Success, Failure int
	Times            int
	Weights          []float64
	Duration         time.Duration
	Event            string  // what a WaitForEvent or an OnEvent listens for
	Tree             string  // a Subtree's name; its root is the only child
	Scores           []*Node // a Utility's: each is an action whose scripted result, as a number, is the score
	Margin           int
}

// String shows the tree on one line.
func (n *Node) String() string {
	if n.Leaf != "" {
		return fmt.Sprintf("%s/%d", n.Leaf, n.Rung)
	}
	var parts []string
	switch n.Type {
	case "Parallel":
		parts = append(parts, fmt.Sprintf("%d:%d", n.Success, n.Failure))
	case "Repeat", "Retry":
		parts = append(parts, fmt.Sprint(n.Times))
	case "Utility":
		parts = append(parts, fmt.Sprint(n.Margin, n.Scores))
	case "Random":
		parts = append(parts, fmt.Sprint(n.Weights))
	case "WaitForEvent", "OnEvent":
		parts = append(parts, n.Event)
	case "Wait", "Sleep", "Timeout", "Cooldown":
		parts = append(parts, n.Duration.String())
	}
	for _, child := range n.Children {
		parts = append(parts, child.String())
	}
	return strings.TrimPrefix(n.Label+":", ":") + n.Type + "(" + strings.Join(parts, ", ") + ")"
}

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
	composites = []string{"Sequence", "Selector", "MemSequence", "MemSelector", "Parallel", "Random", "Utility"}
	decorators = []string{"Invert", "ForceSuccess", "ForceFailure", "UntilSuccess", "UntilFailure", "Repeat", "Retry", "Timeout", "Cooldown", "Subtree"}
	waiters    = []string{"Wait", "Wait", "Wait", "WaitForEvent", "WaitForEvent", "OnEvent", "Sleep"}
	durations  = []time.Duration{0, time.Second / 60, 50 * time.Millisecond, 100 * time.Millisecond, 250 * time.Millisecond}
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
		n.Children = []*Node{g.node(depth - 1)}
		return n
	}
	if roll := g.IntN(10); roll < 2 || g.shape.Quiet && roll < 7 {
		return &Node{Type: pick(g.Rand, waiters), Duration: pick(g.Rand, durations), Event: pick(g.Rand, EventNames)}
	}
	return g.leaf(pick(g.Rand, []string{Action, Action, Condition}))
}

// decorator returns one that has no child yet.
func (g *generator) decorator() *Node {
	n := &Node{Type: pick(g.Rand, decorators), Times: g.IntN(4), Duration: pick(g.Rand, durations)}
	if n.Type == "Subtree" {
		g.trees++
		n.Tree = fmt.Sprint("subtree", g.trees)
	}
	return n
}

// branch makes a node fit to be the child of a Random.
func (g *generator) branch(n *Node) *Node {
	return &Node{Type: "Sequence", Children: []*Node{g.leaf(Marker), n}}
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
	n := &Node{Type: pick(g.Rand, composites)}
	count := 1 + g.IntN(4)
	if g.IntN(30) == 0 {
		count = 0
	}
	for range count {
		child := g.node(depth - 1)
		if n.Type == "Random" {
			child = g.branch(child)
		}
		n.Children = append(n.Children, child)
	}
	switch {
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

// Script gives a spy leaf's result. It must be a pure function.
type Script func(agent int, leaf *Node, frame int) bt.Status

// RandomScript returns a script in which actions often keep running and conditions mostly hold.
func RandomScript(seed uint64) Script {
	return func(agent int, leaf *Node, frame int) bt.Status {
		roll := draw(seed, leaf.Leaf, agent, frame) % 10
		if leaf.Type == Condition {
			return bt.SuccessIf(roll < 6)
		}
		if roll < 5 {
			return bt.Running
		}
		return bt.SuccessIf(roll < 8)
	}
}

func draw(seed uint64, name string, agent, frame int) uint64 {
	for _, letter := range name {
		seed = seed*131 + uint64(letter)
	}
	var source rand.PCG
	source.Seed(seed, uint64(agent)<<32|uint64(frame))
	source.Uint64()
	return source.Uint64()
}

func (s Script) result(agent int, leaf *Node, frame int) bt.Status {
	if leaf.Type == Marker {
		return bt.Success
	}
	return s(agent, leaf, frame)
}
