// Package treetest supports tests of the evaluator. [Generate] describes a random tree, a [Spy] builds it with
// leaves that record what happens to them, and a [Reference] says what should have happened.
// A [Chaos] plays whole worlds of them, with saves, panics and edits.
//
// A new node type needs a case in Generate, in Spy.Build and in the reference's rule;
// and in revision.carry, if it has memory.
package treetest

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// The types of spy leaf. Other nodes go by their names in tree files.
const (
	Action    = "Action"
	Condition = "Condition"
	// Marker is a condition that always succeeds. It shows that its place in the tree was reached.
	Marker = "Marker"
)

// The spy's own branches: a Selector, and a Retry of two tries, written as a game would.
const (
	OwnSelector = "OwnSelector"
	OwnRetry    = "OwnRetry"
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

// Node describes a tree. Each child of a Random, a States or a Token must be a Sequence that begins with a Marker.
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
	Fallback         bool
	Gate             Gate // of a Check
	Transitions      []Transition
}

// Transition is a way between two children of a States. From may be nil.
type Transition struct {
	From, To  *Node
	Event, On string
	When      Gate
}

// Gate is an expression that holds in one of so many frames. 0 is none.
type Gate int

func (g Gate) holds(agent, frame int) bool { return g == 0 || (agent+frame)%int(g) == 0 }

// marked reports whether a node's children begin with Markers.
func (n *Node) marked() bool { return n.Type == "Random" || n.Type == "States" || n.Type == "Token" }

// TokenCount is how many tokens each pool has. A Token's Event names its pool.
const TokenCount = 3

// String shows the tree on one line.
func (n *Node) String() string {
	if n.Leaf != "" {
		return fmt.Sprintf("%s/%d", n.Leaf, n.Rung)
	}
	var parts []string
	switch n.Type {
	case "Parallel":
		parts = append(parts, fmt.Sprintf("%d:%d", n.Success, n.Failure))
	case "Check":
		parts = append(parts, fmt.Sprint(n.Gate))
	case "States":
		for _, t := range n.Transitions {
			parts = append(parts, fmt.Sprintf("%d>%d:%s:%s:%d", slices.Index(n.Children, t.From), slices.Index(n.Children, t.To), t.Event, t.On, t.When))
		}
	case "Repeat", "Retry", "Limit":
		parts = append(parts, fmt.Sprint(n.Times))
	case "Utility":
		parts = append(parts, fmt.Sprint(n.Margin, n.Scores, n.Fallback))
	case "Random":
		parts = append(parts, fmt.Sprint(n.Weights, n.Fallback))
	case "WaitForEvent", "OnEvent", "When", "Token":
		parts = append(parts, n.Event)
	case "Wait", "Sleep", "Timeout", "Cooldown":
		parts = append(parts, n.Duration.String())
	}
	for _, child := range n.Children {
		parts = append(parts, child.String())
	}
	return strings.TrimPrefix(n.Label+":", ":") + n.Type + "(" + strings.Join(parts, ", ") + ")"
}
