package model

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/thicket/thicket/internal/tree/expr"
)

// Expression is a param that is worked out for each agent.
type Expression struct {
	Text string
	// Type is that of the param.
	Type reflect.Type
	// Program is nil if the text has a Mistake, or if nothing will ever evaluate it.
	Program *expr.Program
	Mistake string
	// Truncated says that the result may have a fraction, which the param cannot hold.
	Truncated bool
	// Variables is those that the program reads, in its order.
	Variables []*Key
}

// Names is what an expression may name.
type Names struct {
	Variables  []*Key
	Components map[string]*expr.Component
}

// Compile types an expression for a param.
func (n Names) Compile(text string, param *Type) *Expression {
	e := &Expression{Text: text, Type: param.Type}
	want := param.ExprKind()
	if want == expr.Any && param != AnyType {
		e.Mistake = fmt.Sprintf("an expression gives a number, a bool, a string, an entity or a point, never a %s", param.Name)
		return e
	}
	program, err := expr.Compile(text, n, want)
	if err != nil {
		e.Mistake = fmt.Sprintf("column %d of the expression: %s", err.Column, err.Message)
		return e
	}
	for _, name := range program.Variables {
		e.Variables = append(e.Variables, n.key(name))
	}
	e.Program, e.Truncated = program, param.Whole() && !program.Whole
	return e
}

func (n Names) key(name string) *Key { return (&Document{Variables: n.Variables}).Variable(name) }

// Variable is for package expr.
func (n Names) Variable(name string) (expr.Variable, bool) {
	k := n.key(name)
	if k == nil {
		return expr.Variable{}, false
	}
	return k.Operand(), true
}

// Operand returns what the variable is to an expression.
func (k *Key) Operand() expr.Variable {
	t := cmp.Or(k.Described, &Type{Type: k.Type})
	return expr.Variable{Type: k.Type, Kind: t.ExprKind(), Whole: t.Whole()}
}

// Component is for package expr.
func (n Names) Component(name string) *expr.Component { return n.Components[name] }

// All is for package expr.
func (n Names) All() []string {
	return append((&Document{Variables: n.Variables}).VariableNames(), slices.Sorted(maps.Keys(n.Components))...)
}

// ExprKind returns what values of the type are to an expression, or expr.Any if it cannot use them.
func (t *Type) ExprKind() expr.Kind {
	if t.Schema == nil {
		return expr.KindOf(t.Type)
	}
	schema := t.Schema.Schema()
	for _, name := range append([]string{schema.Type}, schema.Types...) {
		switch name {
		case "number", "integer":
			return expr.Number
		case "boolean":
			return expr.Bool
		case "string":
			return expr.String
		}
	}
	return expr.Any
}

// Whole reports whether the type is a number that cannot hold a fraction.
func (t *Type) Whole() bool {
	if t.Schema == nil {
		return expr.IsWhole(t.Type)
	}
	schema := t.Schema.Schema()
	return schema.Type == "integer" || slices.Contains(schema.Types, "integer")
}

// NamedNeed is a need, or a component, of which a catalog file has only a description.
type NamedNeed string

// Name makes it a Need.
func (n NamedNeed) Name() string { return string(n) }
