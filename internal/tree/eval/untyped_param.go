package eval

import (
	"reflect"
	"unique"

	"github.com/thicket/thicket/internal/tree/expr"
	"github.com/thicket/thicket/internal/tree/model"
)

// AnyVar and AnyParam are params fields that take their type from the variable that is named.
type (
	AnyVar struct {
		Arg
		Binding
	}
	AnyParam AnyVar
)

func (v *AnyVar) describe() (model.Form, reflect.Type)   { return model.VariableOnly, nil }
func (v *AnyVar) written() Arg                           { return v.Arg }
func (v *AnyVar) bind(b Binding)                         { v.Binding = b }
func (p *AnyParam) describe() (model.Form, reflect.Type) { return model.LiteralOrVar, nil }
func (p *AnyParam) written() Arg                         { return p.Arg }
func (p *AnyParam) bind(b Binding)                       { p.Binding = b }

// AnyVarOf returns a variable as an argument.
func AnyVarOf[T any](v Var[T]) AnyVar { return AnyVar{Arg: v.written()} }

// AnyParamOf returns a param as an argument.
func AnyParamOf[T any](p Param[T]) AnyParam { return AnyParam{Arg: p.written()} }

// EntityParamOf returns a param as an argument that must be an entity.
func EntityParamOf[T any](p Param[T]) EntityParam { return EntityParam{AnyParamOf(p)} }

// EntityParam is a built-in node's param that takes the host's references to entities. However it is written, it becomes a formula.
type EntityParam struct{ AnyParam }

func (p *EntityParam) describe() (model.Form, reflect.Type) {
	return model.LiteralOrVar, model.EntityParam
}

// EntityFormula returns nil if the param is omitted, or is the literal that stands for no entity.
func (c *Compiler) EntityFormula(n *Instr, name string, b Binding) *Formula {
	var typ reflect.Type
	switch {
	case b.Formula != nil:
		typ = b.Formula.Type
	case b.Variable != nil:
		typ = b.Variable.Type
	case !b.Literal.IsValid() || b.Literal.IsZero():
		return nil
	default:
		typ = b.Literal.Type()
	}
	switch {
	case expr.KindOf(typ) != expr.Entity:
		c.Fail(n, "param %q must be an entity, not a %s", name, typ)
	case b.Variable != nil:
		known := model.Names{Variables: []*key{{Name: unique.Make("v"), Type: typ}}}
		return &Formula{known.Compile("v", model.AnyType), []*Slot{b.Variable}}
	case b.Literal.CanUint():
		return constantEntity(expr.Ref{Entity: expr.ID(b.Literal.Uint())})
	case b.Literal.IsValid():
		return constantEntity(expr.Ref{Name: b.Literal.Field(0).String(), Entity: expr.ID(b.Literal.Field(1).Uint())})
	}
	return b.Formula
}

func constantEntity(ref expr.Ref) *Formula {
	return &Formula{Expression: &model.Expression{Program: expr.Constant(ref)}}
}

// Entities returns each agent's entity, in scratch space, and the agents for which there is one.
func (e *Evaluator) Entities(f *Formula, in Mask) (byRow *[ChunkSize]expr.ID, found Mask) {
	m := e.Machine(f, in)
	if e.exprs.entities == nil {
		e.exprs.entities = new([ChunkSize]expr.ID)
	}
	return e.exprs.entities, in.Minus(maskOfSet(m.Entities(f.Program, in.words(), e.exprs.entities)))
}

// Values returns a formula's result for each agent, in scratch space, and the agents for which there is one.
func (e *Evaluator) Values(f *Formula, in Mask) (byRow []any, found Mask) {
	m := e.Machine(f, in)
	if e.exprs.values == nil {
		e.exprs.values = make([]any, ChunkSize)
	}
	return e.exprs.values.([]any), in.Minus(maskOfSet(m.Store(f.Program, in.words(), e.exprs.values)))
}
