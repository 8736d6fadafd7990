package bt

import (
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/node"
)

// Invert turns its child's success into failure and its failure into success. Running passes through.
func Invert(child Node) Node { return node.Invert.With(none, child) }

// ForceSuccess succeeds when its child finishes, whatever the result. Running passes through.
func ForceSuccess(child Node) Node { return node.ForceSuccess.With(none, child) }

// ForceFailure fails when its child finishes, whatever the result. Running passes through.
func ForceFailure(child Node) Node { return node.ForceFailure.With(none, child) }

// UntilSuccess is running until its child succeeds, and then succeeds. It ticks the child once a tick.
func UntilSuccess(child Node) Node { return node.UntilSuccess.With(none, child) }

// UntilFailure is running until its child fails, and then fails. It ticks the child once a tick.
func UntilFailure(child Node) Node { return node.UntilFailure.With(none, child) }

// Repeat succeeds at its child's nth success, and fails if the child fails. It ticks the child once
// a tick and remembers the count. times is read on entry; 0 means for ever.
func Repeat[N Int](times N, child Node) Node {
	return node.Repeat.With(node.LoopParams{Times: paramOf[int](times)}, child)
}

// Retry fails at its child's nth failure, and succeeds if the child succeeds. It ticks the child once
// a tick and remembers the count. times is read on entry; 0 means for ever.
func Retry[N Int](times N, child Node) Node {
	return node.Retry.With(node.LoopParams{Times: paramOf[int](times)}, child)
}

// Timeout returns its child's result until duration has passed on the world's clock. Then it halts
// the child without ticking it, and fails. It reads duration on entry and remembers the deadline.
func Timeout[D Duration](duration D, child Node) Node {
	return node.Timeout.With(lasting(duration), child)
}

// Cooldown fails, without ticking its child, until duration after the child last succeeded; otherwise
// it returns the child's result. It reads duration on entry. It remembers the deadline through halts
// and restarts of the root, until the agent gets another tree.
func Cooldown[D Duration](duration D, child Node) Node {
	return node.Cooldown.With(lasting(duration), child)
}

// Limit fails, without ticking its child, once the child has succeeded so many times; until then it returns the
// child's result. It reads times on entry. It remembers the count as a [Cooldown] does its deadline.
func Limit[N Int](times N, child Node) Node {
	return node.Limit.With(node.LimitParams{Times: paramOf[int](times)}, child)
}

// When fails until the agent is ticked with the event. From that tick it runs its child to the end, and returns its result.
// The event again halts the child and starts it afresh in the same tick, as a second hit restarts a stun.
func When[S String](event S, child Node) Node {
	return node.When.With(node.EventParams{Event: paramOf[string](event)}, child)
}

// Token runs its child only while the agent holds one of the world's count tokens of a pool, and otherwise fails.
// Finishing, a halt or removal gives the token back, at the end of the frame. The agent that has waited longest gets the next,
// also if it asks only now and then. An agent holds at most one token of a pool, for all its nodes that name it.
// If agents that hold tokens wait for each other's for a second or so, the one that has waited least loses its own.
func Token[N Int](pool string, count N, child Node) Node {
	return node.Token.With(node.TokenParams{Pool: eval.Lit(pool), Count: paramOf[int](count)}, child)
}

// TokenPer is a [Token] whose pool has count tokens for each entity, such as for each target. E is ecs.Ref.
// It fails while the entity is absent.
func TokenPer[E any, N Int](pool string, count N, per Param[E], child Node) Node {
	return node.Token.With(node.TokenParams{Pool: eval.Lit(pool), Count: paramOf[int](count), Per: entityOf(per)}, child)
}
