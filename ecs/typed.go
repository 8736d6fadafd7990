package ecs

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
)

// Test returns a condition that succeeds when a function of one of the agent's components is true:
//
//	hurt := ecs.Test("Hurt", Health, func(h *HealthData) bool { return h.HP < 30 })
//
// The function may take the [*Agent] first, for its time, its target, its variables or to send commands;
// uses declares the variables that it names. It is a batch leaf underneath and may run on any worker, so it must
// change nothing but its own agent: reach others with [Agent.Defer] or a [Command]. A nil function fails.
func Test[A any, F func(*A) bool | func(*Agent, *A) bool](name string, a *donburi.ComponentType[A], test F, uses ...bt.Variable) bt.Node {
	return typedCondition(name, uses, over1[bool](a, test))
}

// Test2 is [Test] over two components.
func Test2[A, B any, F func(*A, *B) bool | func(*Agent, *A, *B) bool](
	name string, a *donburi.ComponentType[A], b *donburi.ComponentType[B], test F, uses ...bt.Variable,
) bt.Node {
	return typedCondition(name, uses, over2[bool](a, b, test))
}

// Test3 is [Test] over three components.
func Test3[A, B, C any, F func(*A, *B, *C) bool | func(*Agent, *A, *B, *C) bool](
	name string, a *donburi.ComponentType[A], b *donburi.ComponentType[B], c *donburi.ComponentType[C], test F, uses ...bt.Variable,
) bt.Node {
	return typedCondition(name, uses, over3[bool](a, b, c, test))
}

// Do returns an action that calls a function of one of the agent's components each time it is reached. The rest is as for [Test].
func Do[A any, F func(*A) bt.Status | func(*Agent, *A) bt.Status](name string, a *donburi.ComponentType[A], do F, uses ...bt.Variable) bt.Node {
	return typedAction(name, uses, over1[bt.Status](a, do))
}

// Do2 is [Do] over two components.
func Do2[A, B any, F func(*A, *B) bt.Status | func(*Agent, *A, *B) bt.Status](
	name string, a *donburi.ComponentType[A], b *donburi.ComponentType[B], do F, uses ...bt.Variable,
) bt.Node {
	return typedAction(name, uses, over2[bt.Status](a, b, do))
}

// Do3 is [Do] over three components.
func Do3[A, B, C any, F func(*A, *B, *C) bt.Status | func(*Agent, *A, *B, *C) bt.Status](
	name string, a *donburi.ComponentType[A], b *donburi.ComponentType[B], c *donburi.ComponentType[C], do F, uses ...bt.Variable,
) bt.Node {
	return typedAction(name, uses, over3[bt.Status](a, b, c, do))
}

// Rate returns a scoring function of one of the agent's components, for [bt.Scored]. The rest is as for [Test].
func Rate[A any, F func(*A) float64 | func(*Agent, *A) float64](name string, a *donburi.ComponentType[A], rate F, uses ...bt.Variable) bt.Scorer {
	return typedScorer(name, uses, over1[float64](a, rate))
}

// Rate2 is [Rate] over two components.
func Rate2[A, B any, F func(*A, *B) float64 | func(*Agent, *A, *B) float64](
	name string, a *donburi.ComponentType[A], b *donburi.ComponentType[B], rate F, uses ...bt.Variable,
) bt.Scorer {
	return typedScorer(name, uses, over2[float64](a, b, rate))
}

// Rate3 is [Rate] over three components.
func Rate3[A, B, C any, F func(*A, *B, *C) float64 | func(*Agent, *A, *B, *C) float64](
	name string, a *donburi.ComponentType[A], b *donburi.ComponentType[B], c *donburi.ComponentType[C], rate F, uses ...bt.Variable,
) bt.Scorer {
	return typedScorer(name, uses, over3[float64](a, b, c, rate))
}
