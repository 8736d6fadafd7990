package expr

import (
	"math"
	"reflect"
	"time"

	"github.com/thicket/thicket/internal/base/simd"
)

// Store evaluates a program into a slice by row, whose entries are of the program's kind or else empty interfaces.
// Whole numbers are truncated, and durations come from seconds. A name that an enum lacks counts as absent.
func (m *Machine) Store(p *Program, in simd.Set, column any) (absent simd.Set) {
	s, slice := m.begin(in), reflect.ValueOf(column)
	if len(s.rows) == 0 {
		return absent
	}
	t, to := slice.Type().Elem(), m.pointers.push()
	simd.Fill(to, slice.UnsafePointer(), t.Size(), slice.Len())
	switch root := &p.root; p.Kind {
	case Number:
		m.storeNumbers(root.number, s, to, t)
	case Point:
		m.storePoints(root, s, to, t)
	case Bool:
		holds := root.truth.test(m, s)
		store(m.present(s), to, t, func(row uint8) bool { return holds[row>>6]>>(row&63)&1 != 0 })
	case String:
		m.storeTexts(root.text, s, to, t)
	default:
		m.storeEntities(root.entity, s, to, t)
	}
	return m.absent
}

func (m *Machine) present(s *selection) []uint8 {
	if m.absent == (simd.Set{}) {
		return s.rows
	}
	return m.choose(minus(s.set, m.absent)).rows
}

// store writes values of a type that has the layout of t, or that t boxes.
func store[T any](rows []uint8, to *simd.Pointers, t reflect.Type, value func(row uint8) T) {
	boxes := t.Kind() == reflect.Interface
	for _, row := range rows {
		if boxes {
			*simd.At[any](to[row], 0) = value(row)
		} else {
			*simd.At[T](to[row], 0) = value(row)
		}
	}
}

func (m *Machine) storeNumbers(from operand[float64], s *selection, to *simd.Pointers, t reflect.Type) {
	numbers := m.numbers.push()
	from.eval(m, s, numbers)
	switch rows := m.present(s); {
	case t.Kind() == reflect.Interface:
		store(rows, to, t, func(row uint8) float64 { return canonical(numbers[row]) })
	case t == durationType:
		store(rows, to, t, func(row uint8) int64 { return nanoseconds(numbers[row]) })
	default:
		codings[t.Kind()].store(to, 0, rows, numbers)
	}
}

const second = float64(time.Second)

func nanoseconds(seconds float64) int64 { return Whole[int64](math.Round(seconds * second)) }

func (m *Machine) storePoints(from *term, s *selection, to *simd.Pointers, t reflect.Type) {
	xs, ys := m.numbers.push(), m.numbers.push()
	from.number.eval(m, s, xs)
	from.y.eval(m, s, ys)
	rows := m.present(s)
	if t.Kind() == reflect.Interface || t.Size() == 16 && t.Field(0).Type == t.Field(1).Type {
		store(rows, to, t, func(row uint8) vec { return vec{canonical(xs[row]), canonical(ys[row])} })
		return
	}
	for i, axis := range [...]*[window]float64{xs, ys} {
		codings[t.Field(i).Type.Kind()].store(to, t.Field(i).Offset, rows, axis)
	}
}

func (m *Machine) storeTexts(from operand[string], s *selection, to *simd.Pointers, t reflect.Type) {
	texts := m.texts.push()
	from.eval(m, s, texts)
	if t.Kind() == reflect.String || t.Kind() == reflect.Interface {
		store(m.present(s), to, t, func(row uint8) string { return texts[row] })
		return
	}
	for _, row := range m.present(s) {
		if parsed := reflect.New(t); parsed.Interface().(textual).UnmarshalText([]byte(texts[row])) == nil {
			reflect.NewAt(t, to[row]).Elem().Set(parsed.Elem())
		} else {
			m.lose(row)
		}
	}
}

func (m *Machine) storeEntities(from operand[ID], s *selection, to *simd.Pointers, t reflect.Type) {
	entities := m.entities.push()
	if from.eval(m, s, entities); from != (constant[ID]{}) { // a bare nil clears a variable
		m.loseNobodies(s, entities)
	}
	switch rows := m.present(s); t.Kind() {
	case reflect.Struct:
		store(rows, to, t, func(row uint8) Ref { return Ref{Entity: entities[row]} })
	case reflect.Interface:
		store(rows, to, t, func(row uint8) any {
			return reflect.NewAt(refType, simd.Pointer(&Ref{Entity: entities[row]})).Elem().Interface()
		})
	default:
		store(rows, to, t, func(row uint8) ID { return entities[row] })
	}
}
