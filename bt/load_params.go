package bt

import (
	"slices"
	"strconv"

	"github.com/thicket/thicket/internal/jsontree"
)

func (r *treeReader) readParams(s *spec, params *jsontree.Value) {
	k := s.kind
	if k.unknown {
		return
	}
	before := r.report.errors
	names := make([]string, len(k.fields))
	s.args = make([]arg, len(k.fields))
	var named *ValueType // of the variable that the node has named so far
	for i, f := range k.fields {
		names[i] = f.name
		v := params.Get(f.name)
		if v == nil {
			continue
		}
		t := r.catalog.typeOfField(f)
		if t == nil && f.form != variableOnly {
			if t = named; t == nil {
				s.args[i].broken = true
				continue
			}
		}
		if s.args[i] = r.readField(v, f, t); s.args[i].variable != nil {
			named = r.catalog.typeOfKey(s.args[i].variable)
		}
	}
	for _, member := range params.Items {
		if !slices.Contains(names, member.Key) {
			r.unknownKey(member, "param", names)
		}
	}
	s.broken = r.report.errors > before || slices.ContainsFunc(s.args, func(a arg) bool { return a.broken })
}

func (r *treeReader) readField(v *jsontree.Value, f *field, t *ValueType) arg {
	what := "param " + strconv.Quote(f.name)
	if !f.list {
		return r.readArg(v, f.form, t, what)
	}
	a := arg{origin: r.at(v), broken: !r.expect(v, jsontree.Array, what)}
	if !a.broken {
		for _, item := range v.Items {
			entry := r.readArg(item, f.form, t, what)
			a.list, a.broken = append(a.list, entry), a.broken || entry.broken
		}
	}
	return a
}

// readArg reads a literal of type t, a variable of that type or a scoring function, as the form allows.
// If t is nil, a variable of any type will do.
func (r *treeReader) readArg(v *jsontree.Value, accepts form, t *ValueType, what string) arg {
	a := arg{origin: r.at(v)}
	name := v.Get("var")
	switch {
	case accepts == variableOnly && name == nil:
		name = v // a bare name will do where nothing but a variable could be meant
		fallthrough
	case name != nil && accepts != literalOnly:
		if name != v {
			r.only(v, "var")
		}
		a.variable = r.findVariable(name, t, what)
	case name != nil && len(v.Items) == 1:
		r.fail(v, "%s must be a literal, not a variable", what)
	case accepts == scoreForm && v.Kind == jsontree.Object:
		a.scorer = r.readScorer(v)
	default:
		a.literal, _ = r.decode(v, t, what)
	}
	a.broken = a.omitted()
	return a
}

func (r *treeReader) findVariable(name *jsontree.Value, t *ValueType, what string) *key {
	if !r.expect(name, jsontree.String, what+": a variable's name") {
		return nil
	}
	k := r.doc.variable(name.Text)
	switch {
	case k == nil:
		r.fail(name, `%s: variable %q is not declared in "variables"%s`, what, name.Text, r.hint(name.Text, r.doc.variableNames))
	case k.described == nil:
	case t != nil && !t.same(k.described):
		r.fail(name, "%s needs type %s, but variable %q has type %s", what, t.name, name.Text, k.described.name)
	default:
		return k
	}
	return nil
}

func (r *treeReader) readScorer(v *jsontree.Value) *spec {
	r.only(v, "type", "params")
	k := r.findKind(v, true, true)
	if k == nil {
		return nil
	}
	s := &spec{kind: k, origin: r.at(v)}
	r.readParams(s, r.member(v, "params", jsontree.Object))
	return s
}
