package ecs

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/tree/eval"
)

// Test returns a condition that succeeds when a function of one of the agent's components is true:
//
//	hurt := ecs.Test("Hurt", Health, func(h *HealthData) bool { return h.HP < 30 })
//
// The function may take the [*Agent] first, for its time, its target, its variables or to send commands;
// uses declares the variables that it names. A nil function fails.
//
// It runs on the world's goroutine, so it may touch the game's own data. If the game sets [Options.Workers] or marks the leaf
// as [Concurrent], it may run on any worker, and must reach anything but its own agent with [Agent.Defer] or a [Command].
func Test[A any, F func(*A) bool | func(*Agent, *A) bool](name string, a *donburi.ComponentType[A], test F, uses ...bt.Variable) bt.Node {
	return typedCondition(name, uses, over1(a, test, false))
}

// Test2 is [Test] over two components.
func Test2[A, B any, F func(*A, *B) bool | func(*Agent, *A, *B) bool](
	name string, a *donburi.ComponentType[A], b *donburi.ComponentType[B], test F, uses ...bt.Variable,
) bt.Node {
	return typedCondition(name, uses, over2(a, b, test, false))
}

// Test3 is [Test] over three components.
func Test3[A, B, C any, F func(*A, *B, *C) bool | func(*Agent, *A, *B, *C) bool](
	name string, a *donburi.ComponentType[A], b *donburi.ComponentType[B], c *donburi.ComponentType[C], test F, uses ...bt.Variable,
) bt.Node {
	return typedCondition(name, uses, over3(a, b, c, test, false))
}

// Do returns an action that calls a function of one of the agent's components each time it is reached. The rest is as for [Test].
func Do[A any, F func(*A) bt.Status | func(*Agent, *A) bt.Status](name string, a *donburi.ComponentType[A], do F, uses ...bt.Variable) bt.Node {
	return typedAction(name, uses, over1(a, do, bt.Failure))
}

// Do2 is [Do] over two components.
func Do2[A, B any, F func(*A, *B) bt.Status | func(*Agent, *A, *B) bt.Status](
	name string, a *donburi.ComponentType[A], b *donburi.ComponentType[B], do F, uses ...bt.Variable,
) bt.Node {
	return typedAction(name, uses, over2(a, b, do, bt.Failure))
}

// Do3 is [Do] over three components.
func Do3[A, B, C any, F func(*A, *B, *C) bt.Status | func(*Agent, *A, *B, *C) bt.Status](
	name string, a *donburi.ComponentType[A], b *donburi.ComponentType[B], c *donburi.ComponentType[C], do F, uses ...bt.Variable,
) bt.Node {
	return typedAction(name, uses, over3(a, b, c, do, bt.Failure))
}

// Rate returns a scoring function of one of the agent's components, for [bt.Scored]. The rest is as for [Test].
func Rate[A any, F func(*A) float64 | func(*Agent, *A) float64](name string, a *donburi.ComponentType[A], rate F, uses ...bt.Variable) bt.Scorer {
	return typedScorer(name, uses, over1(a, rate, 0.0))
}

// Rate2 is [Rate] over two components.
func Rate2[A, B any, F func(*A, *B) float64 | func(*Agent, *A, *B) float64](
	name string, a *donburi.ComponentType[A], b *donburi.ComponentType[B], rate F, uses ...bt.Variable,
) bt.Scorer {
	return typedScorer(name, uses, over2(a, b, rate, 0.0))
}

// Rate3 is [Rate] over three components.
func Rate3[A, B, C any, F func(*A, *B, *C) float64 | func(*Agent, *A, *B, *C) float64](
	name string, a *donburi.ComponentType[A], b *donburi.ComponentType[B], c *donburi.ComponentType[C], rate F, uses ...bt.Variable,
) bt.Scorer {
	return typedScorer(name, uses, over3(a, b, c, rate, 0.0))
}

// Concurrent marks a one-line leaf or score as safe to call for several agents at once. It changes only its own agent,
// so its tree may use all cores in a world that has not set [Options.Workers].
func Concurrent[D bt.Definition](leaf D) D { return eval.Concurrent(leaf).(D) }
