package expr

import (
	"reflect"

	"github.com/thicket/thicket/internal/base/simd"
)

// source finds a component or a variable for each row. It may use scratch for the answer, in which no pointer is nil.
type source interface {
	find(m *Machine, s *selection, scratch *simd.Pointers) *simd.Pointers
}

type variable struct {
	index int
	size  uintptr
}

func (v variable) find(m *Machine, s *selection, scratch *simd.Pointers) *simd.Pointers {
	slice, shared := m.Source.Column(v.index)
	if found, ok := slice.(*simd.Pointers); ok {
		return found
	}
	simd.Fill(scratch, reflect.ValueOf(slice).UnsafePointer(), v.size*uintptr(mark(!shared)), int(s.rows[len(s.rows)-1])+1)
	return scratch
}

type own struct {
	component *Component
	zero      simd.Pointer // is read for absent rows, so that no other loop need look for them
}

func (o own) find(m *Machine, s *selection, scratch *simd.Pointers) *simd.Pointers {
	found, complete := m.World.Own(o.component, &s.set, s.rows)
	if complete {
		return found
	}
	return o.patch(m, s, found, scratch)
}

func (o own) patch(m *Machine, s *selection, found, scratch *simd.Pointers) *simd.Pointers {
	for _, row := range s.rows {
		if scratch[row] = found[row]; found[row] == nil {
			scratch[row] = o.zero
			m.lose(row)
		}
	}
	return scratch
}

type other struct {
	own
	entity operand[ID]
}

func (o *other) find(m *Machine, s *selection, scratch *simd.Pointers) *simd.Pointers {
	entities := m.entities.push()
	o.entity.eval(m, s, entities)
	m.World.Others(o.component, s.rows, entities, scratch)
	m.entities.pop()
	return o.patch(m, s, scratch, scratch)
}

// through is what a pointer leads to. Where that is nil, the row is absent.
type through struct {
	pointer field
	zero    simd.Pointer
}

func (t through) find(m *Machine, s *selection, scratch *simd.Pointers) *simd.Pointers {
	holders := t.pointer.find(m, s, scratch)
	for _, row := range s.rows {
		scratch[row] = *simd.At[simd.Pointer](holders[row], t.pointer.offset)
	}
	return own{zero: t.zero}.patch(m, s, scratch, scratch)
}

// field is a value within what a source finds.
type field struct {
	source
	offset uintptr
}

// pointers are good until the machine next finds any.
func (f field) pointers(m *Machine, s *selection) *simd.Pointers {
	found := f.find(m, s, m.pointers.push())
	m.pointers.pop()
	return found
}

func read(f field, t reflect.Type, kind Kind) term {
	result := term{kind: kind, whole: IsWhole(t)}
	switch {
	case t.Kind() == reflect.Interface:
		result.number, result.text, result.truth = boxed[float64]{f}, boxed[string]{f}, flag{boxed[bool]{f}}
	case t == durationType:
		result.number = arithmetic{arithmetics["/"], number{f, t.Kind()}, constant[float64]{second}}
	case kind == Number:
		result.number = number{f, t.Kind()}
	case kind == Point:
		result.number, result.y = number{f, t.Field(0).Type.Kind()}, number{field{f.source, f.offset + t.Field(1).Offset}, t.Field(1).Type.Kind()}
	case kind == Bool:
		result.truth = flag{plain[bool]{f}}
	case kind == Entity && t.Kind() == reflect.Struct:
		result.entity = reference{f}
	case kind == Entity:
		result.entity = living{f}
	case isEnum(t):
		result.text = enum{f, t}
	default:
		result.text = plain[string]{f}
	}
	return result
}

type plain[T any] struct{ field }

func (f plain[T]) eval(m *Machine, s *selection, out *[window]T) {
	from := f.pointers(m, s)
	for _, row := range s.rows {
		out[row] = *simd.At[T](from[row], f.offset)
	}
}

type number struct {
	field
	kind reflect.Kind
}

func (f number) eval(m *Machine, s *selection, out *[window]float64) {
	codings[f.kind].load(f.pointers(m, s), f.offset, s.rows, out)
}

// boxed is a variable whose type a catalog file describes, in a dry run.
type boxed[T any] struct{ field }

func (f boxed[T]) eval(m *Machine, s *selection, out *[window]T) {
	from := f.pointers(m, s)
	for _, row := range s.rows {
		out[row], _ = (*simd.At[any](from[row], f.offset)).(T)
	}
}

type flag struct{ operand[bool] }

func (f flag) test(m *Machine, s *selection) simd.Set {
	f.eval(m, s, simd.At[[window]bool](simd.Pointer(&m.marks), 0))
	return m.marked(s)
}

type living struct{ field }

func (l living) eval(m *Machine, s *selection, out *[window]ID) {
	m.World.Living(s.rows, l.pointers(m, s), l.offset, out)
}

type reference struct{ field }

func (f reference) eval(m *Machine, s *selection, out *[window]ID) {
	from := f.pointers(m, s)
	for _, row := range s.rows {
		out[row] = m.World.Resolve(*simd.At[Ref](from[row], f.offset))
	}
}

type named Ref

func (n named) eval(m *Machine, s *selection, out *[window]ID) {
	constant[ID]{m.World.Resolve(Ref(n))}.eval(m, s, out)
}

type now struct{}

func (now) eval(m *Machine, s *selection, out *[window]float64) {
	constant[float64]{float64(m.Source.Now()) / second}.eval(m, s, out)
}

type self struct{}

func (self) eval(m *Machine, s *selection, out *[window]ID) {
	for _, row := range s.rows {
		out[row] = m.World.Self(row)
	}
}
