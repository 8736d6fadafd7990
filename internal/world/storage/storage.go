// Package storage is the only one that reads or writes donburi's private memory, and it checks each layout first: see private.go.
// With packages simd and rewind it holds all of Thicket's use of unsafe.
package storage

import (
	"bytes"
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"
)

// Pointer points to a component of some type.
type Pointer = unsafe.Pointer

// Table is one component's pointers, by archetype and row. An archetype that lacks the component has none.
type Table [][]Pointer

// Of returns the pointers of one archetype.
func (t Table) Of(archetype int) []Pointer {
	if uint(archetype) < uint(len(t)) {
		return t[archetype]
	}
	return nil
}

// Direct says that donburi's components are still nothing but a Table for each type, which can then be used in place.
// If a later donburi differs, every Table is empty, and components must be reached through their entries.
var Direct = tablesByID.known

// Tables is a world's tables. Unlike donburi's accessor it never writes, so any number of goroutines may use it.
type Tables struct {
	byID   *[]*Table
	places *locations // or nil
}

// TablesOf returns a world's tables, which stay valid for as long as the world lasts.
func TablesOf(world donburi.World) Tables {
	if !Direct {
		return Tables{byID: new([]*Table)}
	}
	t := Tables{byID: tablesByID.in(Pointer(world.StorageAccessor().Components))}
	if inside := insideOf(world); inside != nil && worldLocations.known {
		t.places = *worldLocations.in(inside)
	}
	return t
}

// Table returns the table of the component with an id. It is valid until an entity is created, removed or reshaped.
func (t Tables) Table(id int) Table {
	if all := *t.byID; uint(id) < uint(len(all)) && all[id] != nil {
		return *all[id]
	}
	return nil
}

// Find returns a live entity's component, or nil if it has none, without a search of its layout. ok is false if that cannot be done.
func (t Tables) Find(e donburi.Entity, id int) (_ Pointer, ok bool) {
	if t.places == nil {
		return nil, false
	}
	at := t.places.byID[e.Id()]
	if rows := t.Table(id).Of(at.archetype); uint(at.row) < uint(len(rows)) {
		return rows[at.row], true
	}
	return nil, true
}

// Same is slices.Equal, many times quicker.
func Same[T donburi.Entity | Pointer](a, b []T) bool {
	size := int(unsafe.Sizeof(a[0]))
	return bytes.Equal(bytesAt(Pointer(unsafe.SliceData(a)), size*len(a)), bytesAt(Pointer(unsafe.SliceData(b)), size*len(b)))
}

func bytesAt(p Pointer, count int) []byte { return unsafe.Slice((*byte)(p), count) }

// At views a pointer to a component of type T as such.
func At[T any](p Pointer) *T { return (*T)(p) }

// Unlock returns an addressable value that can be read and set even if it is an unexported field.
func Unlock(v reflect.Value) reflect.Value {
	if v.CanSet() {
		return v
	}
	return reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem()
}
