package bt

import (
	"reflect"
	"time"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/node"
)

// Number is what a constructor accepts for a number: a constant, a variable or an expression.
type Number interface {
	int | float64 | Var[float64] | Param[float64]
}

// NumberParam converts a [Number] to a parameter, for a constructor of your own that takes one.
func NumberParam[N Number](n N) Param[float64] { return Param[float64](paramOf[float64](n)) }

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
func paramOf[T any](x any) eval.Param[T] {
	switch x := x.(type) {
	case Param[T]:
		return eval.Param[T](x)
	case Var[T]:
		return eval.Var[T](x).Param()
	}
	if whole, ok := x.(int); ok && reflect.TypeFor[T]() == reflect.TypeFor[float64]() {
		x = float64(whole)
	}
	return eval.Lit(x.(T))
}

func lasting[D Duration](d D) node.TimerParams {
	return node.TimerParams{Duration: paramOf[time.Duration](d)}
}

func varOf[T any](v Var[T]) eval.AnyVar { return eval.AnyVarOf(eval.Var[T](v)) }

func valueOf[T any](p Param[T]) eval.AnyParam { return eval.AnyParamOf(eval.Param[T](p)) }

func entityOf[T any](p Param[T]) eval.EntityParam { return eval.EntityParamOf(eval.Param[T](p)) }

// none is the params of the node types that take none.
var none eval.NoParams
