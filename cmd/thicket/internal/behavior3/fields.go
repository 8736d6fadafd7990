package behavior3

import (
	"math"
	"slices"
	"strconv"

	"github.com/thicket/thicket/internal/base/jsontree"
)

// fields is a type's params or a tree's variables, each with a type that holds every value seen for it.
type fields struct {
	ordered []*field
	byName  map[string]*field
}

type field struct {
	name, typ string
	initial   *jsontree.Value
}

// declareVariables makes variables of each tree's properties, and of those that calls give it.
func (p *project) declareVariables() {
	for _, t := range p.trees {
		t.variables.note(t.properties, true)
	}
	for _, t := range p.trees {
		for _, n := range t.nodes {
			if callee := p.treeByID[n.name]; callee != nil {
				callee.variables.note(n.properties, false)
			}
		}
	}
}

func (fs *fields) note(properties []*jsontree.Value, areDefaults bool) {
	if fs.byName == nil {
		fs.byName = map[string]*field{}
	}
	for _, p := range properties {
		if !isLiteral(p) {
			continue
		}
		f, typ := fs.byName[p.Key], typeOf(p)
		switch {
		case f == nil:
			f = &field{name: p.Key, typ: typ}
			fs.byName[p.Key], fs.ordered = f, append(fs.ordered, f)
		case f.typ == typ:
		case widen(f.typ) == widen(typ):
			f.typ = "number"
		default:
			f.typ = "any"
		}
		if areDefaults {
			f.initial = clone(p)
		}
	}
}

func typeOf(v *jsontree.Value) string {
	switch v.Kind {
	case jsontree.Bool:
		return "bool"
	case jsontree.String:
		return "string"
	case jsontree.Number:
		if _, err := strconv.ParseInt(v.Text, 10, 32); err == nil {
			return "int"
		}
		return "number"
	default:
		return "any"
	}
}

func widen(typ string) string {
	if typ == "int" {
		return "number"
	}
	return typ
}

// isLiteral reports whether a tree file would read a property back as it is. It would take null for
// an omission and {"var": ...} for a variable, and refuse an empty name or a number out of range.
func isLiteral(p *jsontree.Value) bool {
	return p.Key != "" && p.Kind != jsontree.Null && p.Get("var") == nil && !overflows(p)
}

func overflows(v *jsontree.Value) bool {
	if v.Kind == jsontree.Number {
		n, _ := numberIn(v)
		return math.IsInf(n, 0)
	}
	return slices.ContainsFunc(v.Items, overflows)
}

// clone is needed because adding a value to an object changes its key.
func clone(v *jsontree.Value) *jsontree.Value {
	copied := *v
	return &copied
}

func (f *field) addTo(object *jsontree.Value, typ string) *jsontree.Value {
	if object.Add("type", jsontree.NewString(typ)); f.initial != nil {
		object.Add("default", f.initial)
	}
	return object
}

func (fs *fields) asVariables() *jsontree.Value {
	variables := jsontree.NewObject()
	for _, f := range fs.ordered {
		variables.Add(f.name, f.addTo(jsontree.NewObject(), f.typ))
	}
	return variables
}

// asParams lets a param take fractions, although the project has given it only whole numbers so far.
func (fs *fields) asParams() *jsontree.Value {
	params := jsontree.NewArray()
	for _, f := range fs.ordered {
		params.Items = append(params.Items, f.addTo(jsontree.NewObject().Add("name", jsontree.NewString(f.name)), widen(f.typ)))
	}
	return params
}
