package core

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/storage"
)

// Span is up to storage.Window neighbouring rows of one archetype: a system's unit of work.
// It is valid until an entity is created, removed or reshaped.
type Span struct {
	Entities  []donburi.Entity
	Archetype int
	First     int // row
	tables    *donburi.StorageAccessor
}

// Spans cuts the entities that have all of some components into spans, reusing buffer, and counts them.
func (w *World) Spans(buffer []Span, having ...donburi.IComponentType) (spans []Span, entities int) {
	w.Refresh()
	spans = buffer[:0]
archetypes:
	for index, archetype := range w.Tables.Archetypes {
		all := archetype.Entities()
		if len(all) == 0 {
			continue
		}
		for _, c := range having {
			if !storage.Has(&w.Tables, index, c) {
				continue archetypes
			}
		}
		entities += len(all)
		for first := 0; first < len(all); first += storage.Window {
			spans = append(spans, Span{all[first:min(first+storage.Window, len(all))], index, first, &w.Tables})
		}
	}
	return spans, entities
}

func (s *Span) pointers(c donburi.IComponentType) []storage.Pointer {
	if all := storage.Pointers(s.tables, s.Archetype, c); all != nil {
		return all[s.First : s.First+len(s.Entities)]
	}
	return nil
}

// Column returns a component for each entity of a span, or nil if they lack it.
func Column[T any](s *Span, c *donburi.ComponentType[T]) []*T { return storage.Slice[T](s.pointers(c)) }
