package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/tree/expr"
	"github.com/thicket/thicket/internal/tree/value"
)

// Type is a type of variable, with the name that files know it by.
type Type struct {
	Name   string
	Type   reflect.Type
	Schema *jsonschema.Resolved // of a type that a catalog file describes; Type then holds any JSON
}

// AnyType holds whatever JSON can.
var AnyType = &Type{Name: "any", Type: reflect.TypeFor[any]()}

var basicTypes = []*Type{
	{Name: "bool", Type: reflect.TypeFor[bool]()}, {Name: "number", Type: reflect.TypeFor[float64]()},
	{Name: "int", Type: reflect.TypeFor[int]()}, {Name: "string", Type: reflect.TypeFor[string]()},
	{Name: "duration", Type: reflect.TypeFor[time.Duration]()}, AnyType,
}

// AddType puts a type before all but the basic ones, so that its name wins over one that was learnt.
func (c *Catalog) AddType(t *Type) { c.Types = slices.Insert(c.Types, len(basicTypes), t) }

// Learn adds a type under its Go name, unless the catalog has it.
func (c *Catalog) Learn(typ reflect.Type) {
	for typ != nil && typ.Kind() == reflect.Slice && typ.Name() == "" {
		typ = typ.Elem()
	}
	if typ == nil || c.TypeFor(typ) != nil {
		return
	}
	name := cmp.Or(typ.Name(), typ.String())
	for n := 2; c.TypeNamed(name) != nil; n++ {
		name = fmt.Sprint(typ, n)
	}
	c.Types = append(c.Types, &Type{Name: name, Type: typ})
}

// ListPrefix makes the name of a list from that of its entries.
const ListPrefix = "[]"

// TypeNamed returns nil if the catalog has no such type.
func (c *Catalog) TypeNamed(name string) *Type {
	if i := slices.IndexFunc(c.Types, func(t *Type) bool { return t.Name == name }); i >= 0 {
		return c.Types[i]
	}
	// Go never frees the types that reflection makes, so a file may not ask for endless ones.
	if element, ok := strings.CutPrefix(name, ListPrefix); ok && strings.Count(name, ListPrefix) <= 4 {
		return c.TypeNamed(element).list()
	}
	return nil
}

// TypeFor returns nil if the catalog has no such type.
func (c *Catalog) TypeFor(typ reflect.Type) *Type {
	if i := slices.IndexFunc(c.Types, func(t *Type) bool { return t.Type == typ }); i >= 0 {
		return c.Types[i]
	}
	if typ != nil && typ.Kind() == reflect.Slice && typ.Name() == "" {
		return c.TypeFor(typ.Elem()).list()
	}
	return nil
}

// TypeOfField returns nil for a field that takes the type of its node's variable.
func (c *Catalog) TypeOfField(f *Field) *Type {
	if f.Type == EntityParam {
		return &Type{Name: "entity", Type: expr.RefType()}
	}
	return cmp.Or(f.Described, c.TypeFor(f.Type))
}

// EntityParam is the type of a built-in node's param that takes the host's references to entities.
var EntityParam = reflect.TypeFor[expr.Ref]()

// TypeOfKey returns nil if the catalog has no name for a variable's type.
func (c *Catalog) TypeOfKey(k *Key) *Type { return cmp.Or(k.Described, c.TypeFor(k.Type)) }

// TypeNames lists the types, each once.
func (c *Catalog) TypeNames() []string {
	var names []string
	for _, t := range c.Types {
		if !slices.Contains(names, t.Name) {
			names = append(names, t.Name)
		}
	}
	return names
}

func (t *Type) list() *Type {
	if t == nil {
		return nil
	}
	list := &Type{Name: ListPrefix + t.Name, Type: reflect.SliceOf(t.Type)}
	if t.Schema != nil {
		list.Schema, _ = (&jsonschema.Schema{Type: "array", Items: t.JSONSchema()}).Resolve(nil)
	}
	return list
}

// Same tells apart the types that catalog files describe, which share one Go type.
func (t *Type) Same(other *Type) bool {
	return t.Type == other.Type && (t.Schema == nil && other.Schema == nil || t.Name == other.Name)
}

// JSONSchema describes what Decode accepts.
func (t *Type) JSONSchema() *jsonschema.Schema {
	if t.Schema != nil {
		return t.Schema.Schema().CloneSchemas()
	}
	return value.Schema(t.Type)
}

// Omits reports whether what is written for a value of the type counts as nothing written.
func (t *Type) Omits(written *jsontree.Value) bool {
	return written.Kind == jsontree.Null && (t.Schema != nil || !value.Nullable(t.Type))
}

// Decode reads a value of the type.
func (t *Type) Decode(from *jsontree.Value) (reflect.Value, []value.Complaint) {
	v, complaints := value.Decode(from, t.Type)
	if t.Schema == nil || len(complaints) > 0 {
		return v, complaints
	}
	var plain any
	err := json.Unmarshal([]byte(from.Compact()), &plain)
	if err == nil {
		err = t.Schema.Validate(plain)
	}
	if err != nil {
		complaints = append(complaints, value.Complaint{At: from, Message: fmt.Sprintf("this is not a %s: %v", t.Name, err)})
	}
	return v, complaints
}
