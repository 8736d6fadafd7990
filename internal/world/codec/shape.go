// Package codec writes Go values into a save and reads them back. It exists because a save needs three things
// that general encoders lack: entities are renumbered wherever they occur, unexported fields count,
// and every bit of a float survives.
//
// A list of values starts with their shape, so that a reader whose struct has gained or lost fields still reads it.
package codec

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/tree/expr"
)

// kind is part of the save format: add to the end only.
type kind uint8

const (
	boolKind kind = iota + 1
	intKind
	uintKind
	floatKind
	stringKind
	entityKind
	listKind
	mapKind
	structKind
	binaryKind // an encoding.BinaryMarshaler
	jsonKind   // an empty interface that holds what encoding/json decodes
)

// shape describes a type without naming it.
type shape struct {
	kind  kind
	parts []*shape // a list's element; a map's key and element; a struct's fields
	name  string   // as a field of a struct
	field int      // the index of that field in the Go type, or -1 if the reader has none
}

const maxDepth = 32

func shapeOf(t reflect.Type, within []reflect.Type) (*shape, error) {
	if slices.Contains(within, t) || len(within) >= maxDepth {
		return nil, fmt.Errorf("%s contains itself, or is nested too deeply", t)
	}
	within = append(within, t)
	s := &shape{kind: kindOf(t)}
	add := func(part reflect.Type, name string, field int) error {
		inner, err := shapeOf(part, within)
		if err == nil {
			inner.name, inner.field = name, field
			s.parts = append(s.parts, inner)
		}
		return err
	}
	switch s.kind {
	case 0:
		return nil, fmt.Errorf("a %s cannot be saved", t)
	case mapKind:
		if err := add(t.Key(), "", 0); err != nil {
			return nil, err
		}
		fallthrough
	case listKind:
		return s, add(t.Elem(), "", 0)
	case structKind:
		for i := range t.NumField() {
			if f := t.Field(i); Saved(f) {
				if err := add(f.Type, f.Name, i); err != nil {
					return nil, fmt.Errorf("field %s: %w", f.Name, err)
				}
			}
		}
	}
	return s, nil
}

// Saved reports whether a save holds a field.
func Saved(f reflect.StructField) bool { return f.Name != "_" && f.Tag.Get("save") != "-" }

// Marshaler is a value that saves itself, such as a resource.
type Marshaler interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

// embedsBinary finds a struct whose marshalling methods may be only those of one of its fields, which would lose the others.
func embedsBinary(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && slices.ContainsFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool {
		return f.Anonymous && reflect.PointerTo(f.Type).Implements(reflect.TypeFor[Marshaler]())
	})
}

// IsEntity reports whether a save renumbers values of a type.
func IsEntity(t reflect.Type) bool { return kindOf(t) == entityKind }

// MarshalsItself reports whether a save calls a type's own methods.
func MarshalsItself(t reflect.Type) bool { return kindOf(t) == binaryKind }

// kindOf returns 0 for a type that cannot be saved.
func kindOf(t reflect.Type) kind {
	switch {
	case t == reflect.TypeFor[donburi.Entity](), t == reflect.TypeFor[expr.ID]():
		return entityKind
	case reflect.PointerTo(t).Implements(reflect.TypeFor[Marshaler]()) && !embedsBinary(t):
		return binaryKind
	case t == reflect.TypeFor[any]():
		return jsonKind
	}
	switch k := t.Kind(); {
	case k == reflect.Bool:
		return boolKind
	case k >= reflect.Int && k <= reflect.Int64:
		return intKind
	case k >= reflect.Uint && k <= reflect.Uint64:
		return uintKind
	case k == reflect.Float32 || k == reflect.Float64:
		return floatKind
	case k == reflect.String:
		return stringKind
	case k == reflect.Slice || k == reflect.Array:
		return listKind
	case k == reflect.Map:
		return mapKind
	case k == reflect.Struct:
		return structKind
	}
	return 0
}

// fit matches a shape that was read to a Go type, field by field, and reports whether the values can be read into it.
func (s *shape) fit(t reflect.Type) bool {
	if s.kind != kindOf(t) {
		return false
	}
	switch s.kind {
	case listKind:
		return s.parts[0].fit(t.Elem())
	case mapKind:
		return s.parts[0].fit(t.Key()) && s.parts[1].fit(t.Elem())
	case structKind:
		for _, part := range s.parts {
			part.field = -1
			if f, ok := t.FieldByName(part.name); ok && len(f.Index) == 1 && Saved(f) {
				if part.field = f.Index[0]; !part.fit(f.Type) {
					return false
				}
			}
		}
	}
	return true
}
