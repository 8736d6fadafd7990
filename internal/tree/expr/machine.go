package expr

import (
	"time"

	"github.com/thicket/thicket/internal/base/simd"
)

const window = simd.Window

// Source is the agents of one chunk.
type Source interface {
	// Column returns one of Program.Variables by row: a slice, or a *simd.Pointers. If it is shared, every row means its first entry.
	Column(variable int) (slice any, shared bool)
	// Random returns an agent's next number in [0, 1).
	Random(row uint8) float64
	// Now returns the world's clock.
	Now() time.Duration
}

// World is the entities that expressions read. Pointers that it returns are nil where there is no such entity or component.
type World interface {
	// Own returns a component of some rows, given as a set and as a list. complete says that none lacks it.
	Own(c *Component, set *simd.Set, rows []uint8) (_ *simd.Pointers, complete bool)
	// Others finds a component of each row's entity. The pointers are good until the next call.
	Others(c *Component, rows []uint8, entities *[window]ID, into *simd.Pointers)
	Self(row uint8) ID
	// Resolve returns 0 if the reference stands for no entity.
	Resolve(ref Ref) ID
	// Living reads an entity at an offset from each row's pointer, as 0 if it is gone.
	Living(rows []uint8, from *simd.Pointers, offset uintptr, into *[window]ID)
}

// Machine is one goroutine's scratch space. Without a World, every entity and component is absent.
//
// Each method takes a set of rows, and returns those that are absent: that read a component of an entity
// which does not exist or lacks it, or whose result is an entity that does not exist. They get no result.
type Machine struct {
	Source Source
	World  World

	absent     simd.Set
	marks      [window]byte
	planes     [2]simd.Set
	selections stack[selection]
	numbers    stack[[window]float64]
	texts      stack[[window]string]
	entities   stack[[window]ID]
	pointers   stack[simd.Pointers]
	enums      map[enumValue]string
}

// stack hands out registers, which it makes when they are first needed.
type stack[T any] struct {
	all  []*T
	used int
}

func (s *stack[T]) push() *T {
	if s.used++; s.used > len(s.all) {
		s.all = append(s.all, new(T))
	}
	return s.all[s.used-1]
}

func (s *stack[T]) pop() { s.used-- }

// selection is the rows that an operator works on.
type selection struct {
	set  simd.Set
	rows []uint8
	list [window]uint8
}

func (m *Machine) choose(set simd.Set) *selection {
	s := m.selections.push()
	s.set = set
	s.rows = simd.List(&s.set, &s.list)
	return s
}

// begin also frees whatever the last evaluation held.
func (m *Machine) begin(in simd.Set) *selection {
	m.absent, m.selections.used, m.numbers.used, m.texts.used, m.entities.used, m.pointers.used = simd.Set{}, 0, 0, 0, 0, 0
	if m.World == nil {
		m.World = void{}
	}
	return m.choose(in)
}

func (m *Machine) lose(row uint8) { m.absent[row>>6] |= 1 << (row & 63) }

// marked returns the rows whose mark is 1.
func (m *Machine) marked(s *selection) simd.Set {
	simd.Planes(&m.marks, &s.set, &m.planes)
	return minus(s.set, minus(s.set, m.planes[0]))
}

func minus(a, b simd.Set) simd.Set {
	return simd.Set{a[0] &^ b[0], a[1] &^ b[1], a[2] &^ b[2], a[3] &^ b[3]}
}

// Test evaluates a program that gives a Bool.
func (m *Machine) Test(p *Program, in simd.Set) (holds, absent simd.Set) {
	if s := m.begin(in); len(s.rows) > 0 {
		holds = p.root.truth.test(m, s)
	}
	return minus(holds, m.absent), m.absent
}

// Numbers evaluates a program that gives a Number.
func (m *Machine) Numbers(p *Program, in simd.Set, byRow *[window]float64) (absent simd.Set) {
	if s := m.begin(in); len(s.rows) > 0 {
		p.root.number.eval(m, s, byRow)
	}
	return m.absent
}

// Entities evaluates a program that gives an Entity.
func (m *Machine) Entities(p *Program, in simd.Set, byRow *[window]ID) (absent simd.Set) {
	if s := m.begin(in); len(s.rows) > 0 {
		p.root.entity.eval(m, s, byRow)
		m.loseNobodies(s, byRow)
	}
	return m.absent
}

func (m *Machine) loseNobodies(s *selection, entities *[window]ID) {
	for _, row := range s.rows {
		if entities[row] == 0 {
			m.lose(row)
		}
	}
}

// void is a world with nothing in it.
type void struct{}

var nowhere simd.Pointers

func (void) Own(*Component, *simd.Set, []uint8) (*simd.Pointers, bool) { return &nowhere, false }

func (void) Others(_ *Component, _ []uint8, _ *[window]ID, into *simd.Pointers) { *into = nowhere }

func (void) Self(uint8) ID { return 0 }

func (void) Resolve(Ref) ID { return 0 }

func (void) Living(_ []uint8, _ *simd.Pointers, _ uintptr, into *[window]ID) { clear(into[:]) }
