package expr

import (
	"cmp"
	"math"

	"github.com/thicket/thicket/internal/base/clock"
	"github.com/thicket/thicket/internal/base/simd"
)

// operand puts its value for each row in out. A selection is never empty.
type operand[T any] interface {
	eval(m *Machine, s *selection, out *[window]T)
}

// condition returns the rows for which it holds. For an absent row it may say either.
type condition interface {
	test(m *Machine, s *selection) simd.Set
}

type constant[T any] struct{ value T }

func (c constant[T]) eval(_ *Machine, s *selection, out *[window]T) {
	for _, row := range s.rows {
		out[row] = c.value
	}
}

// loop is an operator, whose result replaces its left side. Each result is stored, so no two operators are ever fused.
type loop func(rows []uint8, a, b *[window]float64)

type arithmetic struct {
	loop loop
	a, b operand[float64]
}

func (o arithmetic) eval(m *Machine, s *selection, out *[window]float64) {
	o.a.eval(m, s, out)
	right := m.numbers.push()
	o.b.eval(m, s, right)
	o.loop(s.rows, out, right)
	m.numbers.pop()
}

// The commonest operators have loops of their own, which make no call for each row.
var arithmetics = map[string]loop{
	"+": func(rows []uint8, a, b *[window]float64) {
		for _, row := range rows {
			a[row] += b[row]
		}
	},
	"-": func(rows []uint8, a, b *[window]float64) {
		for _, row := range rows {
			a[row] -= b[row]
		}
	},
	"/": func(rows []uint8, a, b *[window]float64) {
		for _, row := range rows {
			a[row] /= b[row]
		}
	},
	"*":  multiply,
	"%":  each(math.Mod),
	"|":  bitwise(func(a, b int64) int64 { return a | b }),
	"^":  bitwise(func(a, b int64) int64 { return a ^ b }),
	"&":  bitwise(func(a, b int64) int64 { return a & b }),
	"&^": bitwise(func(a, b int64) int64 { return a &^ b }),
	"<<": bitwise(func(a, b int64) int64 { return a << uint64(b) }),
	">>": bitwise(func(a, b int64) int64 { return a >> uint64(b) }),
}

func multiply(rows []uint8, a, b *[window]float64) {
	for _, row := range rows {
		a[row] *= b[row]
	}
}

var (
	lesser  = each(func(a, b float64) float64 { return min(a, b) })
	greater = each(func(a, b float64) float64 { return max(a, b) })
	length  = each(hypot)
	lead    = each(timeBetween)
)

// timeBetween is a - b, or 0 if a timer would take them for the same time. Sixty steps of a sixtieth are a little short of a second.
func timeBetween(a, b float64) float64 {
	if math.Abs(a-b) <= float64(clock.Tolerance)/second {
		return 0
	}
	return a - b
}

// hypot is not math.Hypot, whose last bit differs from one architecture to another.
func hypot(x, y float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y)) }

func each(f func(a, b float64) float64) loop {
	return func(rows []uint8, a, b *[window]float64) {
		for _, row := range rows {
			a[row] = f(a[row], b[row])
		}
	}
}

func bitwise(f func(a, b int64) int64) loop {
	return each(func(a, b float64) float64 { return float64(f(Whole[int64](a), Whole[int64](b))) })
}

type mapped struct {
	function func(float64) float64
	of       operand[float64]
}

func (o mapped) eval(m *Machine, s *selection, out *[window]float64) {
	o.of.eval(m, s, out)
	for _, row := range s.rows {
		out[row] = o.function(out[row])
	}
}

type random struct{ low, high operand[float64] }

func (o random) eval(m *Machine, s *selection, out *[window]float64) {
	o.low.eval(m, s, out)
	high := m.numbers.push()
	o.high.eval(m, s, high)
	for _, row := range s.rows {
		out[row] += float64((high[row] - out[row]) * m.Source.Random(row))
	}
	m.numbers.pop()
}

// span is the distance between two points that are read as they are. One loop waits for both to come from memory.
type span struct{ from, to field }

func (o span) eval(m *Machine, s *selection, out *[window]float64) {
	from, to := o.from.find(m, s, m.pointers.push()), o.to.find(m, s, m.pointers.push())
	for _, row := range s.rows {
		a, b := simd.At[vec](from[row], o.from.offset), simd.At[vec](to[row], o.to.offset)
		out[row] = hypot(a.X-b.X, a.Y-b.Y)
	}
	m.pointers.used -= 2
}

type always bool

func (a always) test(_ *Machine, s *selection) (holds simd.Set) {
	if a {
		return s.set
	}
	return holds
}

type not struct{ condition }

func (n not) test(m *Machine, s *selection) simd.Set { return minus(s.set, n.condition.test(m, s)) }

// both evaluates its right side only for the rows that need it.
type both struct{ a, b condition }

func (o both) test(m *Machine, s *selection) simd.Set {
	left := o.a.test(m, s)
	if left = minus(left, m.absent); left == (simd.Set{}) {
		return left
	}
	holds := o.b.test(m, m.choose(left))
	m.selections.pop()
	return holds
}

type agree struct{ a, b condition }

func (o agree) test(m *Machine, s *selection) simd.Set {
	a, b := o.a.test(m, s), o.b.test(m, s)
	return minus(minus(s.set, minus(a, b)), minus(b, a))
}

type comparison[T cmp.Ordered] struct {
	relation  string // ==, < or <=
	a, b      operand[T]
	registers func(*Machine) *stack[[window]T]
}

func (o comparison[T]) test(m *Machine, s *selection) simd.Set {
	registers, marks := o.registers(m), &m.marks
	a := registers.push()
	o.a.eval(m, s, a)
	b := registers.push()
	o.b.eval(m, s, b)
	switch o.relation {
	case "==":
		for _, row := range s.rows {
			marks[row] = mark(a[row] == b[row])
		}
	case "<":
		for _, row := range s.rows {
			marks[row] = mark(a[row] < b[row])
		}
	default:
		for _, row := range s.rows {
			marks[row] = mark(a[row] <= b[row])
		}
	}
	registers.used -= 2
	return m.marked(s)
}

func mark(set bool) byte {
	if set {
		return 1
	}
	return 0
}
