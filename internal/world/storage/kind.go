package storage

import (
	"reflect"
	"unsafe"
)

// Kind makes and copies values of a type that is known only at run time.
type Kind struct {
	Size  uintptr
	typ   reflect.Type
	plain bool // it holds no pointer, so the collector need not hear of a copy
}

// KindOf returns the Kind of a type.
func KindOf(typ reflect.Type) Kind { return Kind{typ.Size(), typ, isPlain(typ)} }

func isPlain(typ reflect.Type) bool {
	switch kind := typ.Kind(); kind {
	case reflect.Array:
		return isPlain(typ.Elem())
	case reflect.Struct:
		for i := range typ.NumField() {
			if !isPlain(typ.Field(i).Type) {
				return false
			}
		}
		return true
	default:
		return kind >= reflect.Bool && kind <= reflect.Complex128
	}
}

// Array returns the first of count new zero values.
func (k Kind) Array(count int) Pointer {
	return reflect.MakeSlice(reflect.SliceOf(k.typ), count, count).UnsafePointer()
}

// Element returns one value of an array.
func (k Kind) Element(array Pointer, index int) Pointer {
	return unsafe.Add(array, uintptr(index)*k.Size)
}

// Copy copies one value.
func (k Kind) Copy(to, from Pointer) {
	if k.plain {
		copy(bytesAt(to, int(k.Size)), bytesAt(from, int(k.Size)))
	} else {
		reflect.NewAt(k.typ, to).Elem().Set(reflect.NewAt(k.typ, from).Elem())
	}
}
