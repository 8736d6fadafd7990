package files

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/tree/expr"
	"github.com/thicket/thicket/internal/tree/model"
	"github.com/thicket/thicket/internal/tree/value"
)

// WriteCatalog returns a catalog as a file.
func WriteCatalog(c *model.Catalog) ([]byte, error) {
	types, nodes := jsontree.NewObject(), jsontree.NewArray()
	for _, name := range c.TypeNames() {
		schema, err := value.FromGo(c.TypeNamed(name).JSONSchema())
		if err != nil {
			return nil, fmt.Errorf("type %q: %w", name, err)
		}
		types.Add(name, schema)
	}
	for _, k := range c.SortedKinds() {
		node, err := kindJSON(c, k)
		if err != nil {
			return nil, fmt.Errorf("node type %q: %w", k.Name, err)
		}
		nodes.Items = append(nodes.Items, node)
	}
	return jsontree.NewObject().Add("format", jsontree.NewInt(fileFormat)).Add("types", types).
		AddFilled("components", componentsJSON(c)).Add("nodes", nodes).Format(), nil
}

func componentsJSON(c *model.Catalog) *jsontree.Value {
	components := jsontree.NewObject()
	for _, name := range slices.Sorted(maps.Keys(c.Components)) {
		components.Add(name, cmp.Or(expr.Shape(c.Components[name].Type), jsontree.NewObject()))
	}
	return components
}

func kindJSON(c *model.Catalog, k *model.Kind) (*jsontree.Value, error) {
	if len(k.Mistakes) > 0 {
		return nil, errors.New(k.Mistakes[0])
	}
	text, flag := jsontree.NewString, jsontree.NewBool
	needs := jsontree.NewArray()
	for _, need := range k.Needs {
		needs.Items = append(needs.Items, text(need.Name()))
	}
	node := jsontree.NewObject().Add("type", text(k.Name)).Add("category", text(string(k.Category))).AddFilled("builtIn", flag(k.BuiltIn())).
		AddFilled("implemented", flag(!k.BuiltIn() && k.Category.Branches() && !k.Placeholder)).
		AddFilled("calls", flag(k.Calls)).AddFilled("endless", flag(k.Endless))
	if k.Most > 0 {
		node.Add("minChildren", jsontree.NewInt(k.Fewest)).Add("maxChildren", jsontree.NewInt(k.Most))
	}
	params, paramsErr := fieldsJSON(c, k.Fields)
	variables, err := variablesJSON(c, k.Uses)
	return node.AddFilled("description", text(k.Doc)).AddFilled("summary", text(k.Summary)).AddFilled("needs", needs).AddFilled("variables", variables).AddFilled("params", params),
		errors.Join(paramsErr, err)
}

func fieldsJSON(c *model.Catalog, fields []*model.Field) (*jsontree.Value, error) {
	text, flag := jsontree.NewString, jsontree.NewBool
	params := jsontree.NewArray()
	for _, f := range fields {
		param := jsontree.NewObject().Add("name", text(f.Name))
		if t := c.TypeOfField(f); t != nil {
			param.Add("type", text(t.Name))
		}
		choices := jsontree.NewArray()
		for _, choice := range f.Choices {
			choices.Items = append(choices.Items, text(choice))
		}
		param.Add("form", text(string(f.Form))).AddFilled("list", flag(f.List)).AddFilled("perChild", flag(f.PerChild)).
			AddFilled("required", flag(f.Required)).AddFilled("enum", choices)
		within, err := fieldsJSON(c, f.Fields)
		if err := errors.Join(err, addValue(param, "default", f.Fallback), addValue(param, "min", f.Min), addValue(param, "max", f.Max)); err != nil {
			return nil, err
		}
		params.Items = append(params.Items, param.AddFilled("description", text(f.Doc)).AddFilled("params", within))
	}
	return params, nil
}
