package plain

import (
	"fmt"
	"reflect"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

// Fields lets expressions in tree files read the type's exported fields, also through pointers. List it in the catalog.
func (k *Kind[T]) Fields() bt.Component { return ecs.Fields(k.component.Name(), k.component) }

// Test returns a condition that succeeds when a function of the object is true. It is as [ecs.Test].
func (k *Kind[T]) Test(name string, test func(*T) bool) bt.Node {
	return ecs.Test(name, k.component, test)
}

// Do returns an action that calls a function of the object each time it is reached. It is as [ecs.Do].
func (k *Kind[T]) Do(name string, do func(*T) bt.Status) bt.Node {
	return ecs.Do(name, k.component, do)
}

// Rate returns a scoring function of the object, for [bt.Scored]. It is as [ecs.Rate].
func (k *Kind[T]) Rate(name string, rate func(*T) float64) bt.Scorer {
	return ecs.Rate(name, k.component, rate)
}

// Condition is [Kind.Test] for a function that needs the agent too, for its time, its target or its variables.
// uses declares the variables that it names.
func (k *Kind[T]) Condition(name string, test func(*ecs.Agent, *T) bool, uses ...bt.Variable) bt.Node {
	return ecs.Test(name, k.component, test, uses...)
}

// Action is [Kind.Do] for a function that needs the agent too.
func (k *Kind[T]) Action(name string, do func(*ecs.Agent, *T) bt.Status, uses ...bt.Variable) bt.Node {
	return ecs.Do(name, k.component, do, uses...)
}

// Of returns an agent's object, for leaves that are made with [ecs.Define] and the like. It also works in the Halt and Exit hooks
// of an object that has been removed. It panics if the object is of another kind.
func (k *Kind[T]) Of(a *ecs.Agent) *T { return Of[*T](a) }

// Of is [Kind.Of] for any type that the object has, such as an interface of the game's.
func Of[I any](a *ecs.Agent) I {
	ai := AIOf(a)
	object := ai.Object(a.Entity())
	own, ok := as[I](ai, object)
	if !ok {
		panic(fmt.Sprintf("plain: the leaf needs a %v, but the agent is a %T", reflect.TypeFor[I](), object))
	}
	return own
}

// Test is [Kind.Test] for objects of all kinds that have an interface.
func Test[I any](name string, test func(I) bool) bt.Node {
	return ecs.Condition(name, func(a *ecs.Agent) bool { return test(Of[I](a)) })
}

// Do is [Kind.Do] for objects of all kinds that have an interface.
func Do[I any](name string, do func(I) bt.Status) bt.Node {
	return ecs.Action(name, func(a *ecs.Agent) bt.Status { return do(Of[I](a)) })
}

// In returns the objects of a batch leaf's agents.
func (k *Kind[T]) In(b *ecs.Batch) ecs.Column[T] { return ecs.Need(b, k.component) }

// Needs is for the field of that name in an [ecs.Leaf], so that a reload refuses the leaf for objects of other kinds.
func (k *Kind[T]) Needs() []donburi.IComponentType { return []donburi.IComponentType{k.component} }

// Target returns what an agent senses, or nil if that is nothing or is of another kind.
func (k *Kind[T]) Target(a *ecs.Agent) *T {
	target, _ := a.Target()
	return k.Find(a, ecs.Ref{Entity: target.Entity})
}

// Find returns the object that a param or a variable refers to, or nil if that is none or is of another kind.
func (k *Kind[T]) Find(a *ecs.Agent, ref ecs.Ref) *T {
	e, _ := a.World().Resolve(ref)
	object, _ := k.objectOf(AIOf(a).engine.State(), e).(*T)
	return object
}
