package bt

import (
	"time"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/node"
)

// Wait is running until duration has passed on the world's clock, and then succeeds.
// It reads duration on entry and remembers the deadline. A duration of 0 succeeds at once.
// In a loop it starts again only in the next tick, so to do something at a steady rate, use a [Cooldown].
func Wait[D Duration](duration D) Node { return node.Wait.With(lasting(duration)) }

// Sleep is a [Wait] during which the agent is not ticked at all, so the conditions above it are not
// checked and actions beside it stand still. It succeeds once duration has passed, or sooner if the agent
// is signalled any event. A Timeout above it still ends it on time.
func Sleep[D Duration](duration D) Node { return node.Sleep.With(lasting(duration)) }

// WaitForEvent is running until the agent is ticked with the event, and then succeeds. An event lasts for
// one tick, so one that came while the agent was elsewhere in its tree is not kept.
func WaitForEvent[S String](event S) Node {
	return node.WaitForEvent.With(node.EventParams{Event: paramOf[string](event)})
}

// OnEvent succeeds in the tick that handles the event, and fails otherwise.
// In front of a MemSequence's other children, it lets an event interrupt lesser branches.
func OnEvent[S String](event S) Node {
	return node.OnEvent.With(node.EventParams{Event: paramOf[string](event)})
}

// Signal signals the agent itself an event, for its next tick, and succeeds.
func Signal[S String](event S) Node {
	return node.Signal.With(node.SignalParams{Event: paramOf[string](event)})
}

// SignalTo signals an entity an event at the end of the frame, and succeeds. It fails while the entity is absent.
// E is ecs.Ref, and the zero Param means the agent itself. The value, unless it is the zero Param, goes into
// the receiver's variables that name the event: see [Var.FromEvent].
func SignalTo[E, V any, S String](to Param[E], event S, value Param[V]) Node {
	return node.Signal.With(node.SignalParams{Event: paramOf[string](event), To: entityOf(to), Value: valueOf(value)})
}

// Check succeeds if that is true, and fails otherwise. It is how an [Expr] becomes a condition.
func Check[B Bool](that B) Node { return node.Check.With(node.CheckParams{That: paramOf[bool](that)}) }

// Succeed succeeds at once.
func Succeed() Node { return node.Succeed.With(none) }

// Fail fails at once.
func Fail() Node { return node.Fail.With(none) }

// SetVar sets a variable to a literal or to another variable, and succeeds.
func SetVar[T any](v Var[T], to Param[T]) Node {
	return node.SetVar.With(node.AssignParams{Var: varOf(v), Value: valueOf(to)})
}

// AddVar adds to a number, an integer or a duration, and succeeds. The last two stop at the ends of their range.
func AddVar[T float64 | int | time.Duration](v Var[T], amount Param[T]) Node {
	return node.AddVar.With(node.AssignParams{Var: varOf(v), Value: valueOf(amount)})
}

// CompareVar succeeds if a variable stands in a relation to a literal or to another variable. relation is
// "==" or "!=", or for numbers, integers, durations and strings also "<", "<=", ">" or ">=".
func CompareVar[T comparable](v Var[T], relation string, to Param[T]) Node {
	return node.CompareVar.With(node.CompareParams{Var: varOf(v), Op: relation, Value: valueOf(to)})
}

// Subtree runs another tree and returns its result. Each call has state of its own. The subtree's
// variables are private to the call, unless a setting from [Var.From] ties one to a variable of the caller;
// [Var.Is] gives one another starting value. Variables of the agent, its squad or the world are shared as ever.
func Subtree(tree *Tree, settings ...Setting) Node { return node.Call((*eval.Tree)(tree), settings...) }
