package plain

import (
	"fmt"
	"reflect"
	"sync"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/world"
)

// Kind is one of the game's struct types. Make each once, as a package variable. Any number of AIs may share it.
type Kind[T any] struct {
	component *donburi.ComponentType[T] // whose values are the game's own structs
	positions ecs.PositionSource
}

// NewKind describes a type by where it keeps the middle of its body. name is what expressions call it, as in Monster.HP.
func NewKind[T any, N ecs.Coordinate](name string, position func(*T) (x, y *N)) *Kind[T] {
	c := newComponent[T](name)
	return &Kind[T]{c, ecs.PositionAt(c, position)}
}

// NewKindAt is [NewKind] for a type whose middle has to be worked out, as when X and Y are a sprite's corner.
// set may be nil if Thicket never moves such an object.
func NewKindAt[T any](name string, get func(*T) components.Vec2, set func(*T, components.Vec2)) *Kind[T] {
	c := newComponent[T](name)
	return &Kind[T]{c, ecs.PositionIn(c, get, set)}
}

// componentIDs guards the counter from which donburi numbers its components.
var componentIDs sync.Mutex

func newComponent[T any](name string) *donburi.ComponentType[T] {
	componentIDs.Lock()
	defer componentIDs.Unlock()
	return ecs.Pin(donburi.NewComponentType[T]().SetName(name))
}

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
func (k *Kind[T]) Of(a *ecs.Agent) *T {
	object := AIOf(a).Object(a.Entity())
	own, ok := object.(*T)
	if !ok {
		panic(fmt.Sprintf("plain: the leaf needs a %v, but the agent is a %T", reflect.TypeFor[*T](), object))
	}
	return own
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
	object, _ := k.objectOf(AIOf(a), e).(*T)
	return object
}

// kind is a Kind of any type.
type kind interface {
	// objectOf returns nil unless a live entity is of the kind.
	objectOf(ai *AI, e donburi.Entity) any
	describes(value any) bool
}

func (k *Kind[T]) describes(value any) bool {
	_, ok := value.(*T)
	return ok
}

func (k *Kind[T]) objectOf(ai *AI, e donburi.Entity) any {
	if object := world.Find(ai.engine.State(), e, k.component); object != nil {
		return object
	}
	return nil
}
