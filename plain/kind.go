package plain

import (
	"fmt"
	"iter"
	"reflect"
	"sync"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/world"
)

// Kind is one of the game's struct types. Make each once, as a package variable. Any number of AIs may share it.
type Kind[T any] struct {
	component *donburi.ComponentType[T] // whose values are the game's own structs
	traits
}

// traits is what an AI needs of a Kind of any type.
type traits struct {
	component donburi.IComponentType
	positions ecs.PositionSource
	fixed     bool // Thicket cannot move it
	// objectOf returns nil unless a live entity has the component, and attach gives it an object as that.
	objectOf  func(w *world.World, e donburi.Entity) any
	attach    func(entry *donburi.Entry, object any)
	describes func(value any) bool
	// base is the kind that this one extends, or nil. part leads to an object's part of that kind.
	base *traits
	part func(object any) any
}

// NewKind describes a type by where it keeps the middle of its body. name is what expressions call it, as in Monster.HP.
func NewKind[T any, N ecs.Coordinate](name string, position func(*T) (x, y *N)) *Kind[T] {
	k := newKind[T](name)
	k.positions = ecs.PositionAt(k.component, position)
	return k
}

// NewKindAt is [NewKind] for a type whose middle has to be worked out, as when X and Y are a sprite's corner.
// If set is nil, Thicket never moves such an object.
func NewKindAt[T any](name string, get func(*T) components.Vec2, set func(*T, components.Vec2)) *Kind[T] {
	k := newKind[T](name)
	k.positions, k.fixed = ecs.PositionIn(k.component, get, set), set == nil
	return k
}

// Extend describes a type that has a part of another kind, as when a Grunt and a Turret both embed a Body. Its position is that part's.
// The leaves and fields of both kinds work for it, so one tree can serve several types, and either pointer stands for the object.
func Extend[T, Base any](base *Kind[Base], name string, part func(*T) *Base) *Kind[T] {
	k := newKind[T](name)
	k.positions, k.fixed, k.base = base.positions, base.fixed, &base.traits
	k.part = func(object any) any { return part(object.(*T)) }
	return k
}

// componentIDs guards the counter from which donburi numbers its components.
var componentIDs sync.Mutex

func newKind[T any](name string) *Kind[T] {
	if t := reflect.TypeFor[T](); t.Kind() != reflect.Struct {
		panic(fmt.Sprintf("plain: a kind is a struct type, and %v is not; make one for each of your types, and see Extend and Test for what they share", t))
	}
	componentIDs.Lock()
	defer componentIDs.Unlock()
	c := ecs.Pin(donburi.NewComponentType[T]().SetName(name))
	return &Kind[T]{c, traits{
		component: c,
		attach:    func(entry *donburi.Entry, object any) { c.Set(entry, object.(*T)) },
		describes: func(value any) bool { _, ok := value.(*T); return ok },
		objectOf: func(w *world.World, e donburi.Entity) any {
			if object := world.Find(w, e, c); object != nil {
				return object
			}
			return nil
		},
	}}
}

// parts yields an object with its kind, and then its part of each kind that this extends.
func (k *traits) parts(object any) iter.Seq2[*traits, any] {
	return func(yield func(*traits, any) bool) {
		for yield(k, object) && k.base != nil {
			k, object = k.base, k.part(object)
		}
	}
}
