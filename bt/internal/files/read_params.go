package files

import (
	"slices"
	"strconv"
	"strings"

	"github.com/thicket/thicket/bt/internal/model"
	"github.com/thicket/thicket/internal/jsontree"
)

func (r *treeReader) readParams(s *model.Spec, params *jsontree.Value) {
	k := s.Kind
	if k.Unknown {
		return
	}
	before := r.report.Errors
	names := make([]string, len(k.Fields))
	s.Args = make([]model.Arg, len(k.Fields))
	var named *model.Type // of the variable that the node has named so far
	for i, f := range k.Fields {
		names[i] = f.Name
		v := params.Get(f.Name)
		if v == nil {
			continue
		}
		t := r.catalog.TypeOfField(f)
		if t == nil && f.Form != model.VariableOnly {
			if t = named; t == nil {
				s.Args[i].Broken = true
				continue
			}
		}
		if s.Args[i] = r.readField(v, f, t); s.Args[i].Variable != nil {
			named = r.catalog.TypeOfKey(s.Args[i].Variable)
		}
	}
	for _, member := range params.Items {
		if !slices.Contains(names, member.Key) {
			r.unknownKey(member, "param", names)
		}
	}
	s.Broken = r.report.Errors > before || slices.ContainsFunc(s.Args, func(a model.Arg) bool { return a.Broken })
}

func (r *treeReader) readField(v *jsontree.Value, f *model.Field, t *model.Type) model.Arg {
	what := "param " + strconv.Quote(f.Name)
	if !f.List {
		return r.readArg(v, f.Form, t, what)
	}
	a := model.Arg{Origin: r.at(v), Broken: !r.expect(v, jsontree.Array, what)}
	if !a.Broken {
		for _, item := range v.Items {
			entry := r.readArg(item, f.Form, t, what)
			a.List, a.Broken = append(a.List, entry), a.Broken || entry.Broken
		}
	}
	return a
}

// readArg reads a literal of type t, a variable of that type or a scoring function, as the form allows.
// If t is nil, a variable of any type will do.
func (r *treeReader) readArg(v *jsontree.Value, accepts model.Form, t *model.Type, what string) model.Arg {
	a := model.Arg{Origin: r.at(v)}
	name := v.Get("var")
	switch {
	case accepts == model.VariableOnly && name == nil:
		name = v // a bare name will do where nothing but a variable could be meant
		fallthrough
	case name != nil && accepts != model.LiteralOnly:
		if name != v {
			r.only(v, "var")
		}
		a.Variable = r.findVariable(name, t, what)
	case name != nil && len(v.Items) == 1:
		r.fail(v, "%s must be a literal, not a variable", what)
	case accepts == model.ScoreForm && v.Kind == jsontree.Object:
		a.Scorer = r.readScorer(v)
	default:
		a.Literal, _ = r.decode(v, t, what)
	}
	a.Broken = a.Omitted()
	return a
}

func (r *treeReader) findVariable(name *jsontree.Value, t *model.Type, what string) *model.Key {
	if !r.expect(name, jsontree.String, what+": a variable's name") {
		return nil
	}
	k := r.doc.Variable(name.Text)
	switch {
	case k == nil:
		r.fail(name, `%s: variable %q is not declared in "variables"%s`, what, name.Text, r.hint(name.Text, r.doc.VariableNames))
	case k.Described == nil:
	case t != nil && !t.Same(k.Described):
		r.fail(name, "%s needs type %s, but variable %q has type %s", what, t.Name, name.Text, k.Described.Name)
	default:
		return k
	}
	return nil
}

func (r *treeReader) readScorer(v *jsontree.Value) *model.Spec {
	r.only(v, "type", "params")
	k := r.findKind(v, true, true)
	if k == nil {
		return nil
	}
	s := &model.Spec{Kind: k, Origin: r.at(v)}
	r.readParams(s, r.member(v, "params", jsontree.Object))
	return s
}

// ReadAlone returns a tree of one node, from params as ParamsJSON wrote them, or nil if they do not fit its type.
func ReadAlone(k *model.Kind, params string, variables []*model.Key) *model.Document {
	file, err := jsontree.Read(strings.NewReader(params))
	if err != nil || file.Root.Kind != jsontree.Object {
		return nil
	}
	catalog, doc := model.NewCatalog(), &model.Document{Root: &model.Spec{Kind: k}}
	catalog.AddKind(k)
	for _, v := range variables {
		catalog.Learn(v.Type)
		described := *v
		described.Described = catalog.TypeFor(v.Type)
		doc.Variables = append(doc.Variables, &described)
	}
	r := &treeReader{treeFile: &treeFile{Source: &model.Source{File: file}, catalog: catalog, report: &model.Report{}}, doc: doc}
	if r.readParams(doc.Root, file.Root); doc.Root.Broken {
		return nil
	}
	return doc
}
