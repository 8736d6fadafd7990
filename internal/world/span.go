package world

import (
	"iter"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world/storage"
)

// Span is a system's unit of work: up to 256 entities that are alike in what was given to [World.Sync]. They are agents of one chunk
// where that keeps their components dense, and otherwise neighbouring rows of donburi's tables.
// It is valid until an entity is created, removed or reshaped.
type Span struct {
	rows      eval.Mask
	chunk     *Chunk
	archetype int // for a chunk, that of some of the rows
	first     int // row of the tables
}

// Count returns the number of entities.
func (s *Span) Count() int { return s.rows.Count() }

// Spans cuts the entities that have all of some components into spans, reusing buffer, and counts them.
func (w *World) Spans(buffer []Span, having ...donburi.IComponentType) (spans []Span, entities int) {
	spans = Recycle(buffer)
	byChunk := w.dense != nil && w.trusted.Load()
	if !byChunk {
		w.shapes = w.Donburi.StorageAccessor()
	}
	agents := 0
	for index, archetype := range w.shapes.Archetypes {
		count := archetype.Count()
		if count == 0 || !w.hasAll(index, having) {
			continue
		}
		entities += count
		var m *mirror
		if byChunk && w.scan.mirrors[index].placed > 0 {
			m = &w.scan.mirrors[index]
			m.kind, agents = w.kindOf(index), agents+m.placed
		}
		for first := 0; first < count && (m == nil || m.placed < count); first += eval.ChunkSize {
			if rows := unseated(m, first, min(count-first, eval.ChunkSize)); !rows.Empty() {
				spans = append(spans, Span{rows: rows, archetype: index, first: first})
			}
		}
	}
	if agents > 0 {
		spans = w.chunkSpans(spans)
	}
	return spans, entities
}

// unseated returns those of some rows of an archetype that no chunk's span covers: all, if m is nil.
func unseated(m *mirror, first, count int) (rows eval.Mask) {
	if m == nil {
		return firstRows[count]
	}
	for row, id := range m.ids[first : first+count] {
		if id == 0 {
			rows = rows.With(eval.Row(row))
		}
	}
	return rows
}

var firstRows = func() (sets [eval.ChunkSize + 1]eval.Mask) {
	for row := range eval.ChunkSize {
		sets[row+1] = sets[row].With(eval.Row(row))
	}
	return sets
}()

func (w *World) kindOf(archetype int) uint32 {
	kind := uint32(1)
	for _, s := range w.scan.used {
		if kind <<= 1; w.has(archetype, s.component) {
			kind |= 1
		}
	}
	return kind
}

// chunkSpans appends the agents of the archetypes that have a kind. Those of one kind share a span.
func (w *World) chunkSpans(spans []Span) []Span {
	mirrors := w.scan.mirrors
	for _, c := range w.Chunks {
		own := len(spans)
		for _, p := range c.parts {
			m, i := &mirrors[p.archetype], own
			if m.kind == 0 {
				continue
			}
			for i < len(spans) && mirrors[spans[i].archetype].kind != m.kind {
				i++
			}
			if i == len(spans) {
				spans = append(spans, Span{chunk: c, archetype: int(p.archetype)})
			}
			spans[i].rows = spans[i].rows.Or(p.agents)
		}
	}
	for i := range mirrors {
		mirrors[i].kind = 0
	}
	return spans
}

func (w *World) hasAll(archetype int, having []donburi.IComponentType) bool {
	for _, c := range having {
		if !w.Positions.meets(c, func(c donburi.IComponentType) bool { return w.has(archetype, c) }) {
			return false
		}
	}
	return true
}

// has reports whether an archetype that is not empty has a component.
func (w *World) has(archetype int, c donburi.IComponentType) bool {
	if storage.Direct {
		return len(w.tables.Table(int(c.Id())).Of(archetype)) > 0
	}
	return w.shapes.Archetypes[archetype].Layout().HasComponent(c)
}

// Open aims a worker's view at a span.
func (w *World) Open(worker int, s *Span) *View { return w.View(worker).openSpan(s) }

func (v *View) openSpan(s *Span) *View {
	if v.span, v.first = *s, s.first; s.chunk != nil || !storage.Direct {
		v.first = -1
	}
	if s.chunk != nil {
		v.open(s.chunk.Entities)
	} else {
		all := v.world.shapes.Archetypes[s.archetype].Entities()
		v.open(all[s.first:min(s.first+eval.ChunkSize, len(all))])
	}
	return v
}

// Each yields a view of each span of the entities that have all of some components, on the caller's goroutine.
func (w *World) Each(having ...donburi.IComponentType) iter.Seq[*View] {
	return func(yield func(*View) bool) {
		v := w.borrowView()
		defer v.release()
		v.spans, _ = w.Spans(v.spans, having...)
		defer clear(v.spans)
		for i := range v.spans {
			if !yield(v.openSpan(&v.spans[i])) {
				return
			}
		}
	}
}

// Column returns a component for each row of the span that a view is aimed at. It is Absent if they lack it.
func Column[T any](v *View, c *donburi.ComponentType[T]) simd.Column[T] {
	if !v.world.has(v.span.archetype, c) {
		return simd.Column[T]{}
	}
	pointers, _ := v.Pointers(c, &v.span.rows, v.Rows)
	return simd.ColumnOf[T](pointers)
}
