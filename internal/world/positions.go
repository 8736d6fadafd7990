package world

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world/storage"
)

// Positions says where a world keeps positions. All stock code reaches them through it.
type Positions struct {
	Component donburi.IComponentType
	// Read and Write convert between the component and a position. They are nil if it is a plain Vec2.
	Read  func(entry *donburi.Entry, component storage.Pointer) components.Vec2
	Write func(entry *donburi.Entry, component storage.Pointer, from, to components.Vec2)
	// Rounded, if not nil, reports whether Read gives stored after a move because Write had to round it.
	Rounded func(stored, from, to components.Vec2) bool
	// Whole says that the component holds integers.
	Whole bool
	// Own says that Read and Write call functions of the game's.
	Own bool
	// Linked says that writing one position can change another.
	Linked bool
	// Forget, if not nil, drops what Read has noted of a world that has been put back.
	Forget func()
	// ForWorld, if not nil, makes the Positions that one world uses in place of these.
	ForWorld func() Positions
}

// positionBuffer holds converted positions.
type positionBuffer struct {
	values, loaded [eval.ChunkSize]components.Vec2
	pointers       simd.Pointers
}

// PositionsIn returns the positions of some rows, given their components. After changing them, call [View.Moves].
func (v *View) PositionsIn(held simd.Raw, rows []eval.Row) simd.Column[components.Vec2] {
	if v.world.Positions.Read == nil {
		return simd.ColumnOf[components.Vec2](held)
	}
	return simd.ColumnOf[components.Vec2](simd.Raw{Pointers: v.Converted(held, rows)})
}

// Converted is [View.PositionsIn] for a world whose positions are not plain. A row without the component gets nil.
func (v *View) Converted(held simd.Raw, rows []eval.Row) *simd.Pointers {
	if v.positions == nil {
		v.positions = new(positionBuffer)
	}
	w, b := v.world, v.positions
	for _, row := range rows {
		if b.pointers[row] = nil; held.Pointers[row] != nil {
			b.values[row] = w.read(v.Entities[row], w.Entry(v.Entities[row]), held.Pointers[row])
			b.loaded[row], b.pointers[row] = b.values[row], storage.Pointer(&b.values[row])
		}
	}
	return &b.pointers
}

// Positions is [View.PositionsIn] for a whole span.
func (v *View) Positions() simd.Column[components.Vec2] {
	held, _ := v.Pointers(v.world.Positions.Component, &v.span.rows, v.Rows)
	return v.PositionsIn(held, v.Rows)
}

// Move is a converted position that has yet to be written back.
type Move struct {
	entity   donburi.Entity
	held     storage.Pointer
	from, to components.Vec2
}

// Moves appends those of a span's converted positions that have changed.
func (v *View) Moves(moves []Move) []Move {
	if v.world.Positions.Read == nil {
		return moves
	}
	held, _ := v.Pointers(v.world.Positions.Component, &v.span.rows, v.Rows)
	for _, row := range v.Rows {
		// A conversion may round, so an entity that stood still must not go through it.
		if from, to := v.positions.loaded[row], v.positions.values[row]; from != to {
			moves = append(moves, Move{v.Entities[row], held.Pointers[row], from, to})
		}
	}
	return moves
}

// Apply writes positions back.
func (w *World) Apply(moves []Move) {
	for _, m := range moves {
		entry := w.Entry(m.entity)
		w.Positions.Write(entry, m.held, m.from, m.to)
		if w.Positions.Rounded == nil {
			continue
		}
		stored, kept := w.Positions.Read(entry, m.held), w.Fractions.Of(m.entity)
		if *kept = (Fraction{}); w.Positions.Rounded(stored, m.from, m.to) {
			*kept = Fraction{stored, m.to}
		}
	}
}

// Fraction is where an entity really is, for as long as its component says Stored. Saves hold its fields by name.
type Fraction struct{ Stored, Exact components.Vec2 }

func (w *World) read(e donburi.Entity, entry *donburi.Entry, held storage.Pointer) components.Vec2 {
	stored := w.Positions.Read(entry, held)
	if kept := w.Fractions.Find(e); kept != nil && kept.Stored == stored {
		return kept.Exact
	}
	return stored
}

// PositionOf returns one entity's position, or false if it does not exist or has none.
func (w *World) PositionOf(e donburi.Entity) (components.Vec2, bool) {
	held := w.Component(e, w.Positions.Component)
	switch {
	case held == nil:
		return components.Vec2{}, false
	case w.Positions.Read == nil:
		return *storage.At[components.Vec2](held), true
	}
	return w.read(e, w.Lookup(e), held), true
}
