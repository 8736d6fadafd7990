package bt

import "github.com/thicket/thicket/internal/tree/eval"

// Node is a piece of a tree that has not been compiled yet. Nodes are immutable:
// one value may appear many times, in many trees, and each appearance gets state of its own.
type Node = eval.Node

// Named returns node with a label for people. It shows in tree files, paths and the debugger.
func Named(name string, node Node) Node { return eval.Named(name, node) }

// Status is the result of ticking a node. The zero Status is invalid.
type Status = eval.Status

// The three results.
const (
	Success = eval.Success
	Failure = eval.Failure
	Running = eval.Running
)

// SuccessIf returns Success if ok and Failure otherwise. It compiles to no branch.
func SuccessIf(ok bool) Status { return eval.SuccessIf(ok) }

// Leaf is a type of condition or action. Used as a [Node] itself, it has all its params omitted.
type Leaf[P any] eval.Leaf[P]

// With returns a node of this type with the given params.
func (l Leaf[P]) With(params P) Node { return eval.Leaf[P](l).With(params) }

// Scorer is a scoring function, with its params, for a child of [Utility].
type Scorer = eval.Scorer

// Branch is a game's own type of composite or decorator.
type Branch[P any] eval.Branch[P]

// With returns a node of this type.
func (b Branch[P]) With(params P, children ...Node) Node {
	return eval.Branch[P](b).With(params, children...)
}

// Turn is what a game's composite or decorator is told each time that it is asked for an agent's next [Decision].
type Turn struct {
	// Children is how many the node has.
	Children int
	// Child is the one that has just been ticked, and Result is what it returned. At the start of a tick they are -1 and 0.
	Child  int
	Result Status
	// Running is the first child that is running, or -1. At the start of a tick it is the one to resume at.
	Running int
}

// Decision is what a game's composite or decorator does next: see [TickChild] and [Return]. The zero Decision is invalid.
type Decision = eval.Decision

// TickChild ticks a child, counted from 0, and then asks for another step. Each child can be ticked once a tick.
func TickChild(index int) Decision { return eval.TickChild(index) }

// Return ends the node's tick with a result. Success and Failure halt all its children. Running halts those
// that were not ticked in this tick, unless none was: then they are only paused.
func Return(result Status) Decision { return eval.Return(result) }
