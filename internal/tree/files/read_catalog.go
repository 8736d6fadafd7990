package files

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"reflect"
	"slices"
	"strconv"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/tree/expr"
	"github.com/thicket/thicket/internal/tree/model"
)

// ReadCatalog adds what a catalog file describes.
func ReadCatalog(into *model.Catalog, fsys fs.FS, file string, r *model.Report) {
	f, err := openFile(fsys, file, into, r)
	switch {
	case err != nil:
		r.Add(model.Problem{File: file, Message: whyUnreadable(err)}, model.Origin{})
	case f != nil && f.Root.Get("root") != nil:
		f.fail(f.Root, "this is a tree file, not a catalog")
	case f != nil:
		f.readCatalog()
	}
}

const maxCatalogTypes = 1000

func (f *treeFile) readCatalog() {
	f.reportDuplicates()
	f.only(f.Root, "format", "types", "components", "nodes")
	types := f.member(f.Root, "types", jsontree.Object)
	if len(types.Items) > maxCatalogTypes {
		f.fail(types, "there are more than %d types", maxCatalogTypes)
		return
	}
	for _, v := range types.Items {
		if f.catalog.TypeNamed(v.Key) == nil {
			f.readValueType(v)
		}
	}
	f.readComponents()
	seen := map[string]bool{}
	for _, v := range f.member(f.Root, "nodes", jsontree.Array).Items {
		if f.path = []string{typeNameOf(v)}; !f.expect(v, jsontree.Object, "a node type") || f.flag(v, "builtIn") {
			continue
		}
		switch k := f.readKind(v); {
		case k.Name == "":
			f.fail(v, `the node type needs a "type"`)
		case seen[k.Name]:
			f.fail(v, "the node type is listed twice")
		default:
			f.catalog.Kinds[k.Name], seen[k.Name] = k, true
		}
	}
}

func (f *treeFile) readComponents() {
	components := f.member(f.Root, "components", jsontree.Object)
	if len(components.Items) > maxCatalogTypes {
		f.fail(components, "there are more than %d components", maxCatalogTypes)
		return
	}
	for _, v := range components.Items {
		if known := f.catalog.Components[v.Key]; known != nil && cmp.Or(expr.Shape(known.Type), jsontree.NewObject()).Compact() == v.Compact() {
			continue // it keeps its Go code
		}
		if t, at, err := expr.TypeOfShape(v); err != nil {
			f.fail(cmp.Or(at, v), "component %q: %v", v.Key, err)
		} else {
			f.catalog.Components[v.Key] = &expr.Component{Name: v.Key, Type: t, Handle: model.NamedNeed(v.Key)}
		}
	}
}

func (f *treeFile) readValueType(v *jsontree.Value) {
	t, schema := &model.Type{Name: v.Key, Type: model.AnyType.Type}, new(jsonschema.Schema)
	err := json.Unmarshal([]byte(v.Compact()), schema)
	if err == nil && hasReference(v) {
		err = errors.New("a schema here cannot use $ref")
	}
	if err == nil {
		t.Schema, err = schema.Resolve(nil)
	}
	if err != nil {
		f.fail(v, "type %q: %v", v.Key, err)
		return
	}
	f.catalog.Types = append(f.catalog.Types, t)
}

// hasReference finds what could make a schema refer to itself without end.
func hasReference(v *jsontree.Value) bool {
	return v.Key == "$ref" || v.Key == "$dynamicRef" || slices.ContainsFunc(v.Items, hasReference)
}

func (f *treeFile) readKind(v *jsontree.Value) *model.Kind {
	f.only(v, "type", "category", "builtIn", "implemented", "endless", "description", "needs", "variables", "params")
	k := &model.Kind{
		Name: f.text(v, "type"), Doc: f.text(v, "description"), Endless: f.flag(v, "endless"), Uses: f.readVariables(v),
		Category: oneOf(f, v, "category", "", model.Action, model.Condition, model.Score, model.Composite, model.Decorator),
	}
	k.Placeholder = !f.flag(v, "implemented") && k.Category.Branches()
	for _, need := range f.member(v, "needs", jsontree.Array).Items {
		if f.expect(need, jsontree.String, "a need") {
			k.Needs = append(k.Needs, model.NamedNeed(need.Text))
		}
	}
	for _, param := range f.member(v, "params", jsontree.Array).Items {
		if f.expect(param, jsontree.Object, "a param") {
			k.Fields = append(k.Fields, f.readFieldType(param))
		}
	}
	return k
}

func (f *treeFile) readFieldType(v *jsontree.Value) *model.Field {
	f.only(v, "name", "type", "form", "list", "perChild", "required", "enum", "default", "min", "max", "description")
	fd := &model.Field{
		Name: f.text(v, "name"), Doc: f.text(v, "description"),
		Form: oneOf(f, v, "form", model.LiteralOrVar, model.LiteralOrVar, model.LiteralOnly, model.VariableOnly),
		List: f.flag(v, "list"), PerChild: f.flag(v, "perChild"), Required: f.flag(v, "required"),
	}
	what := "param " + strconv.Quote(fd.Name)
	for _, choice := range f.member(v, "enum", jsontree.Array).Items {
		if f.expect(choice, jsontree.String, what+": a choice") {
			fd.Choices = append(fd.Choices, choice.Text)
		}
	}
	if fd.Described = f.readType(v, what); fd.Described == nil {
		return fd
	}
	fd.Type = fd.Described.Type
	for key, into := range map[string]*reflect.Value{"default": &fd.Fallback, "min": &fd.Min, "max": &fd.Max} {
		if given := v.Get(key); given != nil {
			*into, _ = f.decode(given, fd.Described, what)
		}
	}
	return fd
}

func oneOf[S ~string](f *treeFile, object *jsontree.Value, key string, omitted S, allowed ...S) S {
	chosen := cmp.Or(S(f.text(object, key)), omitted)
	if !slices.Contains(allowed, chosen) {
		f.fail(cmp.Or(object.Get(key), object), "%q must be one of %q", key, allowed)
	}
	return chosen
}
