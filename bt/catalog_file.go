package bt

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"strconv"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/thicket/thicket/bt/internal/value"
	"github.com/thicket/thicket/internal/jsontree"
)

// File returns the catalog as a file, from which tools learn a game's node types without the game.
func (c *Catalog) File() ([]byte, error) {
	types, nodes := jsontree.NewObject(), jsontree.NewArray()
	for _, name := range c.typeNames() {
		schema, err := value.FromGo(c.typeNamed(name).jsonSchema())
		if err != nil {
			return nil, fmt.Errorf("type %q: %w", name, err)
		}
		types.Add(name, schema)
	}
	for _, k := range c.sortedKinds() {
		node, err := c.kindJSON(k)
		if err != nil {
			return nil, fmt.Errorf("node type %q: %w", k.name, err)
		}
		nodes.Items = append(nodes.Items, node)
	}
	return jsontree.NewObject().Add("format", jsontree.NewInt(fileFormat)).Add("types", types).Add("nodes", nodes).Format(), nil
}

func (c *Catalog) kindJSON(k *kind) (*jsontree.Value, error) {
	if len(k.mistakes) > 0 {
		return nil, errors.New(k.mistakes[0])
	}
	text, flag := jsontree.NewString, jsontree.NewBool
	params := jsontree.NewArray()
	for _, f := range k.fields {
		param := jsontree.NewObject().Add("name", text(f.name))
		if t := c.typeOfField(f); t != nil {
			param.Add("type", text(t.name))
		}
		choices := jsontree.NewArray()
		for _, choice := range f.choices {
			choices.Items = append(choices.Items, text(choice))
		}
		param.Add("form", text(string(f.form))).AddFilled("list", flag(f.list)).AddFilled("perChild", flag(f.perChild)).
			AddFilled("required", flag(f.required)).AddFilled("enum", choices)
		if err := errors.Join(addValue(param, "default", f.fallback), addValue(param, "min", f.min), addValue(param, "max", f.max)); err != nil {
			return nil, err
		}
		params.Items = append(params.Items, param.AddFilled("description", text(f.doc)))
	}
	needs := jsontree.NewArray()
	for _, need := range k.needs {
		needs.Items = append(needs.Items, text(need.Name()))
	}
	variables, err := c.variablesJSON(k.uses)
	return jsontree.NewObject().Add("type", text(k.name)).Add("category", text(string(k.category))).
		AddFilled("builtIn", flag(k.isBuiltIn())).AddFilled("endless", flag(k.endless)).AddFilled("description", text(k.doc)).
		AddFilled("needs", needs).AddFilled("variables", variables).AddFilled("params", params), err
}

// WithFile returns a catalog that also has the types that a catalog file describes. Trees that use them can be
// checked, edited and dry-run, but not loaded until Go code replaces them. The error, if any, is a [Problems].
func (c *Catalog) WithFile(fsys fs.FS, file string) (*Catalog, error) {
	extended, r := c.With(), &report{}
	f, err := openFile(fsys, file, extended, r)
	switch {
	case err != nil:
		r.add(Problem{File: file, Message: whyUnreadable(err)}, origin{})
	case f != nil && f.Root.Get("root") != nil:
		f.fail(f.Root, "this is a tree file, not a catalog")
	case f != nil:
		f.readCatalog()
	}
	if r.errors > 0 {
		return nil, r.sorted()
	}
	return extended, nil
}

const maxCatalogTypes = 1000

func (f *treeFile) readCatalog() {
	f.reportDuplicates()
	f.only(f.Root, "format", "types", "nodes")
	types := f.member(f.Root, "types", jsontree.Object)
	if len(types.Items) > maxCatalogTypes {
		f.fail(types, "there are more than %d types", maxCatalogTypes)
		return
	}
	for _, v := range types.Items {
		if f.catalog.typeNamed(v.Key) == nil {
			f.readValueType(v)
		}
	}
	seen := map[string]bool{}
	for _, v := range f.member(f.Root, "nodes", jsontree.Array).Items {
		if f.path = []string{typeNameOf(v)}; !f.expect(v, jsontree.Object, "a node type") || f.flag(v, "builtIn") {
			continue
		}
		switch k := f.readKind(v); {
		case k.name == "":
			f.fail(v, `the node type needs a "type"`)
		case seen[k.name]:
			f.fail(v, "the node type is listed twice")
		case f.catalog.kinds[k.name].isBuiltIn():
			f.fail(v, "that is the name of a built-in node type")
		default:
			f.catalog.kinds[k.name], seen[k.name] = k, true
		}
	}
}

func (f *treeFile) readValueType(v *jsontree.Value) {
	t, schema := &ValueType{name: v.Key, typ: anyType.typ}, new(jsonschema.Schema)
	err := json.Unmarshal([]byte(v.Compact()), schema)
	if err == nil && hasReference(v) {
		err = errors.New("a schema here cannot use $ref")
	}
	if err == nil {
		t.schema, err = schema.Resolve(nil)
	}
	if err != nil {
		f.fail(v, "type %q: %v", v.Key, err)
		return
	}
	f.catalog.types = append(f.catalog.types, t)
}

// hasReference finds what could make a schema refer to itself without end.
func hasReference(v *jsontree.Value) bool {
	return v.Key == "$ref" || v.Key == "$dynamicRef" || slices.ContainsFunc(v.Items, hasReference)
}

func (f *treeFile) readKind(v *jsontree.Value) *kind {
	f.only(v, "type", "category", "builtIn", "endless", "description", "needs", "variables", "params")
	k := &kind{
		name: f.text(v, "type"), doc: f.text(v, "description"), endless: f.flag(v, "endless"), uses: f.readVariables(v),
		category: oneOf(f, v, "category", "", Action, Condition, Score, Composite, Decorator),
	}
	for _, need := range f.member(v, "needs", jsontree.Array).Items {
		if f.expect(need, jsontree.String, "a need") {
			k.needs = append(k.needs, namedNeed(need.Text))
		}
	}
	for _, param := range f.member(v, "params", jsontree.Array).Items {
		if f.expect(param, jsontree.Object, "a param") {
			k.fields = append(k.fields, f.readFieldType(param))
		}
	}
	return k
}

// namedNeed is a need of which a catalog file has only the name.
type namedNeed string

func (n namedNeed) Name() string { return string(n) }

func (f *treeFile) readFieldType(v *jsontree.Value) *field {
	f.only(v, "name", "type", "form", "list", "perChild", "required", "enum", "default", "min", "max", "description")
	fd := &field{
		name: f.text(v, "name"), doc: f.text(v, "description"),
		form: oneOf(f, v, "form", literalOrVar, literalOrVar, literalOnly, variableOnly),
		list: f.flag(v, "list"), perChild: f.flag(v, "perChild"), required: f.flag(v, "required"),
	}
	what := "param " + strconv.Quote(fd.name)
	for _, choice := range f.member(v, "enum", jsontree.Array).Items {
		if f.expect(choice, jsontree.String, what+": a choice") {
			fd.choices = append(fd.choices, choice.Text)
		}
	}
	if fd.described = f.readType(v, what); fd.described == nil {
		return fd
	}
	fd.typ = fd.described.typ
	for key, into := range map[string]*reflect.Value{"default": &fd.fallback, "min": &fd.min, "max": &fd.max} {
		if given := v.Get(key); given != nil {
			*into, _ = f.decode(given, fd.described, what)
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
