package eval

import (
	"reflect"

	"github.com/thicket/thicket/internal/tree/model"
)

type ValueType struct{ named model.Type }

func TypeOf[T any](name string) *ValueType {
	return &ValueType{model.Type{Name: name, Type: reflect.TypeFor[T]()}}
}

func (t *ValueType) addTo(c *Catalog) { c.known.AddType(&t.named) }
