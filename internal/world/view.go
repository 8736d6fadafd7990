package world

import (
	"runtime"
	"sync"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world/storage"
)

// View is one goroutine's way to the components of a chunk, or of a [Span].
type View struct {
	// Entities is indexed by row, as columns are.
	Entities []donburi.Entity
	// Rows is the rows that the view was opened for.
	Rows []eval.Row

	world   *World
	span    Span
	first   int       // the row of the tables at which the span's rows lie in order, or -1
	visit   uint64    // counts what has been opened
	extent  int       // no row of a buffer is in use from here on
	columns []*column // by component id
	used    []*column
	list    [eval.ChunkSize]eval.Row

	positions       *positionBuffer
	having, lacking [eval.ChunkSize]eval.Row // for bySource
	spans           []Span                   // for Each
}

// column is the pointers to one component that the view last handed out.
type column struct {
	visit     uint64    // 0 if it is not among the view's used
	covers    eval.Mask // the rows that are right, for as long as the world is trusted
	pointers  *simd.Pointers
	complete  bool
	array     simd.Array // First is nil unless the chunk has one
	elsewhere eval.Mask  // the rows that it does not serve
	id        int
	component donburi.IComponentType
	buffer    simd.Pointers
}

// spareViews is shared by all worlds, so that a server's many small ones neither pay for buffers each, nor find them cold.
var spareViews struct {
	sync.Mutex
	list []*View
}

func (w *World) borrowView() *View {
	spareViews.Lock()
	defer spareViews.Unlock()
	last := len(spareViews.list) - 1
	if last < 0 {
		return &View{world: w}
	}
	v := spareViews.list[last]
	spareViews.list, v.world = spareViews.list[:last], w
	return v
}

var maxSpareViews = 16 + 4*runtime.NumCPU()

// release leaves nothing in the view that would keep a world alive.
func (v *View) release() {
	for _, c := range v.used {
		clear(c.buffer[:v.extent])
		c.visit, c.pointers, c.array.First = 0, nil, nil
	}
	v.world, v.span, v.Entities, v.used, v.extent = nil, Span{}, nil, v.used[:0], 0
	spareViews.Lock()
	defer spareViews.Unlock()
	if len(spareViews.list) < maxSpareViews {
		spareViews.list = append(spareViews.list, v)
	}
}

// View returns a worker's view, which lasts until [World.Leave].
func (w *World) View(worker int) *View {
	if w.views[worker] == nil {
		w.views[worker] = w.borrowView()
	}
	return w.views[worker]
}

// OpenChunk aims the view at some agents of a chunk, and returns their rows.
func (v *View) OpenChunk(c *Chunk, agents eval.Mask) []eval.Row {
	v.span.chunk, v.span.rows, v.first = c, agents, -1
	if c.shape == unknownShape && v.world.dense == nil { // with dense storage, a chunk's spans may be on several workers
		c.findShape()
	}
	if c.shape == straight && storage.Direct && agents.Minus(c.placed).Empty() {
		v.span.archetype, v.first = int(c.base.archetype), int(c.base.row)
	}
	return v.open(c.Entities)
}

func (v *View) open(entities []donburi.Entity) []eval.Row {
	v.Entities, v.Rows, v.extent = entities, v.span.rows.Rows(&v.list), max(v.extent, len(entities))
	v.visit++
	return v.Rows
}

// Lacking is the column of a component that no row has. Nothing may write to it.
var Lacking simd.Pointers

// Pointers returns a component for some of the view's rows, which are given both as a set and as a list. It is nil for
// an entity that lacks the component or is gone, and complete says that there is none such. Other rows hold nothing of use.
func (v *View) Pointers(c donburi.IComponentType, set *eval.Mask, rows []eval.Row) (_ simd.Raw, complete bool) {
	id := int(c.Id())
	if v.first >= 0 && (v.span.chunk == nil || v.world.trusted.Load()) {
		return window(v.world.tables.Table(id).Of(v.span.archetype), v.first)
	}
	return v.pointers(c, id, set, rows)
}

// Detached is [View.Pointers], for a column that stays as it is when donburi's rows move.
func (v *View) Detached(c donburi.IComponentType, set *eval.Mask, rows []eval.Row) (_ simd.Raw, complete bool) {
	id := int(c.Id())
	raw, complete := v.pointers(c, id, set, rows)
	if col := v.columns[id]; raw.Pointers != &col.buffer && raw.Pointers != &Lacking {
		end := int(rows[len(rows)-1]) + 1
		copy(col.buffer[:end], raw.Pointers[:end])
		raw.Pointers = &col.buffer
	}
	return raw, complete
}

func (v *View) pointers(c donburi.IComponentType, id int, set *eval.Mask, rows []eval.Row) (_ simd.Raw, complete bool) {
	if id >= len(v.columns) || v.columns[id] == nil {
		v.columns = resized(v.columns, max(len(v.columns), id+1))
		v.columns[id] = &column{id: id, component: c}
	}
	col := v.columns[id]
	if col.visit != v.visit {
		if col.visit == 0 {
			v.used = append(v.used, col)
		}
		col.visit, col.covers, col.complete, col.array.First = v.visit, eval.Mask{}, true, nil
	}
	switch {
	case !storage.Direct:
		v.lookUp(col, nil, rows)
	case !v.world.trusted.Load():
		v.verify(col, rows)
	default:
		if !set.Minus(col.covers).Empty() {
			v.fetch(col, set, rows)
		}
		if col.array.First != nil && set.And(col.elsewhere).Empty() {
			col.array.Rows, col.array.Members = *storage.At[[4]uint64](storage.Pointer(set)), len(rows)
			return simd.Raw{Pointers: col.pointers, Array: &col.array}, true
		}
	}
	return simd.Raw{Pointers: col.pointers}, col.complete
}

// fetch takes the quickest way that the chunk allows.
func (v *View) fetch(col *column, set *eval.Mask, rows []eval.Row) {
	c, table := v.span.chunk, v.world.tables.Table(col.id)
	if !set.Minus(c.placed).Empty() {
		v.verify(col, rows)
		return
	}
	if d := v.world.dense; d != nil {
		if col.elsewhere = d.findArray(&col.array, c, col.id, table); col.array.First != nil {
			simd.Fill(&col.buffer, col.array.First, col.array.Size, len(c.Entities))
			col.pointers, col.covers = &col.buffer, v.span.rows.And(c.placed)
			if patches := col.elsewhere.And(col.covers); !patches.Empty() {
				var list [eval.ChunkSize]eval.Row
				v.gather(col, table, patches.Rows(&list))
			}
			return
		}
	}
	switch all := table.Of(int(c.parts[0].archetype)); {
	case len(c.parts) == 1 && len(all) == 0:
		col.pointers, col.complete, col.covers = &Lacking, false, c.placed
	case v.first >= 0:
		copy(col.buffer[:len(c.Entities)], all[v.first:])
		col.pointers, col.covers = &col.buffer, c.placed
	default:
		col.covers = col.covers.Or(*set)
		v.gather(col, table, rows)
	}
}

// window uses one of donburi's own columns in place.
func window(all []storage.Pointer, first int) (_ simd.Raw, complete bool) {
	if len(all) == 0 {
		return simd.Raw{Pointers: &Lacking}, false
	}
	return simd.Raw{Pointers: simd.View(all[first:])}, true
}

// gather reads the table at each row's place.
func (v *View) gather(col *column, table storage.Table, rows []eval.Row) {
	c, buffer := v.span.chunk, &col.buffer
	col.pointers = buffer
	if all, places := table.Of(int(c.parts[0].archetype)), c.rows; len(c.parts) == 1 && len(all) > 0 {
		for _, row := range rows {
			buffer[row] = all[places[row]]
		}
		return
	}
	for _, row := range rows {
		if all := table.Of(int(c.archetypes[row])); len(all) > 0 {
			buffer[row] = all[c.rows[row]]
		} else {
			buffer[row], col.complete = nil, false
		}
	}
}

// verify uses places only where the entities are still found at them.
func (v *View) verify(col *column, rows []eval.Row) {
	table := v.world.tables.Table(col.id)
	col.array.First = nil
	if c := v.span.chunk; c.shape == straight && len(rows) > len(c.Entities)/8 {
		there, first := v.world.shapes.Archetypes[c.base.archetype].Entities(), int(c.base.row)
		if end := int(rows[len(rows)-1]) + 1; first+end <= len(there) && storage.Same(c.Entities[:end], there[first:first+end]) {
			raw, complete := window(table.Of(int(c.base.archetype)), first)
			col.pointers, col.covers, col.complete = raw.Pointers, eval.Mask{}, complete
			return
		}
	}
	v.lookUp(col, table, rows)
}

// lookUp asks each entity's entry, unless its place is still right.
func (v *View) lookUp(col *column, table storage.Table, rows []eval.Row) {
	w, c := v.world, v.span.chunk
	col.pointers, col.covers, col.complete = &col.buffer, eval.Mask{}, true
	archetype, entities, all := -1, []donburi.Entity(nil), []storage.Pointer(nil)
	for _, row := range rows {
		var found storage.Pointer
		at := -1
		if table != nil && int(c.archetypes[row]) < len(w.shapes.Archetypes) {
			if at = int(c.rows[row]); int(c.archetypes[row]) != archetype {
				archetype = int(c.archetypes[row])
				entities, all = w.shapes.Archetypes[archetype].Entities(), table.Of(archetype)
			}
		}
		if uint(at) >= uint(len(entities)) || entities[at] != v.Entities[row] {
			found = w.Component(v.Entities[row], col.component)
		} else if len(all) > 0 {
			found = all[at]
		}
		col.buffer[row], col.complete = found, col.complete && found != nil
	}
}
