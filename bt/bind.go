package bt

import (
	"reflect"
	"strconv"

	"github.com/thicket/thicket/internal/tree/model"
)

// binder is a params field that the compiler fills with a literal or a variable's place.
type binder interface {
	describe() (model.Form, reflect.Type)
	written() arg
	bind(b binding)
}

// binding is a compiled argument: a variable of the program, an expression, a scoring function, a list, or else a literal,
// which is invalid for the zero value. An expression that is worked out before its node is ticked has a variable too, for its results.
type binding struct {
	literal  reflect.Value
	variable *variable
	formula  *formula
	scorer   scoring
	list     []binding
	given    bool
}

// bindParams builds the params struct that one appearance of a node reads while ticking.
func (c *compiler) bindParams(n *instr) (params reflect.Value, sound bool) {
	k, before := n.spec.Kind, c.Errors
	for _, mistake := range k.Mistakes {
		c.fail(n, "%s", mistake)
	}
	for _, used := range k.Uses {
		c.declareWritten(n, used)
	}
	n.args = c.bindFields(n, k.Fields, n.spec.Args, origin{})
	if n.spec.Broken || c.Errors > before {
		return params, false
	}
	if k.Params != nil {
		params = reflect.New(k.Params).Elem()
		fill(params, k.Fields, n.args)
	}
	return params, true
}

// bindFields binds the params of a node, or of a group that is at some place within it.
func (c *compiler) bindFields(n *instr, fields []*field, args []arg, at origin) []binding {
	bound := make([]binding, len(fields))
	for i, f := range fields {
		if a := args[i]; f.Required && a.Omitted() && !a.Broken && (!f.PerChild || len(n.spec.Children) > 0) {
			c.complain(n, at, false, "param %q is required", f.Name)
		}
		bound[i] = c.bindField(n, f, args[i])
	}
	return bound
}

func (c *compiler) bindField(n *instr, f *field, a arg) binding {
	if !f.List {
		return c.bindArg(n, f, a, f.Name)
	}
	if f.PerChild && len(a.List) > 0 && len(a.List) != len(n.spec.Children) {
		c.complain(n, a.Origin, false, "param %q has %d entries for %d children", f.Name, len(a.List), len(n.spec.Children))
		return binding{}
	}
	var b binding
	for i, entry := range a.List {
		if f.Form != model.GroupForm {
			b.list = append(b.list, c.bindArg(n, f, entry, f.Name+"["+strconv.Itoa(i)+"]"))
		} else if len(entry.List) > 0 {
			b.list = append(b.list, binding{list: c.bindFields(n, f.Fields, entry.List, entry.Origin)})
		}
	}
	return b
}

// bindArg takes the name that tells the argument from all others of its node.
func (c *compiler) bindArg(n *instr, f *field, a arg, name string) binding {
	b := binding{literal: f.Fallback, given: !a.Omitted()}
	switch {
	case a.Literal.IsValid():
		if err := f.Check(a.Literal); err != nil {
			c.complain(n, a.Origin, false, "param %q: %v", f.Name, err)
		}
		b.literal = a.Literal
	case a.Expr != nil:
		b.literal, b.formula = reflect.Value{}, c.bindExpression(n, f.Name, a.Expr, a.Origin)
		if f.Reading != model.OnDemand {
			b.variable = c.reserveResults(n, f, b.formula, name)
		}
	case a.Scorer != nil:
		call := &instr{index: n.index, parent: n, spec: a.Scorer, scope: n.scope, within: name + "."}
		if params, sound := c.bindParams(call); sound {
			b.scorer, _ = c.build(call, params).(scoring)
			b.list = call.args // for Literals
		}
	case a.Variable != nil && f.Form == model.VariableOnly && !f.ReadOnly:
		b.variable = c.declareWritten(n, a.Variable)
	case a.Variable != nil:
		b.variable = c.declare(n, a.Variable)
	}
	return b
}

func fill(params reflect.Value, fields []*field, bound []binding) {
	for i, f := range fields {
		into, b := params.Field(f.Index), bound[i]
		switch {
		case f.List:
			into.Set(reflect.MakeSlice(into.Type(), len(b.list), len(b.list)))
			for i, entry := range b.list {
				if f.Form == model.GroupForm {
					fill(into.Index(i), f.Fields, entry.list)
				} else {
					into.Index(i).Addr().Interface().(binder).bind(entry)
				}
			}
		case f.Form != model.LiteralOnly:
			into.Addr().Interface().(binder).bind(b)
		case b.literal.IsValid():
			into.Set(b.literal)
		}
	}
}
