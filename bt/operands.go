package bt

import (
	"cmp"
	"reflect"
	"time"

	"github.com/thicket/thicket/internal/base/clock"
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
	assign() op
	add() op
	compare(r relation) op
}

// operandsOf picks plain loops for the common types, and reflection, which is slower but allocates no more, for the rest.
func operandsOf(v, with binding) operands {
	general := reflected{v.variable, with}
	switch v.variable.Type {
	case reflect.TypeFor[float64]():
		return newNumeric[float64](general)
	case reflect.TypeFor[int]():
		return whole[int]{newNumeric[int](general)}
	case reflect.TypeFor[time.Duration]():
		return whole[time.Duration]{newNumeric[time.Duration](general)}
	}
	return general
}

// instant is an op that finishes at once. It returns the agents that succeeded.
type instant func(e *Evaluator, in Mask) Mask

func (f instant) tick(e *Evaluator, _ *instr, in Mask) (succeeded, running Mask) {
	return f(e, in.Minus(e.dropped)), in.And(e.dropped)
}

type numeric[T float64 | int | time.Duration] struct {
	variable *variable
	with     Param[T]
	relation relation // of a comparison
}

func newNumeric[T float64 | int | time.Duration](r reflected) *numeric[T] {
	o := &numeric[T]{variable: r.variable}
	o.with.bind(r.with)
	return o
}

// These return method values: the compiler does not inline calls in a copy of a closure, as it would make here.
func (o *numeric[T]) assign() op { return instant(o.assignAll) }
func (o *numeric[T]) add() op    { return instant(o.addAll) }

func (o *numeric[T]) compare(r relation) op {
	o.relation = r
	return instant(o.compareAll)
}

func (o *numeric[T]) assignAll(e *Evaluator, in Mask) Mask {
	cells, with := cellsAt[T](e.chunk, o.variable), o.with.in(e.chunk)
	for _, row := range e.rows(in) {
		*cells.At(row) = with.At(row)
	}
	return in
}

func (o *numeric[T]) addAll(e *Evaluator, in Mask) Mask {
	cells, with := cellsAt[T](e.chunk, o.variable), o.with.in(e.chunk)
	for _, row := range e.rows(in) {
		*cells.At(row) += with.At(row)
	}
	return in
}

// compareAll notes two bits for each agent, and applies the relation to all agents at once.
func (o *numeric[T]) compareAll(e *Evaluator, in Mask) (matched Mask) {
	cells, with := cellsAt[T](e.chunk, o.variable), o.with.in(e.chunk)
	for _, row := range e.rows(in) {
		a, b := *cells.At(row), with.At(row)
		e.marks[row] = mark(a <= b) | mark(a >= b)<<1
	}
	atMost, atLeast := e.marks.planes(in)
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

func (o whole[T]) add() op { return instant(o.addAll) }

func (o whole[T]) addAll(e *Evaluator, in Mask) Mask {
	cells, with := cellsAt[T](e.chunk, o.variable), o.with.in(e.chunk)
	for _, row := range e.rows(in) {
		cell := cells.At(row)
		*cell = clock.Add(*cell, with.At(row))
	}
	return in
}

type reflected struct {
	variable *variable
	with     binding
}

func (o reflected) at(c *Chunk, row Row) (cell, with reflect.Value) {
	with = o.with.literal
	if other := o.with.variable; other != nil {
		with = c.cell(other.column, row&other.rows)
	}
	return c.cell(o.variable.column, row&o.variable.rows), with
}

func (o reflected) assign() op {
	return instant(func(e *Evaluator, in Mask) Mask {
		for _, row := range e.rows(in) {
			value.Copy(o.at(e.chunk, row))
		}
		return in
	})
}

func (reflected) add() op { return nil }

func (o reflected) compare(r relation) op {
	typ := o.variable.Type
	order := func(a, b reflect.Value) byte { return mark(a.Equal(b)) }
	switch {
	case typ == expr.RefType() && r[0] == r[2]:
		return o.compareEntities(r)
	case typ.Kind() == reflect.Bool:
		order = func(a, b reflect.Value) byte { return mark(a.Bool() == b.Bool()) }
	case typ.Kind() == reflect.Interface:
		order = func(a, b reflect.Value) byte { return mark(reflect.DeepEqual(a.Interface(), b.Interface())) }
	}
	if typ.Kind() == reflect.String {
		order = func(a, b reflect.Value) byte { return byte(cmp.Compare(a.String(), b.String()) + 1) }
	} else if r[0] != r[2] || !typ.Comparable() {
		return nil
	}
	return instant(func(e *Evaluator, in Mask) Mask {
		for _, row := range e.rows(in) {
			e.marks[row] = r[order(o.at(e.chunk, row))]
		}
		return e.marked(in)
	})
}

// compareEntities takes a name and a remembered entity for equal while the entity has that name.
func (o reflected) compareEntities(r relation) op {
	return instant(func(e *Evaluator, in Mask) Mask {
		world := e.machine(nil, in).World
		for _, row := range e.rows(in) {
			cell, with := o.at(e.chunk, row)
			a, b := expr.RefOf(cell), expr.RefOf(with)
			same := a == b
			if !same && world != nil {
				entity := world.Resolve(a)
				same = entity != 0 && entity == world.Resolve(b)
			}
			e.marks[row] = r[mark(same)]
		}
		return e.marked(in)
	})
}
