// Package storage reads donburi's component tables directly. It holds all of Thicket's use of unsafe.
// Everything here only reads, so any number of goroutines may call it while nothing changes the world's shape.
package storage

import (
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"
)

// Pointer points to a component of some type.
type Pointer = unsafe.Pointer

// Window is how many pointers [Typed] views at once.
const Window = 256

// direct says that a donburi table is still nothing but a slice of pointers for each archetype, which can
// then be used in place. If a later donburi differs, columns are copied through its public accessor.
var direct = func() bool {
	method, _ := reflect.TypeOf(donburi.StorageAccessor{}.Components).MethodByName("Storage")
	table := method.Type.Out(0).Elem()
	return table.NumField() == 1 && table.Field(0).Type == reflect.TypeFor[[][]unsafe.Pointer]()
}()

// Has reports whether an archetype has a component.
func Has(tables *donburi.StorageAccessor, archetype int, c donburi.IComponentType) bool {
	return tables.Archetypes[archetype].Layout().HasComponent(c)
}

// Pointers returns a component for each row of an archetype, or nil if the archetype lacks it.
// The result is valid until an entity is created, removed or reshaped.
func Pointers(tables *donburi.StorageAccessor, archetype int, c donburi.IComponentType) []Pointer {
	// Asking first also matters to workers: donburi allocates a table on its first use.
	if !Has(tables, archetype, c) {
		return nil
	}
	table, rows := tables.Components.Storage(c), tables.Archetypes[archetype].Count()
	if direct && rows > 0 {
		return (*(*[][]Pointer)(unsafe.Pointer(table)))[archetype]
	}
	return copyColumn(table.Component, archetype, rows)
}

// copyColumn is generic only to name donburi's internal index types.
func copyColumn[A, R ~int](at func(A, R) Pointer, archetype, rows int) []Pointer {
	column := make([]Pointer, rows)
	for row := range column {
		column[row] = at(A(archetype), R(row))
	}
	return column
}

// Slice views pointers to components of type T as such.
func Slice[T any](pointers []Pointer) []*T {
	return unsafe.Slice((**T)(unsafe.Pointer(unsafe.SliceData(pointers))), len(pointers))
}

// Typed is [Slice] for an array, which a byte can index with no bounds check.
func Typed[T any](pointers *[Window]Pointer) *[Window]*T {
	return (*[Window]*T)(unsafe.Pointer(pointers))
}

// At views a pointer to a component of type T as such.
func At[T any](p Pointer) *T { return (*T)(p) }

// Unlock returns an addressable value that can be read and set even if it is an unexported field.
func Unlock(v reflect.Value) reflect.Value {
	if v.CanSet() {
		return v
	}
	return reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem()
}
