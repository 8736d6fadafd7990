package expr

import (
	"encoding"
	"reflect"
	"time"
)

// Kind is a type of value, as an expression sees it.
type Kind uint8

// The kinds. Any is none in particular.
const (
	Any Kind = iota
	Number
	Bool
	String
	Entity
	Point
)

// String is for messages.
func (k Kind) String() string {
	return [...]string{"anything", "a number", "true or false", "a string", "an entity", "a point"}[k]
}

// ID is an entity. 0 is none.
type ID uint64

// Ref has the layout of ecs.Ref, and stands in for it in a program that does not link package ecs.
type Ref struct {
	Name   string
	Entity ID
}

// MarshalText returns the name.
func (r Ref) MarshalText() ([]byte, error) { return []byte(r.Name), nil }

// UnmarshalText takes a name.
func (r *Ref) UnmarshalText(name []byte) error {
	*r = Ref{Name: string(name)}
	return nil
}

type vec = struct{ X, Y float64 }

var (
	refType, idType = reflect.TypeFor[Ref](), reflect.TypeFor[ID]()
	durationType    = reflect.TypeFor[time.Duration]()
)

// Register names the host's types that have the layouts of Ref and ID. It is for package ecs's initialisation.
func Register(ref, id reflect.Type) { refType, idType = ref, id }

// RefType returns the host's type of reference.
func RefType() reflect.Type { return refType }

// RefOf returns a value of the host's type of reference as a Ref.
func RefOf(v reflect.Value) Ref { return Ref{v.Field(0).String(), ID(v.Field(1).Uint())} }

// KindOf returns Any for a type that expressions cannot use.
func KindOf(t reflect.Type) Kind {
	switch k := t.Kind(); {
	case t == refType || t == idType || t == reflect.TypeFor[Ref]() || t == reflect.TypeFor[ID]():
		return Entity
	case k == reflect.String || isEnum(t):
		return String
	case k == reflect.Bool:
		return Bool
	case codings[k].load != nil:
		return Number
	case k == reflect.Struct && t.NumField() == 2 && isAxis(t.Field(0), "X") && isAxis(t.Field(1), "Y"):
		return Point
	}
	return Any
}

// IsWhole reports whether a type is a number that cannot hold a fraction. A duration can, since it is read in seconds.
func IsWhole(t reflect.Type) bool {
	return KindOf(t) == Number && t != durationType && !reflect.Zero(t).CanFloat()
}

func isAxis(f reflect.StructField, name string) bool {
	return f.Name == name && (f.Type.Kind() == reflect.Float64 || f.Type.Kind() == reflect.Float32)
}

type textual interface {
	encoding.TextMarshaler
	encoding.TextUnmarshaler
}

// isEnum is true of whole numbers that files know by names, as expressions then do.
func isEnum(t reflect.Type) bool {
	return t.Kind() >= reflect.Int && t.Kind() <= reflect.Uint64 && reflect.PointerTo(t).Implements(reflect.TypeFor[textual]())
}
