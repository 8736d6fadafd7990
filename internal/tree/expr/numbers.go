package expr

import (
	"math"
	"reflect"

	"github.com/thicket/thicket/internal/base/simd"
)

// coding converts between float64 and one kind of Go number.
type coding struct {
	load  func(from *simd.Pointers, offset uintptr, rows []uint8, out *[window]float64)
	store func(to *simd.Pointers, offset uintptr, rows []uint8, numbers *[window]float64)
}

var codings = [reflect.UnsafePointer + 1]coding{
	reflect.Int: wholes[int](), reflect.Int8: wholes[int8](), reflect.Int16: wholes[int16](), reflect.Int32: wholes[int32](), reflect.Int64: wholes[int64](),
	reflect.Uint: wholes[uint](), reflect.Uint8: wholes[uint8](), reflect.Uint16: wholes[uint16](), reflect.Uint32: wholes[uint32](), reflect.Uint64: wholes[uint64](),
	reflect.Float32: {load[float32], storeFloats[float32]}, reflect.Float64: {load[float64], storeFloats[float64]},
}

type integer interface {
	int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64
}

func load[T integer | float32 | float64](from *simd.Pointers, offset uintptr, rows []uint8, out *[window]float64) {
	for _, row := range rows {
		out[row] = float64(*simd.At[T](from[row], offset))
	}
}

func storeFloats[T float32 | float64](to *simd.Pointers, offset uintptr, rows []uint8, numbers *[window]float64) {
	for _, row := range rows {
		*simd.At[T](to[row], offset) = T(canonical(numbers[row]))
	}
}

// canonical gives every NaN the same bits, which processors do not.
func canonical(n float64) float64 {
	if math.IsNaN(n) {
		return math.NaN()
	}
	return n
}

func wholes[T integer]() coding {
	return coding{load[T], func(to *simd.Pointers, offset uintptr, rows []uint8, numbers *[window]float64) {
		for _, row := range rows {
			*simd.At[T](to[row], offset) = Whole[T](numbers[row])
		}
	}}
}

// Whole truncates a number, and stops at the ends of T's range, where Go leaves the result to the processor. NaN is 0.
func Whole[T integer](n float64) T {
	low, high := T(0), ^T(0)
	if high < 0 {
		low = T(1) << (reflect.TypeFor[T]().Bits() - 1)
		high = ^low
	}
	switch {
	case n >= float64(high):
		return high
	case n > float64(low):
		return T(n)
	case math.IsNaN(n):
		return 0
	}
	return low
}
