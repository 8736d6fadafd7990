package files

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/tree/model"
)

func (r *treeReader) readParams(s *model.Spec, params *jsontree.Value) {
	if !s.Kind.Unknown {
		s.Args, s.Broken = r.readFields(s.Kind.Fields, params)
	}
}

// readFields reads the params of a node, or of a group.
func (r *treeReader) readFields(fields []*model.Field, params *jsontree.Value) (args []model.Arg, broken bool) {
	before := r.report.Errors
	names := make([]string, len(fields))
	args = make([]model.Arg, len(fields))
	var named *model.Type // of the variable that the node has named so far
	for i, f := range fields {
		names[i] = f.Name
		v := params.Get(f.Name)
		if v == nil {
			continue
		}
		t := r.catalog.TypeOfField(f)
		if t == nil && f.Form != model.VariableOnly && f.Form != model.GroupForm && !f.Loose {
			if t = named; t == nil {
				args[i].Broken = true
				continue
			}
		}
		if args[i] = r.readField(v, f, t); args[i].Variable != nil {
			named = r.catalog.TypeOfKey(args[i].Variable)
		}
	}
	for _, member := range params.Items {
		if !slices.Contains(names, member.Key) {
			r.unknownKey(member, "param", names)
		}
	}
	return args, r.report.Errors > before || slices.ContainsFunc(args, func(a model.Arg) bool { return a.Broken })
}

func (r *treeReader) readField(v *jsontree.Value, f *model.Field, t *model.Type) model.Arg {
	what := "param " + strconv.Quote(f.Name)
	if !f.List {
		return r.readArg(v, f.Form, t, what)
	}
	a := model.Arg{Origin: r.at(v), Broken: !r.expect(v, jsontree.Array, what)}
	for i := 0; v.Kind == jsontree.Array && i < len(v.Items); i++ {
		item := v.Items[i]
		entry := model.Arg{Origin: r.at(item), Broken: true}
		switch {
		case t != nil && t.Omits(item) && f.Form != model.VariableOnly:
			if entry.Broken = false; !f.Fallback.IsValid() {
				r.warn(item, "%s: null counts as omitted, and there is no default, so this is zero", what)
			}
		case f.Form != model.GroupForm:
			entry = r.readArg(item, f.Form, t, what)
		case r.expect(item, jsontree.Object, what+": an entry"):
			entry.List, entry.Broken = r.readFields(f.Fields, item)
		}
		a.List, a.Broken = append(a.List, entry), a.Broken || entry.Broken
	}
	return a
}

// readArg reads a literal, a variable or an expression of type t, or a scoring function, as the form allows.
// If t is nil, any type will do.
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
	case isExpression(v, t) && accepts == model.LiteralOnly:
		r.fail(v, "%s must be a literal, not an expression", what)
	case isExpression(v, t):
		a.Expr = r.readExpression(v, cmp.Or(t, model.AnyType), what)
	case accepts == model.ScoreForm && v.Kind == jsontree.Object:
		a.Scorer = r.readScorer(v)
	default:
		a.Literal = r.readLiteral(v, accepts, cmp.Or(t, model.AnyType), what)
	}
	a.Broken = a.Omitted()
	return a
}

// isExpression is false of {"expr": ...} where that is a literal of the type, as it is of a map.
func isExpression(v *jsontree.Value, t *model.Type) bool {
	if v.Get("expr") == nil || t == nil {
		return v.Get("expr") != nil
	}
	_, complaints := t.Decode(v)
	return len(complaints) > 0
}

func (r *treeReader) readExpression(v *jsontree.Value, t *model.Type, what string) *model.Expression {
	r.only(v, "expr")
	text := v.Get("expr")
	switch {
	case !r.expect(text, jsontree.String, what+": an expression"):
		return nil
	case r.loader == nil: // for ReadAlone
		return &model.Expression{Text: text.Text, Type: t.Type}
	}
	e := r.names().Compile(text.Text, t)
	if e.Program == nil {
		r.fail(text, "%s: %s", what, e.Mistake)
		return nil
	}
	return e
}

// readLiteral knows the text that was meant to be an expression.
func (r *treeReader) readLiteral(v *jsontree.Value, accepts model.Form, t *model.Type, what string) reflect.Value {
	if v.Kind == jsontree.String && accepts != model.LiteralOnly {
		if _, complaints := t.Decode(v); len(complaints) > 0 {
			if p := r.names().Compile(v.Text, t).Program; p != nil && p.Reads() {
				r.fail(v, `%s: %s; an expression is written {"expr": %s}`, what, complaints[0].Message, v.Compact())
				return reflect.Value{}
			}
		}
	}
	literal, _ := r.decode(v, t, what)
	return literal
}

func (r *treeReader) names() model.Names {
	return model.Names{Variables: r.doc.Variables, Components: r.catalog.Components}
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
