package eval

import (
	"reflect"

	"github.com/thicket/thicket/internal/tree/model"
	"github.com/thicket/thicket/internal/tree/value"
)

// Param is the engine's side of bt.Param. That is defined as this type, and so has the methods of param but not those of Param.
type Param[T any] struct{ param[T] }

type param[T any] struct {
	literal  [1]T // an array, so that literals and variables are read by the same code
	variable Var[T]
	formula  *Formula
	given    bool
}

func Lit[T any](v T) Param[T] { return Param[T]{param[T]{literal: [1]T{v}, given: true}} }

func (p *Param[T]) IsLiteral() bool { return p.variable.key == nil }

func (p *Param[T]) Given() bool { return p.given }

func (p *Param[T]) Get(agent Blackboard) T {
	if p.IsLiteral() {
		return p.literal[0]
	}
	return p.variable.Get(agent)
}

func (p *Param[T]) Of(batch Rows) Values[T] {
	if p.IsLiteral() {
		return Values[T]{data: p.literal[:]}
	}
	b := batch.batch()
	return valuesAt[T](b.chunk, p.variable.mustResolve(b.node.scope))
}

// In is Of for built-in nodes, whose variables are always bound.
func (p *Param[T]) In(c *Chunk) Values[T] {
	if p.IsLiteral() {
		return Values[T]{data: p.literal[:]}
	}
	return valuesAt[T](c, p.variable.bound)
}

// At is in for one row.
func (p *Param[T]) At(c *Chunk, row Row) T {
	if p.IsLiteral() {
		return p.literal[0]
	}
	return *cellAt[T](c, p.variable.bound, row)
}

func (p *param[T]) describe() (model.Form, reflect.Type) {
	return model.LiteralOrVar, reflect.TypeFor[T]()
}

func (p *param[T]) written() Arg {
	if !p.given {
		return Arg{}
	}
	if p.formula != nil {
		return Arg{Expr: p.formula.Expression}
	}
	if p.variable.key == nil {
		return Arg{Literal: value.Clone(reflect.ValueOf(&p.literal[0]).Elem())}
	}
	return p.variable.written()
}

func (p *param[T]) bind(b Binding) {
	p.given, p.formula = b.given, b.Formula
	if b.Variable != nil {
		p.variable.bind(b)
		return
	}
	if b.Literal.IsValid() {
		reflect.ValueOf(&p.literal[0]).Elem().Set(b.Literal)
	}
}

type Values[T any] struct {
	data []T
	mask Row // 0 when all rows share data[0], which spares the loop a branch
}

func (v Values[T]) At(row Row) T { return v.data[row&v.mask] }

func valuesAt[T any](c *Chunk, v *Slot) Values[T] {
	data, ok := c.columns[v.Column].([]T)
	if !ok {
		data = gather[T](c, c.columns[v.Column].(*squadColumn))
	}
	return Values[T]{data: data, mask: v.Rows}
}

// Literal returns the value of a param that has no variable or expression.
func (p *Param[T]) Literal() T { return p.literal[0] }

// Binding returns what a compiled param reads.
func (p *Param[T]) Binding() Binding { return Binding{Variable: p.variable.bound, Formula: p.formula} }

// ParamOf returns a compiled argument as a param.
func ParamOf[T any](b Binding) (p Param[T]) {
	p.bind(b)
	return p
}
