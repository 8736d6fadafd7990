package bt

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/thicket/thicket/bt/internal/value"
	"github.com/thicket/thicket/internal/jsontree"
)

// ValueType is a type of variable, with the name that files know it by.
type ValueType struct {
	name   string
	typ    reflect.Type
	schema *jsonschema.Resolved // of a type that a catalog file describes; typ then holds any JSON
}

// TypeOf lets files declare variables of type T, and "[]name" for lists of them. A catalog learns
// the types of its leaves' params unasked, under their Go names.
//
// Structs are written as objects, with field names as for params. A type can instead
// implement encoding.TextMarshaler or json.Marshaler, and the matching unmarshaler.
func TypeOf[T any](name string) *ValueType { return &ValueType{name: name, typ: reflect.TypeFor[T]()} }

var (
	anyType    = TypeOf[any]("any")
	basicTypes = []*ValueType{
		TypeOf[bool]("bool"), TypeOf[float64]("number"), TypeOf[int]("int"), TypeOf[string]("string"),
		TypeOf[time.Duration]("duration"), anyType,
	}
)

// addTo puts the type before all but the basic ones, so that its name wins over one that was learnt.
func (t *ValueType) addTo(c *Catalog) {
	c.types = slices.Insert(c.types, len(basicTypes), t)
}

func (c *Catalog) learn(typ reflect.Type) {
	for typ != nil && typ.Kind() == reflect.Slice && typ.Name() == "" {
		typ = typ.Elem()
	}
	if typ == nil || c.typeFor(typ) != nil {
		return
	}
	name := cmp.Or(typ.Name(), typ.String())
	for n := 2; c.typeNamed(name) != nil; n++ {
		name = fmt.Sprint(typ, n)
	}
	c.types = append(c.types, &ValueType{name: name, typ: typ})
}

const listPrefix = "[]"

// typeNamed returns nil if the catalog has no such type.
func (c *Catalog) typeNamed(name string) *ValueType {
	if i := slices.IndexFunc(c.types, func(t *ValueType) bool { return t.name == name }); i >= 0 {
		return c.types[i]
	}
	// Go never frees the types that reflection makes, so a file may not ask for endless ones.
	if element, ok := strings.CutPrefix(name, listPrefix); ok && strings.Count(name, listPrefix) <= 4 {
		return c.typeNamed(element).list()
	}
	return nil
}

// typeFor returns nil if the catalog has no such type.
func (c *Catalog) typeFor(typ reflect.Type) *ValueType {
	if i := slices.IndexFunc(c.types, func(t *ValueType) bool { return t.typ == typ }); i >= 0 {
		return c.types[i]
	}
	if typ != nil && typ.Kind() == reflect.Slice && typ.Name() == "" {
		return c.typeFor(typ.Elem()).list()
	}
	return nil
}

// typeOfField returns nil for a field that takes the type of its node's variable.
func (c *Catalog) typeOfField(f *field) *ValueType { return cmp.Or(f.described, c.typeFor(f.typ)) }

func (c *Catalog) typeOfKey(k *key) *ValueType { return cmp.Or(k.described, c.typeFor(k.typ)) }

func (c *Catalog) typeNames() []string {
	var names []string
	for _, t := range c.types {
		if !slices.Contains(names, t.name) {
			names = append(names, t.name)
		}
	}
	return names
}

func (t *ValueType) list() *ValueType {
	if t == nil {
		return nil
	}
	list := &ValueType{name: listPrefix + t.name, typ: reflect.SliceOf(t.typ)}
	if t.schema != nil {
		list.schema, _ = (&jsonschema.Schema{Type: "array", Items: t.jsonSchema()}).Resolve(nil)
	}
	return list
}

// same tells apart the types that catalog files describe, which share one Go type.
func (t *ValueType) same(other *ValueType) bool {
	return t.typ == other.typ && (t.schema == nil && other.schema == nil || t.name == other.name)
}

func (t *ValueType) jsonSchema() *jsonschema.Schema {
	if t.schema != nil {
		return t.schema.Schema().CloneSchemas()
	}
	return value.Schema(t.typ)
}

func (t *ValueType) decode(from *jsontree.Value) (reflect.Value, []value.Complaint) {
	v, complaints := value.Decode(from, t.typ)
	if t.schema == nil || len(complaints) > 0 {
		return v, complaints
	}
	var plain any
	err := json.Unmarshal([]byte(from.Compact()), &plain)
	if err == nil {
		err = t.schema.Validate(plain)
	}
	if err != nil {
		complaints = append(complaints, value.Complaint{At: from, Message: fmt.Sprintf("this is not a %s: %v", t.name, err)})
	}
	return v, complaints
}
