package value

import (
	"math"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
)

// Schema describes what [Decode] accepts for a type.
func Schema(t reflect.Type) *jsonschema.Schema { return schema(t, nil) }

func schema(t reflect.Type, within []reflect.Type) *jsonschema.Schema {
	if slices.Contains(within, t) {
		return &jsonschema.Schema{}
	}
	return OrNull(filledSchema(t, append(within, t)))
}

func filledSchema(t reflect.Type, within []reflect.Type) *jsonschema.Schema {
	switch zero := reflect.Zero(t); {
	case t == durationType:
		// Only 0 needs no unit, and so no quotes. The micro sign and the Greek mu look alike.
		return &jsonschema.Schema{
			Types: []string{"string", "number"}, Minimum: new(float64), Maximum: new(float64),
			Pattern: "^[-+]?(0|([0-9.]+(ns|us|\u00b5s|\u03bcs|ms|s|m|h))+)$",
		}
	case isText(t):
		return &jsonschema.Schema{Type: "string"}
	case isOpaque(t):
	case zero.CanFloat():
		return &jsonschema.Schema{Type: "number"}
	case zero.CanInt() || zero.CanUint():
		return &jsonschema.Schema{Type: "integer"}
	case t.Kind() == reflect.Bool:
		return &jsonschema.Schema{Type: "boolean"}
	case t.Kind() == reflect.String:
		return &jsonschema.Schema{Type: "string"}
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return &jsonschema.Schema{Type: "array", Items: schema(t.Elem(), within)}
	case t.Kind() == reflect.Map:
		return &jsonschema.Schema{Type: "object", AdditionalProperties: schema(t.Elem(), within)}
	case t.Kind() == reflect.Struct:
		object := ClosedObject()
		for i, name := range fieldNames(t) {
			if name != "" && object.Properties[name] == nil { // of two fields with one name, the first is read
				object.Properties[name] = schema(t.Field(i).Type, within)
			}
		}
		return object
	}
	return &jsonschema.Schema{}
}

// OrNull adds null, which files may write for whatever they may leave out, to the types of a schema that has any.
func OrNull(s *jsonschema.Schema) *jsonschema.Schema {
	if s.Type != "" {
		s.Type, s.Types = "", []string{s.Type}
	}
	if s.Types != nil && !slices.Contains(s.Types, "null") {
		s.Types = append(slices.Clip(s.Types), "null")
	}
	return s
}

// Verbatim reports whether a file spells a number or a string of type t as the value itself,
// so that limits on the value hold for what is written too.
func Verbatim(t reflect.Type) bool { return t != nil && t != durationType && !isOpaque(t) }

// Bound returns a limit on numbers as a schema must have it, or nil if v is no number. outward is the infinity
// on the side that is refused: what lies just beyond a float32 is rounded to it, and so loads.
func Bound(v reflect.Value, outward float64) *float64 {
	n, ok := Number(v)
	if v.Kind() == reflect.Float32 {
		n = float64(math.Nextafter32(float32(n), float32(outward)))
	}
	if !ok || math.IsInf(n, 0) {
		return nil
	}
	return &n
}

// ClosedObject returns the schema of an object that may have only the Properties added to it.
func ClosedObject() *jsonschema.Schema {
	return &jsonschema.Schema{
		Type: "object", Properties: map[string]*jsonschema.Schema{}, AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}
}
