package bt

import (
	"reflect"

	"github.com/thicket/thicket/internal/tree/model"
)

// ValueType is a type of variable, with the name that files know it by.
type ValueType struct{ named model.Type }

// TypeOf lets files declare variables of type T, and "[]name" for lists of them. A catalog learns
// the types of its leaves' params unasked, under their Go names.
//
// Structs are written as objects, with field names as for params. A type can instead
// implement encoding.TextMarshaler or json.Marshaler, and the matching unmarshaler.
func TypeOf[T any](name string) *ValueType {
	return &ValueType{model.Type{Name: name, Type: reflect.TypeFor[T]()}}
}

func (t *ValueType) addTo(c *Catalog) { c.known.AddType(&t.named) }
