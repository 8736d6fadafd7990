package rewind

import (
	"fmt"
	"reflect"
	"unsafe"
)

// pointee is a value that a game's pointer leads to. Any number of pointers may, also from within it.
type pointee struct {
	at   unsafe.Pointer
	plan *plan
}

// visit is a pointee that has yet to be copied. They wait in a list, since a chain of pointers can be longer than a stack allows.
type visit struct {
	pointee
	first, last *part // of the fields that led to it
}

func (im *Image) enqueue(to pointee, via *part) {
	if to.at == nil || to.plan.size == 0 || !im.isNew(to.at, 1, to.plan) || im.locals.has(to.at, to.plan.typ) {
		return
	}
	first := im.first
	if first == nil {
		first = via
	}
	im.pending = append(im.pending, visit{to, first, via})
}

// finish copies all that pointers have led to so far.
func (im *Image) finish() error {
	outer := im.first
	for last := len(im.pending) - 1; last >= 0; last = len(im.pending) - 1 {
		next := im.pending[last]
		im.pending[last] = visit{}
		im.pending, im.first = im.pending[:last], next.first
		if im.err == nil { // or else it would wander on through what other goroutines may be using
			im.keep(next.plan, next.at, 1, next.last)
		}
	}
	im.first = outer
	return im.err
}

// refuse takes the innermost field that holds the link, if any.
func (im *Image) refuse(link, field *part) {
	if im.err != nil {
		return
	}
	what := fmt.Sprintf("a %s that cannot be put back", link.typ)
	if t := link.typ; t.Kind() == reflect.Func {
		what = fmt.Sprintf("a %s whose captured variables cannot be put back", t)
	} else if link.kind == worldPart {
		what = "another donburi world, which is not put back"
	} else if isSnapshot(t) || t.Kind() == reflect.Pointer && isSnapshot(t.Elem()) {
		what = "an ecs.Snapshot, and what does the rolling back must not be rolled back"
	}
	const remedy = "if it is not state, tag the field `save:\"-\"` or give its type to ecs.NotState"
	switch {
	case field == nil:
		im.err = fmt.Errorf("it holds %s; if it is not state, give its type to ecs.NotState", what)
	case im.first == nil || im.first == field:
		im.err = fmt.Errorf("field %s holds %s; %s", field.field, what, remedy)
	default:
		im.err = fmt.Errorf("field %s leads to %s, which holds %s; %s", im.first.field, field.field, what, remedy)
	}
}

// IsState reports whether what a pointer points to is a game's state, and not a library's handle or marked as [NotState].
func IsState(pointer any) bool { return len(planOf(reflect.TypeOf(pointer), deep).links) > 0 }

// asMarshaler returns a resource that says all of its state through its methods.
func asMarshaler(pointer any) (Marshaler, bool) {
	m, ok := pointer.(Marshaler)
	if !ok {
		return nil, false
	}
	to := planOf(reflect.TypeOf(pointer).Elem(), deep)
	return m, len(to.terms) == 1 && to.terms[0].kind == marshaledPart && to.terms[0].typ == to.typ
}

// KeepResource copies what a game's pointer points to. If that marshals itself, nothing else of it is touched.
func (im *Image) KeepResource(pointer any) error {
	if m, ok := asMarshaler(pointer); ok {
		im.KeepMarshaled(m)
		return im.err
	}
	v := reflect.ValueOf(pointer)
	im.held = v.UnsafePointer()
	im.follow(planOf(v.Type(), deep), unsafe.Pointer(&im.held), nil)
	return im.finish()
}
