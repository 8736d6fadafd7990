package bt

import (
	"reflect"
	"time"

	"github.com/thicket/thicket/internal/tree/model"
	"github.com/thicket/thicket/internal/tree/value"
)

// Param is a node's parameter: a literal, from [Lit]; a variable, from [Var.Param]; or an expression, from [Expr].
// The zero Param is an omitted one, and takes the field's default.
//
// In a leaf's params struct these tags describe a field to the loader, the schema and the editor:
//
//	json:"name"      its name in files; by default the field's, starting in lower case
//	doc:"text"       a description
//	default:"1.5s"   the value when omitted; only a Param can have one
//	min:"0" max:"9"  the range of a literal
//	enum:"a,b,c"     the strings allowed
//	required:"true"  it may not be omitted
//	read:"entry"     an expression is worked out when the node starts, and not in every tick
//	read:"demand"    it is worked out only by [Evaluate]
type Param[T any] struct {
	literal  [1]T // an array, so that literals and variables are read by the same code
	variable Var[T]
	formula  *formula
	given    bool
}

// Lit returns a parameter with the same value for every agent.
func Lit[T any](v T) Param[T] { return Param[T]{literal: [1]T{v}, given: true} }

func (p *Param[T]) isLiteral() bool { return p.variable.key == nil }

// Given reports whether the parameter was written, as opposed to omitted.
func (p *Param[T]) Given() bool { return p.given }

// Get returns the parameter's value for one agent. All agents share a literal's slices and maps: do not change them.
func (p *Param[T]) Get(agent Blackboard) T {
	if p.isLiteral() {
		return p.literal[0]
	}
	return p.variable.Get(agent)
}

// Of returns the parameter's values for a batch. They are valid until the leaf returns.
func (p *Param[T]) Of(batch Rows) Values[T] {
	if p.isLiteral() {
		return Values[T]{data: p.literal[:]}
	}
	b := batch.batch()
	return valuesAt[T](b.chunk, p.variable.mustResolve(b.node.scope))
}

// in is Of for built-in nodes, whose variables are always bound.
func (p *Param[T]) in(c *Chunk) Values[T] {
	if p.isLiteral() {
		return Values[T]{data: p.literal[:]}
	}
	return valuesAt[T](c, p.variable.bound)
}

// at is in for one row.
func (p *Param[T]) at(c *Chunk, row Row) T {
	if p.isLiteral() {
		return p.literal[0]
	}
	return *cellAt[T](c, p.variable.bound, row)
}

func (p *Param[T]) describe() (model.Form, reflect.Type) {
	return model.LiteralOrVar, reflect.TypeFor[T]()
}

func (p *Param[T]) written() arg {
	if !p.given {
		return arg{}
	}
	if p.formula != nil {
		return arg{Expr: p.formula.Expression}
	}
	if p.isLiteral() {
		return arg{Literal: value.Clone(reflect.ValueOf(&p.literal[0]).Elem())}
	}
	return p.variable.written()
}

func (p *Param[T]) bind(b binding) {
	p.given, p.formula = b.given, b.formula
	if b.variable != nil {
		p.variable.bind(b)
		return
	}
	if b.literal.IsValid() {
		reflect.ValueOf(&p.literal[0]).Elem().Set(b.literal)
	}
}

// Values is a parameter's value for each row of a batch.
type Values[T any] struct {
	data []T
	mask Row // 0 when all rows share data[0], which spares the loop a branch
}

// At returns the value for one row.
func (v Values[T]) At(row Row) T { return v.data[row&v.mask] }

func valuesAt[T any](c *Chunk, v *variable) Values[T] {
	data, ok := c.columns[v.column].([]T)
	if !ok {
		data = gather[T](c, c.columns[v.column].(*squadColumn))
	}
	return Values[T]{data: data, mask: v.rows}
}

// Number is what a constructor accepts for a number: a constant, a variable or an expression.
type Number interface {
	int | float64 | Var[float64] | Param[float64]
}

// NumberParam converts a [Number] to a parameter, for a constructor of your own that takes one.
func NumberParam[N Number](n N) Param[float64] {
	if whole, ok := any(n).(int); ok {
		return Lit(float64(whole))
	}
	return paramOf[float64](n)
}

// Int is likewise for a whole number.
type Int interface {
	int | Var[int] | Param[int]
}

// Bool is likewise for a truth.
type Bool interface {
	bool | Var[bool] | Param[bool]
}

// String is likewise for a text, such as an event's name.
type String interface {
	string | Var[string] | Param[string]
}

// Duration is what a constructor accepts for a length of game time: a constant, a variable or an expression.
type Duration interface {
	time.Duration | Var[time.Duration] | Param[time.Duration]
}

// paramOf converts a T, a Var[T] or a Param[T]; the callers' constraints allow nothing else.
func paramOf[T any](x any) Param[T] {
	switch x := x.(type) {
	case Param[T]:
		return x
	case Var[T]:
		return x.Param()
	}
	return Lit(x.(T))
}
