package bt

import (
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/node"
)

// Sequence ticks its children from the first, on every tick, until one does not succeed, and returns
// that result. Any other child still running is halted. It remembers nothing, so earlier conditions
// keep guarding a running action. Without children it fails.
func Sequence(children ...Node) Node { return node.Sequence.With(none, children...) }

// Selector ticks its children from the first, on every tick, until one does not fail, and returns
// that result. Any other child still running is halted. It remembers nothing, so an earlier child
// takes over as soon as it can. Without children it fails.
func Selector(children ...Node) Node { return node.Selector.With(none, children...) }

// MemSequence is a [Sequence] that resumes at its running child. Use it for steps that follow one another.
func MemSequence(children ...Node) Node { return node.MemSequence.With(none, children...) }

// MemSelector is a [Selector] that resumes at its running child.
func MemSelector(children ...Node) Node { return node.MemSelector.With(none, children...) }

// Parallel ticks its unfinished children from left to right, and remembers those that finished.
// After each child, it succeeds if enough have succeeded, and fails if enough have failed or success
// is out of reach; either halts the rest. A threshold below 0 or above the number of children is refused.
func Parallel(thresholds Thresholds, children ...Node) Node {
	return node.Parallel.With(node.Thresholds(thresholds), children...)
}

// If ticks condition on every tick. It returns the result of then if that succeeded, and of otherwise if it failed;
// without an otherwise it fails. It is running while condition is. Whichever other child was running is halted.
func If(condition, then Node, otherwise ...Node) Node {
	return node.If.With(none, append([]Node{condition, then}, otherwise...)...)
}

// Random draws one of its children on entry, each as likely as the others, keeps it while it runs,
// and returns its result. Each agent draws from its own stream.
func Random(children ...Node) Node { return node.Random.With(node.RandomParams{}, children...) }

// WeightedRandom is [Random] with a weight for each child; in files the two are one type.
// Literal weights may not be negative or all zero. Variables are read on entry: one that is
// not a positive finite number counts as 0, and if that leaves nothing to draw, the node fails.
func WeightedRandom[N Number](weights []N, children ...Node) Node {
	var p node.RandomParams
	for _, weight := range weights {
		p.Weights = append(p.Weights, paramOf[float64](weight))
	}
	return node.Random.With(p, children...)
}

// Utility reads a score for each choice on every tick, runs the best, and returns its result. Ties go left.
// It keeps a running child until another's score exceeds that child's by more than margin, and then
// halts it. A NaN score is lower than any other, and a choice whose score reads an absent entity is left out.
// Without choices it fails.
func Utility[N Number](margin N, choices ...Choice) Node {
	p := node.UtilityParams{Margin: paramOf[float64](margin)}
	children := make([]Node, len(choices))
	for i, choice := range choices {
		p.Scores, children[i] = append(p.Scores, choice.score), choice.child
	}
	return node.Utility.With(p, children...)
}

// Scored pairs a child with its score: a constant, a variable, an expression or a scoring function.
func Scored[S Number | Scorer](by S, child Node) Choice {
	if scorer, ok := any(by).(Scorer); ok {
		return Choice{eval.ScoreBy(scorer), child}
	}
	return Choice{eval.ScoreOf(paramOf[float64](by)), child}
}

// States is a state machine. Its children are the states, known by the labels that [Named] gives them,
// and it starts in the first, also after a halt. In each tick:
//
//  1. The first transition without On whose From, Event and When all hold is taken, and the old state is halted.
//     One that leads to the present state is passed over, unless it has an Event: then the state restarts.
//  2. The state is ticked.
//  3. If it finished, the first transition whose On, From and When hold names the state for the next tick,
//     and States is running. With none, States returns the state's result.
func States(transitions []Transition, states ...Node) Node {
	var p node.StatesParams
	for _, t := range transitions {
		p.Transitions = append(p.Transitions, node.Transition{From: t.From, To: t.To, Event: t.Event, When: eval.Param[bool](t.When), On: t.On})
	}
	return node.States.With(p, states...)
}

// Choice is a child of a [Utility], with its score.
type Choice struct {
	score eval.ScoreParam
	child Node
}

// Transition is a way from one of the children of [States] to another. What is omitted always holds.
// A When that reads an absent entity does not.
type Transition struct {
	// From is the state that it leaves, and To the one that it leads to.
	From, To string
	// Event is one that the agent must just have been signalled.
	Event string
	When  Param[bool]
	// On says how the state must have finished: "success", "failure" or "done".
	On string
}

// Thresholds says when a [Parallel] ends. The zero value needs every child to succeed.
type Thresholds struct {
	// Success is how many children must succeed; 0 means all. Failure is how many failures make it fail; 0 means 1.
	Success, Failure int
}

// Fallback returns a [Random] or a [Utility] that, when a child fails, tries the next draw or the runner-up in the
// same tick. It fails when all have. A Random does not draw again a child that has failed since it started. A Utility tries
// better children first on every tick, as a Selector does, and halts its running child only when one of them does not fail.
// Fallback panics for any other.
func Fallback(chooser Node) Node { return node.Fallback(chooser) }
