package value

import (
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
	within = append(within, t)
	switch zero := reflect.Zero(t); {
	case t == durationType:
		return &jsonschema.Schema{Type: "string", Pattern: `^[-+]?(0|([0-9.]+(ns|us|µs|ms|s|m|h))+)$`}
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
			if name != "" {
				object.Properties[name] = schema(t.Field(i).Type, within)
			}
		}
		return object
	}
	return &jsonschema.Schema{}
}

// ClosedObject returns the schema of an object that may have only the Properties added to it.
func ClosedObject() *jsonschema.Schema {
	return &jsonschema.Schema{
		Type: "object", Properties: map[string]*jsonschema.Schema{}, AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}
}
