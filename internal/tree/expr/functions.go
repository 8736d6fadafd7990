package expr

import (
	"cmp"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/thicket/thicket/internal/base/suggest"
)

// function takes from fewest to most arguments.
type function struct {
	fewest, most int
	form         string
	build        func(p *parser, name string, args []term) term
}

var functions = map[string]function{
	"min":   {2, MaxLength, "min(a, b, ...)", folded(lesser)},
	"max":   {2, MaxLength, "max(a, b, ...)", folded(greater)},
	"abs":   {1, 1, "abs(x)", choosing(func(x []operand[float64]) operand[float64] { return mapped{math.Abs, x[0]} })},
	"floor": {1, 1, "floor(x)", rounding(math.Floor)},
	"round": {1, 1, "round(x)", rounding(func(x float64) float64 { return unsigned(math.Round(x)) })},
	"ceil":  {1, 1, "ceil(x)", rounding(func(x float64) float64 { return unsigned(math.Ceil(x)) })},
	"sqrt":  {1, 1, "sqrt(x)", numeric(func(x []operand[float64]) term { return numberOf(mapped{squareRoot, x[0]}) })},
	"clamp": {3, 3, "clamp(x, low, high)", choosing(func(x []operand[float64]) operand[float64] {
		return arithmetic{lesser, arithmetic{greater, x[0], x[1]}, x[2]}
	})},
	"random":   {2, 2, "random(low, high)", numeric(func(x []operand[float64]) term { return numberOf(random{x[0], x[1]}) })},
	"point":    {2, 2, "point(x, y)", numeric(func(x []operand[float64]) term { return term{kind: Point, number: x[0], y: x[1]} })},
	"distance": {1, 2, "distance(to) or distance(from, to)", (*parser).distance},
}

func (p *parser) call(name token) term {
	f, ok := functions[name.text]
	if !ok {
		known := slices.Sorted(maps.Keys(functions))
		fail(name.column, "there is no function %s%s", name, cmp.Or(suggest.Hint(name.text, known), "; the functions are "+strings.Join(known, ", ")))
	}
	if name.text == "random" {
		p.draws++
	}
	var args []term
	for p.take(); !p.accept(")"); {
		if args = append(args, p.binary(1)); !p.accept(",") && !p.token.is(")") {
			p.unexpected(`an operator, "," or ")"`)
		}
	}
	if len(args) < f.fewest || len(args) > f.most {
		fail(name.column, "the number of arguments is wrong; write %s", f.form)
	}
	return f.build(p, name.text, args)
}

func numeric(build func([]operand[float64]) term) func(*parser, string, []term) term {
	return func(_ *parser, name string, args []term) term {
		numbers := make([]operand[float64], len(args))
		for i, arg := range args {
			numbers[i] = arg.need(Number, name).number
		}
		return build(numbers)
	}
}

// choosing makes a function that gives one of its arguments, whatever the sign, and so is whole if they all are.
func choosing(choose func([]operand[float64]) operand[float64]) func(*parser, string, []term) term {
	return func(p *parser, name string, args []term) term {
		result := numeric(func(x []operand[float64]) term { return numberOf(choose(x)) })(p, name, args)
		result.whole = !slices.ContainsFunc(args, func(arg term) bool { return !arg.whole })
		return result
	}
}

func rounding(to func(float64) float64) func(*parser, string, []term) term {
	return numeric(func(x []operand[float64]) term { return term{kind: Number, number: mapped{to, x[0]}, whole: true} })
}

// unsigned turns -0, which would be shown as such, into 0.
func unsigned(x float64) float64 { return cmp.Or(x, 0) }

// squareRoot is 0 below 0, where rounding can put a difference of squares. All processors round a square root alike.
func squareRoot(x float64) float64 { return math.Sqrt(max(x, 0)) }

func folded(by loop) func(*parser, string, []term) term {
	return choosing(func(x []operand[float64]) operand[float64] {
		result := x[0]
		for _, next := range x[1:] {
			result = arithmetic{by, result, next}
		}
		return result
	})
}

func (p *parser) distance(_ string, args []term) term {
	if len(args) == 1 {
		args = []term{{kind: Entity, entity: self{}}, args[0]}
	}
	for i, arg := range args {
		if arg.kind == Entity {
			args[i] = read(p.on(arg, Position), Position.Type, Point)
		} else if arg.kind != Point {
			fail(arg.column, "distance needs points or entities, not %s", arg.kind)
		}
	}
	a, b := args[0], args[1]
	from, to := wholePoint(a), wholePoint(b)
	if _, lent := from.source.(*other); from.source != nil && to.source != nil && !lent { // whose pointers would not outlast the other's
		return numberOf(span{from, to})
	}
	return numberOf(arithmetic{length, arithmetic{arithmetics["-"], a.number, b.number}, arithmetic{arithmetics["-"], a.y, b.y}})
}

// wholePoint returns where a point lies, if it is a pair of float64 that is read as it is.
func wholePoint(t term) field {
	x, isX := t.number.(number)
	y, isY := t.y.(number)
	if isX && isY && x.kind == reflect.Float64 && y.kind == reflect.Float64 && x.source == y.source && y.offset == x.offset+8 {
		return x.field
	}
	return field{}
}
