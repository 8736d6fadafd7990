package expr

import (
	"reflect"
	"sync"
)

// mostHops is how many pointers a name may lead through. Types may lead back to themselves, so there must be a limit.
const mostHops = 4

// holder is a type that fields are looked for in, and how many more pointers may be followed from it.
type holder struct {
	reflect.Type
	hops int
}

// hopsByType remembers what holderOf has found.
var hopsByType sync.Map

// holderOf allows a component as many hops as a catalog file has room to describe, so that tools agree with the game.
func holderOf(component reflect.Type) holder {
	if hops, known := hopsByType.Load(component); known {
		return holder{component, hops.(int)}
	}
	h := holder{component, mostHops}
	for budget := maxShapeFields; h.hops > 0 && !h.fits(maxShapeDepth, &budget); budget = maxShapeFields {
		h.hops--
	}
	hopsByType.Store(component, h.hops)
	return h
}

// fits counts every field, readable or not, so that it soon gives up on a large graph.
func (h holder) fits(depth int, budget *int) bool {
	for _, m := range h.members() {
		if *budget--; *budget < 0 || depth == 0 || !m.fits(depth-1, budget) {
			return false
		}
	}
	return true
}

// pointee follows pointers, as far as it may.
func (h holder) pointee() holder {
	for h.Kind() == reflect.Pointer && h.hops > 0 {
		h = holder{h.Elem(), h.hops - 1}
	}
	return h
}

// member is a field, and the way to it through embedded structs.
type member struct {
	holder
	name  string
	index []int
}

// members returns the exported fields of a struct that is not itself a value, with those of embedded structs.
func (h holder) members() (all []member) {
	if h = h.pointee(); h.Kind() != reflect.Struct || KindOf(h.Type) != Any {
		return nil
	}
	for _, f := range reflect.VisibleFields(h.Type) {
		at, steps := h, 0
		for ; steps < len(f.Index) && at.pointee().Kind() == reflect.Struct; steps++ {
			at = at.pointee()
			at.Type = at.Field(f.Index[steps]).Type
		}
		if f.IsExported() && steps == len(f.Index) {
			all = append(all, member{at, f.Name, f.Index})
		}
	}
	return all
}
