package bt

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/thicket/thicket/bt/internal/value"
	"github.com/thicket/thicket/internal/jsontree"
)

// Marshal writes a tree as files that [Catalog.Load] reads back: NAME.json for the tree and for each of its
// subtrees. The layout is fixed, one node a line. Settings from [Tree.With] become the variables' defaults.
// It fails if a value has no JSON form, a variable's type is not in the catalog, or a name cannot be a file's.
func (c *Catalog) Marshal(tree *Tree) (files map[string][]byte, err error) {
	p := tree.program
	files = map[string][]byte{}
	top := *p.document
	top.variables = slices.Clone(top.variables)
	for _, s := range tree.settings {
		overridden := *p.scope.find(s.key.name).key
		overridden.initial = s.value
		if i := slices.Index(top.variableNames(), s.key.name.Value()); i >= 0 {
			top.variables[i] = &overridden
		} else {
			top.variables = append(top.variables, &overridden)
		}
	}
	if err := c.marshalInto(files, top.name, &top); err != nil {
		return nil, err
	}
	written := map[*document]bool{}
	for _, n := range p.nodes {
		if call := n.spec.call; call != nil && !written[call.callee] {
			written[call.callee] = true
			if err := c.marshalInto(files, call.name, call.callee); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

func (c *Catalog) marshalInto(files map[string][]byte, name string, doc *document) error {
	if name == "" || strings.ContainsAny(name, "/\\\x00") {
		return fmt.Errorf("tree %q: that cannot be the name of a file", name)
	}
	variables, err := c.variablesJSON(doc.variables)
	if err != nil {
		return fmt.Errorf("tree %q: %w", name, err)
	}
	root, err := nodeJSON(doc.root)
	if err != nil {
		return fmt.Errorf("tree %q: %w", name, err)
	}
	text := jsontree.NewObject().Add("format", jsontree.NewInt(fileFormat)).Add("name", jsontree.NewString(doc.name)).
		AddFilled("description", jsontree.NewString(doc.description)).AddFilled("variables", variables).Add("root", root).Format()
	if len(text) > MaxFileSize {
		return fmt.Errorf("tree %q: the file would be larger than the limit of %d MiB", name, MaxFileSize>>20)
	}
	if earlier, ok := files[name+".json"]; ok && !bytes.Equal(earlier, text) {
		return fmt.Errorf("two different trees are called %q", name)
	}
	files[name+".json"] = text
	return nil
}

func (c *Catalog) variablesJSON(keys []*key) (*jsontree.Value, error) {
	variables := jsontree.NewObject()
	for _, k := range keys {
		name, t := k.name.Value(), c.typeOfKey(k)
		if t == nil {
			return nil, fmt.Errorf("variable %q: the catalog has no name for its type; add bt.TypeOf[%s]", name, k.typ)
		}
		v := jsontree.NewObject().Add("type", jsontree.NewString(t.name))
		if !k.initial.IsZero() {
			if err := addValue(v, "default", k.initial); err != nil {
				return nil, fmt.Errorf("variable %q: %w", name, err)
			}
		}
		variables.Add(name, v.AddFilled("world", jsontree.NewBool(k.world)).AddFilled("description", jsontree.NewString(k.doc)))
	}
	return variables, nil
}

// addValue adds v to an object, if it is valid.
func addValue(object *jsontree.Value, key string, v reflect.Value) error {
	if !v.IsValid() {
		return nil
	}
	encoded, err := value.Encode(v)
	if err == nil {
		object.Add(key, encoded)
	}
	return err
}

func nodeJSON(s *spec) (*jsontree.Value, error) {
	params, err := paramsJSON(s)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.kind.name, err)
	}
	children := jsontree.NewArray()
	for _, child := range s.children {
		encoded, err := nodeJSON(child)
		if err != nil {
			return nil, err
		}
		children.Items = append(children.Items, encoded)
	}
	return jsontree.NewObject().Add("type", jsontree.NewString(s.kind.name)).AddFilled("name", jsontree.NewString(s.name)).
		AddFilled("note", jsontree.NewString(s.note)).AddFilled("params", params).AddFilled("children", children), nil
}

func paramsJSON(s *spec) (*jsontree.Value, error) {
	params := jsontree.NewObject()
	if s.call != nil {
		variables := jsontree.NewObject()
		for _, setting := range s.call.settings {
			encoded, err := argJSON(arg{literal: setting.value, variable: setting.source}, nil)
			if err != nil {
				return nil, fmt.Errorf("variable %q: %w", setting.key.name.Value(), err)
			}
			variables.Add(setting.key.name.Value(), encoded)
		}
		return params.Add("tree", jsontree.NewString(s.call.name)).AddFilled("variables", variables), nil
	}
	for i, a := range s.args {
		if f := s.kind.fields[i]; !a.omitted() {
			encoded, err := argJSON(a, f)
			if err != nil {
				return nil, fmt.Errorf("param %q: %w", f.name, err)
			}
			params.Add(f.name, encoded)
		}
	}
	return params, nil
}

// argJSON writes an argument of a field, or of a subtree's variable if f is nil.
func argJSON(a arg, f *field) (*jsontree.Value, error) {
	switch {
	case a.literal.IsValid():
		return value.Encode(a.literal)
	case a.scorer != nil:
		return nodeJSON(a.scorer)
	case a.variable != nil && f != nil && f.form == variableOnly:
		return jsontree.NewString(a.variable.name.Value()), nil
	case a.variable != nil:
		return jsontree.NewObject().Add("var", jsontree.NewString(a.variable.name.Value())), nil
	case len(a.list) == 0 && f.fallback.IsValid(): // an omitted entry of a list
		return value.Encode(f.fallback)
	case len(a.list) == 0:
		return value.Encode(reflect.Zero(f.typ))
	}
	list := jsontree.NewArray()
	for _, entry := range a.list {
		encoded, err := argJSON(entry, f)
		if err != nil {
			return nil, err
		}
		list.Items = append(list.Items, encoded)
	}
	return list, nil
}
