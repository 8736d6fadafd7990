package eval

import (
	"reflect"
	"strconv"

	"github.com/thicket/thicket/internal/tree/model"
)

// binder is a params field that the compiler fills with a literal or a variable's place.
type binder interface {
	describe() (model.Form, reflect.Type)
	written() Arg
	bind(b Binding)
}

// Binding is a compiled argument: a variable of the program, an expression, a scoring function, a list, or else a literal,
// which is invalid for the zero value. An expression that is worked out before its node is ticked has a variable too, for its results.
type Binding struct {
	Literal  reflect.Value
	Variable *Slot
	Formula  *Formula
	scorer   scoring
	List     []Binding
	given    bool
}

// bindParams builds the params struct that one appearance of a node reads while ticking.
func (c *Compiler) bindParams(n *Instr) (params reflect.Value, sound bool) {
	k, before := n.Spec.Kind, c.Errors
	for _, mistake := range k.Mistakes {
		c.Fail(n, "%s", mistake)
	}
	for _, used := range k.Uses {
		c.declareWritten(n, used)
	}
	n.Args = c.bindFields(n, k.Fields, n.Spec.Args, origin{})
	if n.Spec.Broken || c.Errors > before {
		return params, false
	}
	if k.Params != nil {
		params = reflect.New(k.Params).Elem()
		fill(params, k.Fields, n.Args)
	}
	return params, true
}

// bindFields binds the params of a node, or of a group that is at some place within it.
func (c *Compiler) bindFields(n *Instr, fields []*Field, args []Arg, at origin) []Binding {
	bound := make([]Binding, len(fields))
	for i, f := range fields {
		if a := args[i]; f.Required && a.Omitted() && !a.Broken && (!f.PerChild || len(n.Spec.Children) > 0) {
			c.Complain(n, at, false, "param %q is required", f.Name)
		}
		bound[i] = c.bindField(n, f, args[i])
	}
	return bound
}

func (c *Compiler) bindField(n *Instr, f *Field, a Arg) Binding {
	if !f.List {
		return c.bindArg(n, f, a, f.Name)
	}
	if f.PerChild && len(a.List) > 0 && len(a.List) != len(n.Spec.Children) {
		c.Complain(n, a.Origin, false, "param %q has %d entries for %d children", f.Name, len(a.List), len(n.Spec.Children))
		return Binding{}
	}
	var b Binding
	for i, entry := range a.List {
		if f.Form != model.GroupForm {
			b.List = append(b.List, c.bindArg(n, f, entry, f.Name+"["+strconv.Itoa(i)+"]"))
		} else if len(entry.List) > 0 {
			b.List = append(b.List, Binding{List: c.bindFields(n, f.Fields, entry.List, entry.Origin)})
		}
	}
	return b
}

// bindArg takes the name that tells the argument from all others of its node.
func (c *Compiler) bindArg(n *Instr, f *Field, a Arg, name string) Binding {
	b := Binding{Literal: f.Fallback, given: !a.Omitted()}
	switch {
	case a.Literal.IsValid():
		if err := f.Check(a.Literal); err != nil {
			c.Complain(n, a.Origin, false, "param %q: %v", f.Name, err)
		}
		b.Literal = a.Literal
	case a.Expr != nil:
		b.Literal, b.Formula = reflect.Value{}, c.bindExpression(n, f.Name, a.Expr, a.Origin)
		if f.Reading != model.OnDemand {
			b.Variable = c.reserveResults(n, f, b.Formula, name)
		}
	case a.Scorer != nil:
		call := &Instr{Index: n.Index, parent: n, Spec: a.Scorer, scope: n.scope, within: name + "."}
		if params, sound := c.bindParams(call); sound {
			b.scorer, _ = c.build(call, params).(scoring)
			b.List = call.Args // for Literals
		}
	case a.Variable != nil && f.Form == model.VariableOnly && !f.ReadOnly:
		b.Variable = c.declareWritten(n, a.Variable)
	case a.Variable != nil:
		b.Variable = c.declare(n, a.Variable)
	}
	return b
}

func fill(params reflect.Value, fields []*Field, bound []Binding) {
	for i, f := range fields {
		into, b := params.Field(f.Index), bound[i]
		switch {
		case f.List:
			into.Set(reflect.MakeSlice(into.Type(), len(b.List), len(b.List)))
			for i, entry := range b.List {
				if f.Form == model.GroupForm {
					fill(into.Index(i), f.Fields, entry.List)
				} else {
					into.Index(i).Addr().Interface().(binder).bind(entry)
				}
			}
		case f.Form != model.LiteralOnly:
			into.Addr().Interface().(binder).bind(b)
		case b.Literal.IsValid():
			into.Set(b.Literal)
		}
	}
}
