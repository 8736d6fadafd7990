package eval

import (
	"reflect"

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
