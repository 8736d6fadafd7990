package bt

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/thicket/thicket/bt/internal/value"
)

type schema = jsonschema.Schema

// Schema returns a JSON Schema of the tree files that the catalog loads, for completion in text editors.
// It accepts every file that loads, and some that do not: it cannot know which variables a file declares.
func (c *Catalog) Schema() ([]byte, error) {
	node := object(map[string]*schema{
		"name":     {Type: "string", Description: "A label for people."},
		"note":     {Type: "string", Description: "A comment."},
		"children": {Type: "array", Items: reference("node")},
	}, "type")
	scorer := object(map[string]*schema{}, "type")
	for _, holder := range []*schema{node, scorer} {
		holder.Properties["type"], holder.Properties["params"] = &schema{Type: "string"}, value.OrNull(&schema{Type: "object"})
	}
	for _, k := range c.sortedKinds() {
		holder := node
		if k.category == Score {
			holder = scorer
		}
		names := holder.Properties["type"]
		names.AnyOf = append(names.AnyOf, &schema{Const: constant(k.name), Description: k.doc})
		holder.AllOf = append(holder.AllOf, &schema{
			If:   &schema{Properties: map[string]*schema{"type": {Const: constant(k.name)}}, Required: []string{"type"}},
			Then: c.kindSchema(k),
		})
	}
	file := object(map[string]*schema{
		"$schema":     {Description: "Where text editors find this schema."},
		"format":      {Const: constant(fileFormat)},
		"name":        {Type: "string"},
		"description": {Type: "string"},
		"variables":   {Type: "object", AdditionalProperties: c.declarationSchema()},
		"root":        reference("node"),
	}, "format", "root")
	file.Schema, file.Title = "https://json-schema.org/draft/2020-12/schema", "Thicket tree"
	file.Defs = map[string]*schema{"node": node, "scorer": scorer, "variable": object(map[string]*schema{"var": {Type: "string"}}, "var")}
	text, err := json.MarshalIndent(file, "", "  ")
	return append(text, '\n'), err
}

// object takes a member that is null for one that is left out, as the loader does.
func object(properties map[string]*schema, required ...string) *schema {
	s := value.ClosedObject()
	s.Properties, s.Required = properties, required
	for name, member := range properties {
		if !slices.Contains(required, name) {
			value.OrNull(member)
		}
	}
	return s
}

func reference(name string) *schema { return &schema{Ref: "#/$defs/" + name} }

func constant(v any) *any { return &v }

func (c *Catalog) declarationSchema() *schema {
	names := &schema{Type: "string"}
	for _, name := range c.typeNames() {
		names.Examples = append(names.Examples, name, listPrefix+name)
	}
	return object(map[string]*schema{
		"type":        names,
		"default":     {Description: "The starting value."},
		"world":       {Type: "boolean", Description: "All agents of a world share the variable."},
		"description": {Type: "string"},
	}, "type")
}

func (c *Catalog) kindSchema(k *kind) *schema {
	params := object(map[string]*schema{})
	for _, f := range k.fields {
		params.Properties[f.name] = c.fieldSchema(f)
		if f.mustBeWritten() {
			params.Required = append(params.Required, f.name)
		}
	}
	if k == subtreeType.kind {
		params = object(map[string]*schema{
			"tree":      {Type: "string", Description: "The name of a tree file beside this one, without .json."},
			"variables": {Type: "object", Description: "For each variable of the subtree, a starting value or a variable of this tree."},
		}, "tree")
	}
	s := &schema{Properties: map[string]*schema{"params": params}}
	if len(params.Required) > 0 {
		s.Required = append(s.Required, "params")
	} else {
		value.OrNull(params)
	}
	switch k.category {
	case Decorator:
		s.Properties["children"] = &schema{Type: "array", MinItems: jsonschema.Ptr(1), MaxItems: jsonschema.Ptr(1)}
		s.Required = append(s.Required, "children")
	case Condition, Action:
		s.Properties["children"] = &schema{MaxItems: jsonschema.Ptr(0)}
	}
	return s
}

func (c *Catalog) fieldSchema(f *field) *schema {
	s := &schema{}
	if t := c.typeOfField(f); t != nil {
		s = t.jsonSchema()
	}
	f.limit(s)
	switch f.form {
	case variableOnly:
		s = &schema{AnyOf: []*schema{{Type: "string"}, reference("variable")}}
	case literalOrVar:
		s = &schema{AnyOf: []*schema{s, reference("variable")}}
	case scoreForm:
		s = &schema{AnyOf: []*schema{s, reference("variable"), reference("scorer")}}
	}
	if f.list {
		s = &schema{Type: "array", Items: s}
	}
	if f.mustBeWritten() {
		s.Not = &schema{Type: "null"}
	} else {
		s = &schema{AnyOf: []*schema{s, {Type: "null"}}}
	}
	if f.fallback.IsValid() && !f.list {
		if fallback, err := value.Encode(f.fallback); err == nil {
			s.Default = json.RawMessage(fallback.Compact())
		}
	}
	s.Description = f.doc
	return s
}

// mustBeWritten is false for a list with an entry for each child, since there may be no child.
func (f *field) mustBeWritten() bool { return f.required && !f.perChild }

// limit adds the limits that [field.check] holds a literal to. It sees the value once it is decoded,
// so where a file spells that in another way, the choices are only suggestions.
func (f *field) limit(s *schema) {
	verbatim := value.Verbatim(f.typ)
	if verbatim {
		s.Minimum, s.Maximum = value.Bound(f.min, math.Inf(-1)), value.Bound(f.max, math.Inf(1))
	}
	var choices []any
	for _, choice := range f.choices {
		choices = append(choices, choice)
	}
	if verbatim && f.typ.Kind() == reflect.String && choices != nil {
		s.Enum = append(choices, nil)
	} else {
		s.Examples = slices.Concat(s.Examples, choices)
	}
}
