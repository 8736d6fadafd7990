package expr

import (
	"errors"
	"reflect"

	"github.com/thicket/thicket/internal/base/simd"
)

// ErrFraction is the cause of an error about a number that was assigned all the same.
var ErrFraction = errors.New("its fraction was dropped; round it first, or make the variable a number")

// Assign converts between two types of number, of entity or of point, as storing an expression's result would.
// It reports whether it could.
func Assign(to, from reflect.Value) bool {
	kind := KindOf(to.Type())
	switch {
	case kind != KindOf(from.Type()):
		return false
	case kind == Number:
		assignNumber(to, from)
	case kind == Point:
		assignNumber(to.Field(0), from.Field(0))
		assignNumber(to.Field(1), from.Field(1))
	case kind == Entity && to.Kind() == reflect.Struct && from.CanUint():
		*simd.At[Ref](to.Addr().UnsafePointer(), 0) = Ref{Entity: ID(from.Uint())}
	case kind == Entity && to.CanUint() && from.Kind() == reflect.Struct && from.Field(0).IsZero():
		to.SetUint(from.Field(1).Uint())
	default:
		return false
	}
	return true
}

func assignNumber(to, from reflect.Value) {
	var n float64
	switch {
	case from.Type() == durationType:
		n = float64(from.Int()) / second
	case from.CanInt():
		n = float64(from.Int())
	case from.CanUint():
		n = float64(from.Uint())
	default:
		n = from.Float()
	}
	if to.Type() == durationType {
		to.SetInt(nanoseconds(n))
		return
	}
	cells, numbers := simd.Pointers{to.Addr().UnsafePointer()}, [window]float64{n}
	codings[to.Kind()].store(&cells, 0, []uint8{0}, &numbers)
}
