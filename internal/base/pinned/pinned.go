// Package pinned tells which types of value must stay at their address, because a copy of one would be broken.
package pinned

import (
	"reflect"
	"sync"
)

// ByType reports whether a value may hold a lock, or a pointer into itself, as a list.List and a strings.Builder do.
func ByType(t reflect.Type) bool { return pinned(t, false) }

// Possibly is [ByType], but also suspects functions and interfaces, which may hide such a pointer.
func Possibly(t reflect.Type) bool { return pinned(t, true) }

func pinned(t reflect.Type, opaque bool) bool {
	s := search{parts: map[reflect.Type]bool{}, seen: map[reflect.Type]bool{}, opaque: opaque}
	return s.addParts(t, false) || s.leadsBack(t)
}

type search struct {
	parts  map[reflect.Type]bool // that lie within the value, and whether in an array
	seen   map[reflect.Type]bool
	opaque bool
}

// addParts reports whether any is a lock, by the rule of go vet.
func (s *search) addParts(t reflect.Type, inArray bool) (locks bool) {
	s.parts[t] = s.parts[t] || inArray
	switch t.Kind() {
	case reflect.Array:
		return s.addParts(t.Elem(), true)
	case reflect.Struct:
		for i := range t.NumField() {
			locks = s.addParts(t.Field(i).Type, false) || locks
		}
		return locks || reflect.PointerTo(t).Implements(reflect.TypeFor[sync.Locker]())
	}
	return false
}

// leadsBack reports whether a pointer to one of the parts can be reached from a type.
func (s *search) leadsBack(t reflect.Type) bool {
	if s.seen[t] {
		return false
	}
	s.seen[t] = true
	switch t.Kind() {
	case reflect.Pointer:
		_, part := s.parts[t.Elem()]
		return part || s.leadsBack(t.Elem())
	case reflect.Slice:
		return s.parts[t.Elem()] || s.leadsBack(t.Elem())
	case reflect.Array:
		return s.leadsBack(t.Elem())
	case reflect.Map:
		return s.leadsBack(t.Key()) || s.leadsBack(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if s.leadsBack(t.Field(i).Type) {
				return true
			}
		}
	case reflect.Func, reflect.Interface, reflect.UnsafePointer, reflect.Chan:
		return s.opaque
	}
	return false
}
