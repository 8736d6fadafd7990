package world

import (
	"reflect"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world/storage"
)

// Source is a component that holds positions.
type Source struct {
	Component donburi.IComponentType
	// Read and Write convert between the component and a position. They are nil if it is a plain Vec2. The entry is nil unless it is Linked.
	Read  func(entry *donburi.Entry, component storage.Pointer) components.Vec2
	Write func(entry *donburi.Entry, component storage.Pointer, from, to components.Vec2)
	// ReadAll, if not nil, is a quicker Read for many.
	ReadAll func(components *simd.Pointers, rows []eval.Row, into *[eval.ChunkSize]components.Vec2)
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
	// ForWorld, if not nil, makes the Source that one world uses in place of this.
	ForWorld func() Source
}

// Positions says where a world keeps positions. All stock code reaches them through it.
type Positions struct {
	// Sources are in order: an entity's position is in the first that it has.
	Sources []*Source
	// Component is that of the only source, or else one that [World.Spans] and [World.Sync] take to mean any of them.
	Component donburi.IComponentType
	// Converted says that positions are not just one plain component. The others say that some source is so.
	Converted, Rounded, Whole, Own, Linked bool
}

var (
	anySource = donburi.NewComponentType[components.Vec2]().SetName("for its position")
	// landmark is the position of a place that is nothing else, in a world that does not use components.Position.
	landmark = donburi.NewComponentType[components.Vec2]().SetName("Landmark")
)

// Add appends a source, unless its component is one already.
func (p *Positions) Add(s Source) {
	if p.uses(s.Component) {
		return
	}
	if s.ForWorld != nil {
		s = s.ForWorld()
	}
	if p.Sources, p.Component = append(p.Sources, &s), s.Component; len(p.Sources) > 1 {
		p.Component = anySource
	}
	p.Converted, p.Rounded = len(p.Sources) > 1 || s.Read != nil, p.Rounded || s.Rounded != nil
	p.Whole, p.Own, p.Linked = p.Whole || s.Whole, p.Own || s.Own, p.Linked || s.Linked
}

func (p *Positions) uses(c donburi.IComponentType) bool {
	return slices.ContainsFunc(p.Sources, func(s *Source) bool { return s.Component == c })
}

// meets reports whether an entity that has some components has c, which may stand for any source.
func (p *Positions) meets(c donburi.IComponentType, has func(donburi.IComponentType) bool) bool {
	if c != anySource {
		return has(c)
	}
	return slices.ContainsFunc(p.Sources, func(s *Source) bool { return has(s.Component) })
}

// AddPlace makes an entity that has only a name and a position.
func (w *World) AddPlace(name string, at components.Vec2) donburi.Entity {
	// The layout is one that no game has, since donburi's Create panics on one that AddComponent has made.
	layout, position := []donburi.IComponentType{landmark, components.Name, components.Position}, components.Position
	if !w.Positions.uses(position) {
		layout, position = layout[:2], landmark
		w.Positions.Add(Source{Component: landmark})
	}
	w.Disturb()
	entry := w.Donburi.Entry(w.Donburi.Create(layout...))
	components.Name.SetValue(entry, name)
	position.SetValue(entry, at)
	return entry.Entity()
}

// positionBuffer holds converted positions.
type positionBuffer struct {
	values, loaded   [eval.ChunkSize]components.Vec2
	pointers, sparse simd.Pointers // to the values; the second has nil for rows that have none
}

// bySource yields each source that some rows have their positions in, with its component, and those rows. Last come the rows with none.
func (v *View) bySource(set *eval.Mask, rows []eval.Row, yield func(s *Source, held *simd.Pointers, rows []eval.Row)) {
	left := rows
	for _, s := range v.world.Positions.Sources {
		held, complete := v.Pointers(s.Component, set, rows)
		if complete {
			yield(s, held.Pointers, left)
			return
		}
		if held.Pointers == &Lacking {
			continue
		}
		having, lacking := v.having[:0], v.lacking[:0]
		for _, row := range left {
			if held.Pointers[row] != nil {
				having = append(having, row)
			} else {
				lacking = append(lacking, row)
			}
		}
		yield(s, held.Pointers, having)
		left = lacking
	}
	yield(nil, nil, left)
}

// Converted is [View.Pointers] for the positions of a world in which they are Converted.
func (v *View) Converted(set *eval.Mask, rows []eval.Row) (_ *simd.Pointers, complete bool) {
	if v.positions == nil {
		v.positions = new(positionBuffer)
		simd.Fill(&v.positions.pointers, storage.Pointer(&v.positions.values), reflect.TypeFor[components.Vec2]().Size(), eval.ChunkSize)
	}
	w, b, pointers := v.world, v.positions, &v.positions.pointers
	v.bySource(set, rows, func(s *Source, held *simd.Pointers, rows []eval.Row) {
		switch {
		case s == nil && len(rows) > 0:
			b.sparse, pointers = b.pointers, &b.sparse
			for _, row := range rows {
				pointers[row] = nil
			}
		case s == nil:
		case s.ReadAll != nil && s.Rounded == nil:
			s.ReadAll(held, rows, &b.values)
		default:
			for _, row := range rows {
				b.values[row] = w.read(s, v.Entities[row], held[row])
			}
		}
	})
	return pointers, pointers == &b.pointers
}

// Positions returns those of a whole span. After changing them, call [View.Moves].
func (v *View) Positions() simd.Column[components.Vec2] {
	var held simd.Raw
	if p := &v.world.Positions; p.Converted {
		held.Pointers, _ = v.Converted(&v.span.rows, v.Rows)
		copy(v.positions.loaded[:], v.positions.values[:len(v.Entities)])
	} else {
		held, _ = v.Pointers(p.Component, &v.span.rows, v.Rows)
	}
	return simd.ColumnOf[components.Vec2](held)
}

// Move is a converted position that has yet to be written back.
type Move struct {
	entity   donburi.Entity
	source   *Source
	held     storage.Pointer
	from, to components.Vec2
}

// Moves appends those of a span's converted positions that have changed.
func (v *View) Moves(moves []Move) []Move {
	if !v.world.Positions.Converted {
		return moves
	}
	b := v.positions
	v.bySource(&v.span.rows, v.Rows, func(s *Source, held *simd.Pointers, rows []eval.Row) {
		for _, row := range rows {
			// A conversion may round, so an entity that stood still must not go through it.
			if from, to := b.loaded[row], b.values[row]; from != to {
				moves = append(moves, Move{v.Entities[row], s, held[row], from, to})
			}
		}
	})
	return moves
}

// Apply writes positions back.
func (w *World) Apply(moves []Move) {
	for i := range moves {
		m := &moves[i]
		s, entry := m.source, w.entryFor(m.source, m.entity)
		if s.Write == nil {
			*storage.At[components.Vec2](m.held) = m.to
			continue
		}
		if s.Write(entry, m.held, m.from, m.to); s.Rounded == nil {
			continue
		}
		stored, kept := s.Read(entry, m.held), w.Fractions.Of(m.entity)
		if *kept = (Fraction{}); s.Rounded(stored, m.from, m.to) {
			*kept = Fraction{stored, m.to}
		}
	}
}

func (w *World) entryFor(s *Source, e donburi.Entity) *donburi.Entry {
	if s.Linked {
		return w.Lookup(e)
	}
	return nil
}

// Fraction is where an entity really is, for as long as its component says Stored. Saves hold its fields by name.
type Fraction struct{ Stored, Exact components.Vec2 }

func (w *World) read(s *Source, e donburi.Entity, held storage.Pointer) components.Vec2 {
	if s.Read == nil {
		return *storage.At[components.Vec2](held)
	}
	stored := s.Read(w.entryFor(s, e), held)
	if kept := w.Fractions.Find(e); kept != nil && kept.Stored == stored {
		return kept.Exact
	}
	return stored
}

// PositionOf returns one entity's position, or false if it does not exist or has none.
func (w *World) PositionOf(e donburi.Entity) (components.Vec2, bool) {
	for _, s := range w.Positions.Sources {
		if held := w.Component(e, s.Component); held != nil {
			return w.read(s, e, held), true
		}
	}
	return components.Vec2{}, false
}
