package node

import (
	"cmp"
	"reflect"
	"time"

	"github.com/thicket/thicket/internal/base/clock"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/expr"
	"github.com/thicket/thicket/internal/tree/value"
)

// relation says which of less, equal and greater count as a match.
type relation [3]byte

var relations = map[string]relation{
	"==": {0, 1, 0}, "!=": {1, 0, 1}, "<": {1, 0, 0}, "<=": {1, 1, 0}, ">": {0, 0, 1}, ">=": {0, 1, 1},
}

// operands makes the ops for a variable and a value of one type. An op is nil if the type does not allow it.
type operands interface {
	assign() eval.Op
	add() eval.Op
	compare(r relation) eval.Op
}

// operandsOf picks plain loops for the common types, and reflection, which is slower but allocates no more, for the rest.
func operandsOf(v, with eval.Binding) operands {
	general := reflected{v.Variable, with}
	switch v.Variable.Type {
	case reflect.TypeFor[float64]():
		return newNumeric[float64](general)
	case reflect.TypeFor[int]():
		return whole[int]{newNumeric[int](general)}
	case reflect.TypeFor[time.Duration]():
		return whole[time.Duration]{newNumeric[time.Duration](general)}
	}
	return general
}

type numeric[T float64 | int | time.Duration] struct {
	variable *eval.Slot
	with     eval.Param[T]
	relation relation // of a comparison
}

func newNumeric[T float64 | int | time.Duration](r reflected) *numeric[T] {
	o := &numeric[T]{variable: r.variable}
	o.with = eval.ParamOf[T](r.with)
	return o
}

// These return method values: the compiler does not inline calls in a copy of a closure, as it would make here.
func (o *numeric[T]) assign() eval.Op { return eval.Instant(o.assignAll) }
func (o *numeric[T]) add() eval.Op    { return eval.Instant(o.addAll) }

func (o *numeric[T]) compare(r relation) eval.Op {
	o.relation = r
	return eval.Instant(o.compareAll)
}

func (o *numeric[T]) assignAll(e *eval.Evaluator, in eval.Mask) eval.Mask {
	cells, with := eval.CellsAt[T](e.Chunk, o.variable), o.with.In(e.Chunk)
	for _, row := range e.Rows(in) {
		*cells.At(row) = with.At(row)
	}
	return in
}

func (o *numeric[T]) addAll(e *eval.Evaluator, in eval.Mask) eval.Mask {
	cells, with := eval.CellsAt[T](e.Chunk, o.variable), o.with.In(e.Chunk)
	for _, row := range e.Rows(in) {
		*cells.At(row) += with.At(row)
	}
	return in
}

// compareAll notes two bits for each agent, and applies the relation to all agents at once.
func (o *numeric[T]) compareAll(e *eval.Evaluator, in eval.Mask) (matched eval.Mask) {
	cells, with := eval.CellsAt[T](e.Chunk, o.variable), o.with.In(e.Chunk)
	for _, row := range e.Rows(in) {
		a, b := *cells.At(row), with.At(row)
		e.Marks[row] = eval.Mark(a <= b) | eval.Mark(a >= b)<<1
	}
	atMost, atLeast := e.Marks.Planes(in)
	less, equal, greater := o.relation[0] != 0, o.relation[1] != 0, o.relation[2] != 0
	if less && greater { // a NaN has neither bit, and is only unequal
		return in.Minus(atMost.And(atLeast))
	}
	if equal {
		matched = atMost.And(atLeast)
	}
	if less {
		matched = matched.Or(atMost.Minus(atLeast))
	}
	if greater {
		matched = matched.Or(atLeast.Minus(atMost))
	}
	return matched
}

// whole is a numeric whose sums stop at the ends of its range, so that a count never turns negative by rising.
type whole[T int | time.Duration] struct{ *numeric[T] }

func (o whole[T]) add() eval.Op { return eval.Instant(o.addAll) }

func (o whole[T]) addAll(e *eval.Evaluator, in eval.Mask) eval.Mask {
	cells, with := eval.CellsAt[T](e.Chunk, o.variable), o.with.In(e.Chunk)
	for _, row := range e.Rows(in) {
		cell := cells.At(row)
		*cell = clock.Add(*cell, with.At(row))
	}
	return in
}

type reflected struct {
	variable *eval.Slot
	with     eval.Binding
}

func (o reflected) at(c *eval.Chunk, row eval.Row) (cell, with reflect.Value) {
	with = o.with.Literal
	if other := o.with.Variable; other != nil {
		with = c.Cell(other.Column, row&other.Rows)
	}
	return c.Cell(o.variable.Column, row&o.variable.Rows), with
}

func (o reflected) assign() eval.Op {
	return eval.Instant(func(e *eval.Evaluator, in eval.Mask) eval.Mask {
		for _, row := range e.Rows(in) {
			value.Copy(o.at(e.Chunk, row))
		}
		return in
	})
}

func (reflected) add() eval.Op { return nil }

func (o reflected) compare(r relation) eval.Op {
	typ := o.variable.Type
	order := func(a, b reflect.Value) byte { return eval.Mark(a.Equal(b)) }
	switch {
	case typ == expr.RefType() && r[0] == r[2]:
		return o.compareEntities(r)
	case typ.Kind() == reflect.Bool:
		order = func(a, b reflect.Value) byte { return eval.Mark(a.Bool() == b.Bool()) }
	case typ.Kind() == reflect.Interface:
		order = func(a, b reflect.Value) byte { return eval.Mark(reflect.DeepEqual(a.Interface(), b.Interface())) }
	}
	if typ.Kind() == reflect.String {
		order = func(a, b reflect.Value) byte { return byte(cmp.Compare(a.String(), b.String()) + 1) }
	} else if r[0] != r[2] || !typ.Comparable() {
		return nil
	}
	return eval.Instant(func(e *eval.Evaluator, in eval.Mask) eval.Mask {
		for _, row := range e.Rows(in) {
			e.Marks[row] = r[order(o.at(e.Chunk, row))]
		}
		return e.Marked(in)
	})
}

// compareEntities takes a name and a remembered entity for equal while the entity has that name.
func (o reflected) compareEntities(r relation) eval.Op {
	return eval.Instant(func(e *eval.Evaluator, in eval.Mask) eval.Mask {
		world := e.Machine(nil, in).World
		for _, row := range e.Rows(in) {
			cell, with := o.at(e.Chunk, row)
			a, b := expr.RefOf(cell), expr.RefOf(with)
			same := a == b
			if !same {
				entity := world.Resolve(a)
				same = entity != 0 && entity == world.Resolve(b)
			}
			e.Marks[row] = r[eval.Mark(same)]
		}
		return e.Marked(in)
	})
}
