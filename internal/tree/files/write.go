package files

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"

	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/tree/model"
	"github.com/thicket/thicket/internal/tree/value"
)

// Write returns the files of a tree and of its subtrees, by name.
func Write(c *model.Catalog, doc *model.Document) (map[string][]byte, error) {
	files, written := map[string][]byte{}, map[*model.Document]bool{}
	err := marshalInto(c, files, doc.Name, doc)
	doc.Root.Walk(func(s *model.Spec) {
		if known := c.Kinds[s.Kind.Name]; err == nil && known != nil && known.BuiltIn() != s.Kind.BuiltIn() {
			err = fmt.Errorf("tree %q: the catalog has another type called %s, so a file would mean that one", doc.Name, known.Name)
		}
		if err == nil && s.Call != nil && !written[s.Call.Callee] {
			written[s.Call.Callee], err = true, marshalInto(c, files, s.Call.Name, s.Call.Callee)
		}
	})
	if err != nil {
		return nil, err
	}
	return files, nil
}

func marshalInto(c *model.Catalog, files map[string][]byte, name string, doc *model.Document) error {
	if name == "" || strings.ContainsAny(name, "/\\\x00") {
		return fmt.Errorf("tree %q: that cannot be the name of a file", name)
	}
	file := jsontree.NewObject().Add("format", jsontree.NewInt(fileFormat)).Add("name", jsontree.NewString(doc.Name)).
		AddFilled("description", jsontree.NewString(doc.Description))
	if err := addBody(c, file, doc); err != nil {
		return fmt.Errorf("tree %q: %w", name, err)
	}
	text := file.Format()
	if len(text) > jsontree.MaxSize {
		return fmt.Errorf("tree %q: the file would be larger than the limit of %d MiB", name, jsontree.MaxSize>>20)
	}
	if earlier, ok := files[name+".json"]; ok && !bytes.Equal(earlier, text) {
		return fmt.Errorf("two different trees are called %q", name)
	}
	if files[name+".json"] = text; doc.KindOf != nil {
		return marshalInto(c, files, doc.KindOf.Name, doc.KindOf)
	}
	return nil
}

func addBody(c *model.Catalog, file *jsontree.Value, doc *model.Document) error {
	if doc.KindOf != nil {
		defaults := jsontree.NewObject()
		for _, s := range doc.Defaults {
			if err := addValue(defaults, s.Key.Name.Value(), s.Value); err != nil {
				return fmt.Errorf("variable %q: %w", s.Key.Name.Value(), err)
			}
		}
		file.Add("kindOf", jsontree.NewString(doc.KindOf.Name)).AddFilled("defaults", defaults)
		return nil
	}
	variables, err := variablesJSON(c, doc.Variables)
	if err != nil {
		return err
	}
	root, err := nodeJSON(doc.Root)
	if err == nil {
		file.AddFilled("variables", variables).Add("root", root)
	}
	return err
}

func variablesJSON(c *model.Catalog, keys []*model.Key) (*jsontree.Value, error) {
	variables := jsontree.NewObject()
	for _, k := range keys {
		name, t := k.Name.Value(), c.TypeOfKey(k)
		if t == nil {
			return nil, fmt.Errorf("variable %q: the catalog has no name for its type; add bt.TypeOf[%s]", name, k.Type)
		}
		v := jsontree.NewObject().Add("type", jsontree.NewString(t.Name))
		if !k.Initial.IsZero() {
			if err := addValue(v, "default", k.Initial); err != nil {
				return nil, fmt.Errorf("variable %q: %w", name, err)
			}
		}
		if k.Scope == model.WorldScope {
			v.Add("world", jsontree.NewBool(true))
		} else {
			v.AddFilled("scope", jsontree.NewString(string(k.Scope)))
		}
		variables.Add(name, v.AddFilled("event", jsontree.NewString(k.Event)).AddFilled("description", jsontree.NewString(k.Doc)))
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

func nodeJSON(s *model.Spec) (*jsontree.Value, error) {
	params, err := ParamsJSON(s)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.Kind.Name, err)
	}
	children := jsontree.NewArray()
	for _, child := range s.Children {
		encoded, err := nodeJSON(child)
		if err != nil {
			return nil, err
		}
		children.Items = append(children.Items, encoded)
	}
	return jsontree.NewObject().Add("type", jsontree.NewString(s.Kind.Name)).AddFilled("name", jsontree.NewString(s.Name)).
		AddFilled("note", jsontree.NewString(s.Note)).AddFilled("params", params).AddFilled("children", children), nil
}

// ParamsJSON returns the params of a node.
func ParamsJSON(s *model.Spec) (*jsontree.Value, error) {
	if s.Call != nil {
		variables := jsontree.NewObject()
		for _, setting := range s.Call.Settings {
			encoded, err := argJSON(model.Arg{Literal: setting.Value, Variable: setting.Source, Expr: setting.Expr}, nil)
			if err != nil {
				return nil, fmt.Errorf("variable %q: %w", setting.Key.Name.Value(), err)
			}
			variables.Add(setting.Key.Name.Value(), encoded)
		}
		return jsontree.NewObject().Add("tree", jsontree.NewString(s.Call.Name)).AddFilled("variables", variables), nil
	}
	return argsJSON(s.Args, s.Kind.Fields)
}

func argsJSON(args []model.Arg, fields []*model.Field) (*jsontree.Value, error) {
	params := jsontree.NewObject()
	for i, a := range args {
		if f := fields[i]; !a.Omitted() {
			encoded, err := argJSON(a, f)
			if err != nil {
				return nil, fmt.Errorf("param %q: %w", f.Name, err)
			}
			params.Add(f.Name, encoded)
		}
	}
	return params, nil
}

// argJSON writes an argument of a field, or of a subtree's variable if f is nil.
func argJSON(a model.Arg, f *model.Field) (*jsontree.Value, error) {
	switch {
	case a.Literal.IsValid():
		return value.Encode(a.Literal)
	case a.Expr != nil:
		return jsontree.NewObject().Add("expr", jsontree.NewString(a.Expr.Text)), nil
	case a.Scorer != nil:
		return nodeJSON(a.Scorer)
	case a.Variable != nil && f != nil && f.Form == model.VariableOnly:
		return jsontree.NewString(a.Variable.Name.Value()), nil
	case a.Variable != nil:
		return jsontree.NewObject().Add("var", jsontree.NewString(a.Variable.Name.Value())), nil
	case len(a.List) == 0 && f.Fallback.IsValid(): // an omitted entry of a list
		return value.Encode(f.Fallback)
	case len(a.List) == 0:
		return value.Encode(reflect.Zero(f.Type))
	}
	list := jsontree.NewArray()
	for _, entry := range a.List {
		encoded, err := entryJSON(entry, f)
		if err != nil {
			return nil, err
		}
		list.Items = append(list.Items, encoded)
	}
	return list, nil
}

func entryJSON(entry model.Arg, f *model.Field) (*jsontree.Value, error) {
	if f.Form == model.GroupForm {
		return argsJSON(entry.List, f.Fields)
	}
	return argJSON(entry, f)
}
