package core

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/storage"
)

// Positions says where a world keeps positions. All stock code reaches them through it.
type Positions struct {
	Component donburi.IComponentType
	// Read and Write convert between the component and a position. They are nil if it is a plain Vec2.
	Read  func(entry *donburi.Entry, component storage.Pointer) components.Vec2
	Write func(entry *donburi.Entry, component storage.Pointer, from, to components.Vec2)
	// Linked says that writing one position can change another.
	Linked bool
}

// StockPositions keeps positions in components.Position.
var StockPositions = Positions{Component: components.Position}

// PositionBuffer holds converted positions. Each worker needs its own.
type PositionBuffer struct {
	Values   [storage.Window]components.Vec2
	loaded   [storage.Window]components.Vec2
	Pointers [storage.Window]*components.Vec2
}

// Convert reads one entity's position from its component into a row of the buffer.
func (w *World) Convert(into *PositionBuffer, row uint8, e donburi.Entity, component storage.Pointer) {
	into.Values[row] = w.Positions.Read(w.entries[e.Id()], component)
	into.Pointers[row] = &into.Values[row]
}

// LoadPositions returns the positions of a span. After changing them, call StorePositions.
func (w *World) LoadPositions(s *Span, buffer *PositionBuffer) []*components.Vec2 {
	pointers := s.pointers(w.Positions.Component)
	if w.Positions.Read == nil {
		return storage.Slice[components.Vec2](pointers)
	}
	for row, component := range pointers {
		w.Convert(buffer, uint8(row), s.Entities[row], component)
	}
	copy(buffer.loaded[:], buffer.Values[:len(pointers)])
	return buffer.Pointers[:len(pointers)]
}

// StorePositions writes back those of a span's positions that have changed since LoadPositions.
func (w *World) StorePositions(s *Span, buffer *PositionBuffer) {
	if w.Positions.Write == nil {
		return
	}
	for row, component := range s.pointers(w.Positions.Component) {
		// A conversion may round, so an entity that stood still must not go through it.
		if from, to := buffer.loaded[row], buffer.Values[row]; from != to {
			w.Positions.Write(w.entries[s.Entities[row].Id()], component, from, to)
		}
	}
}

// PositionOf returns one entity's position, or false if it does not exist or has none.
func (w *World) PositionOf(e donburi.Entity) (components.Vec2, bool) {
	entry := w.Entry(e)
	if entry == nil || !entry.HasComponent(w.Positions.Component) {
		return components.Vec2{}, false
	}
	component := entry.Component(w.Positions.Component)
	if w.Positions.Read == nil {
		return *storage.At[components.Vec2](component), true
	}
	return w.Positions.Read(entry, component), true
}

// Find returns one entity's component, or nil if it does not exist or has none.
func Find[T any](w *World, e donburi.Entity, c *donburi.ComponentType[T]) *T {
	if entry := w.Entry(e); entry != nil && entry.HasComponent(c) {
		return c.Get(entry)
	}
	return nil
}
