package files

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/thicket/thicket/internal/tree/model"
	"github.com/thicket/thicket/internal/tree/value"
)

type schema = jsonschema.Schema

// Schema returns a JSON Schema of the tree files that a catalog loads.
func Schema(c *model.Catalog) ([]byte, error) {
	node := object(map[string]*schema{
		"name":     {Type: "string", Description: "A label for people."},
		"note":     {Type: "string", Description: "A comment."},
		"children": {Type: "array", Items: reference("node")},
	}, "type")
	scorer := object(map[string]*schema{}, "type")
	for _, holder := range []*schema{node, scorer} {
		holder.Properties["type"], holder.Properties["params"] = &schema{Type: "string"}, value.OrNull(&schema{Type: "object"})
	}
	for _, k := range c.SortedKinds() {
		holder := node
		if k.Category == model.Score {
			holder = scorer
		}
		names := holder.Properties["type"]
		names.AnyOf = append(names.AnyOf, &schema{Const: constant(k.Name), Description: k.Doc})
		holder.AllOf = append(holder.AllOf, &schema{
			If:   &schema{Properties: map[string]*schema{"type": {Const: constant(k.Name)}}, Required: []string{"type"}},
			Then: kindSchema(c, k),
		})
	}
	file := object(map[string]*schema{
		"$schema":     {Description: "Where text editors find this schema."},
		"format":      {Const: constant(fileFormat)},
		"name":        {Type: "string"},
		"description": {Type: "string"},
		"variables":   {Type: "object", AdditionalProperties: declarationSchema(c)},
		"root":        {AnyOf: []*schema{reference("node"), {Type: "null"}}},
		"kindOf":      {Type: "string", Description: "In place of a root: the tree beside this one that it is, but for its defaults."},
		"defaults":    {Type: "object", Description: "For a kind of another tree: starting values of that tree's variables."},
	}, "format")
	file.If = &schema{Required: []string{"kindOf"}, Properties: map[string]*schema{"kindOf": {Type: "string"}}}
	file.Else = &schema{Required: []string{"root"}, Properties: map[string]*schema{"root": {Type: "object"}}}
	file.Schema, file.Title = "https://json-schema.org/draft/2020-12/schema", "Thicket tree"
	file.Defs = map[string]*schema{"node": node, "scorer": scorer, "variable": object(map[string]*schema{"var": {Type: "string"}}, "var")}
	file.Defs["expression"] = object(map[string]*schema{"expr": {Type: "string", Description: "Such as \"Health.HP < 30\"."}}, "expr")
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

func declarationSchema(c *model.Catalog) *schema {
	names := &schema{Type: "string"}
	for _, name := range c.TypeNames() {
		names.Examples = append(names.Examples, name, model.ListPrefix+name)
	}
	return object(map[string]*schema{
		"type":        names,
		"default":     {Description: "The starting value."},
		"world":       {Type: "boolean", Description: "All agents of a world share the variable."},
		"scope":       {Enum: []any{"tree", "agent", "squad", "world", "", nil}, Description: "Who shares the variable. Omitted, each call of the tree has its own."},
		"event":       {Type: "string", Description: "An event whose value the variable receives."},
		"description": {Type: "string"},
	}, "type")
}

func paramsSchema(c *model.Catalog, fields []*model.Field) *schema {
	params := object(map[string]*schema{})
	for _, f := range fields {
		params.Properties[f.Name] = fieldSchema(c, f)
		if mustBeWritten(f) {
			params.Required = append(params.Required, f.Name)
		}
	}
	return params
}

func kindSchema(c *model.Catalog, k *model.Kind) *schema {
	params := paramsSchema(c, k.Fields)
	if k.Calls {
		params = object(map[string]*schema{
			"tree":      {Type: "string", Description: "The name of a tree file beside this one, without .json."},
			"variables": {Type: "object", Description: "For each variable of the subtree, a starting value, a variable of this tree or an expression."},
		}, "tree")
	}
	s := &schema{Properties: map[string]*schema{"params": params}}
	if len(params.Required) > 0 {
		s.Required = append(s.Required, "params")
	} else {
		value.OrNull(params)
	}
	if fewest, most := k.Children(); fewest > 0 {
		s.Properties["children"] = &schema{Type: "array", MinItems: &fewest, MaxItems: &most}
		s.Required = append(s.Required, "children")
	} else if most == 0 {
		s.Properties["children"] = &schema{MaxItems: &most}
	}
	return s
}

func fieldSchema(c *model.Catalog, f *model.Field) *schema {
	s := &schema{}
	if t := c.TypeOfField(f); t != nil {
		s = t.JSONSchema()
	}
	limit(f, s)
	switch f.Form {
	case model.VariableOnly:
		s = &schema{AnyOf: []*schema{{Type: "string"}, reference("variable")}}
	case model.LiteralOrVar:
		s = &schema{AnyOf: []*schema{s, reference("variable"), reference("expression")}}
	case model.ScoreForm:
		s = &schema{AnyOf: []*schema{s, reference("variable"), reference("expression"), reference("scorer")}}
	case model.GroupForm:
		s = paramsSchema(c, f.Fields)
	}
	if f.List {
		s = &schema{Type: "array", Items: s}
	}
	if mustBeWritten(f) {
		s.Not = &schema{Type: "null"}
	} else {
		s = &schema{AnyOf: []*schema{s, {Type: "null"}}}
	}
	if f.Fallback.IsValid() && !f.List {
		if fallback, err := value.Encode(f.Fallback); err == nil {
			s.Default = json.RawMessage(fallback.Compact())
		}
	}
	s.Description = f.Doc
	return s
}

// mustBeWritten is false for a list with an entry for each child, since there may be no child.
func mustBeWritten(f *model.Field) bool { return f.Required && !f.PerChild }

// limit adds the limits that [model.Field.Check] holds a literal to. It sees the value once it is decoded,
// so where a file spells that in another way, the choices are only suggestions.
func limit(f *model.Field, s *schema) {
	verbatim := value.Verbatim(f.Type)
	if verbatim {
		s.Minimum, s.Maximum = value.Bound(f.Min, math.Inf(-1)), value.Bound(f.Max, math.Inf(1))
	}
	var choices []any
	for _, choice := range f.Choices {
		choices = append(choices, choice)
	}
	if verbatim && f.Type.Kind() == reflect.String && choices != nil {
		s.Enum = append(choices, nil)
	} else {
		s.Examples = slices.Concat(s.Examples, choices)
	}
}
