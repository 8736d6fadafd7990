package core

import (
	"math"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/storage"
)

// Chunk ties the rows of a bt.Chunk to entities, and to where donburi keeps their components.
type Chunk struct {
	State *bt.Chunk
	Tree  *bt.Tree
	Due   bt.Mask // the agents to tick in this frame

	group *group
	rank  int // in group.chunks
	id    uint32
	shape shape
	base  place // of row 0, if the shape is straight

	Entities [bt.ChunkSize]donburi.Entity // Null in free rows
	places   [bt.ChunkSize]place
	seen     [bt.ChunkSize]uint8
}

// place is where an entity is in donburi's tables.
type place struct {
	row       uint32
	archetype uint16
	_         uint16
}

// elsewhere is the archetype of an agent that has moved since the census. Its components are found through its entry.
const elsewhere = math.MaxUint16

func archetypeAt(index int) uint16 { return uint16(min(index, elsewhere)) }

// shape says how a chunk's rows lie in donburi's tables.
type shape uint8

const (
	unknownShape shape = iota
	straight           // in the same order in one archetype, so that donburi's own columns serve as they are
	scattered
)

func (c *Chunk) settle(row bt.Row, at place) { c.places[row], c.shape = at, unknownShape }

// Plan sets Due.
func (c *Chunk) Plan() { c.Due = c.State.Agents() }

// Elapsed returns the game time since an agent's previous tick.
func (c *Chunk) Elapsed(w *World, _ bt.Row) time.Duration { return w.Step }

// Recheck notices agents that have moved in donburi's tables since the census.
func (c *Chunk) Recheck(w *World) {
	w.Refresh()
	archetype, entities := uint16(elsewhere), []donburi.Entity(nil)
	var buffer [bt.ChunkSize]bt.Row
	for _, row := range c.State.Agents().Rows(&buffer) {
		at := &c.places[row]
		if at.archetype == elsewhere {
			continue
		}
		if at.archetype != archetype {
			archetype, entities = at.archetype, w.Tables.Archetypes[at.archetype].Entities()
		}
		if at.row >= uint32(len(entities)) || entities[at.row] != c.Entities[row] {
			at.archetype, c.shape = elsewhere, unknownShape
		}
	}
}

// Gather returns a component for each of rows, in buffer or in place. It is nil for an entity
// that lacks it or is gone, and complete says that there is none such. Other rows hold nothing of use.
func (c *Chunk) Gather(w *World, component donburi.IComponentType, rows []bt.Row, buffer *[bt.ChunkSize]storage.Pointer) (
	column *[bt.ChunkSize]storage.Pointer, complete bool,
) {
	if c.shape == unknownShape {
		c.findShape()
	}
	if c.shape == straight {
		all := storage.Pointers(&w.Tables, int(c.base.archetype), component)
		if first := int(c.base.row); first+bt.ChunkSize <= cap(all) {
			return (*[bt.ChunkSize]storage.Pointer)(all[first : first+bt.ChunkSize]), true
		}
	}
	complete = true
	archetype, all := uint16(elsewhere), []storage.Pointer(nil)
	var recent tableCache
	for _, row := range rows {
		at := c.places[row]
		if at.archetype != archetype {
			archetype, all = at.archetype, recent.get(w, at.archetype, component)
		}
		if uint64(at.row) < uint64(len(all)) {
			buffer[row] = all[at.row]
			continue
		}
		buffer[row] = nil
		if entry := w.Entry(c.Entities[row]); archetype == elsewhere && entry != nil && entry.HasComponent(component) {
			buffer[row] = entry.Component(component)
		} else {
			complete = false
		}
	}
	return buffer, complete
}

// tableCache spares a chunk whose agents alternate between a few archetypes a search at each change.
type tableCache [8]struct {
	archetype uint16 // plus one
	pointers  []storage.Pointer
}

func (t *tableCache) get(w *World, archetype uint16, component donburi.IComponentType) []storage.Pointer {
	if archetype == elsewhere {
		return nil
	}
	entry := &t[archetype%uint16(len(t))]
	if entry.archetype != archetype+1 {
		entry.archetype, entry.pointers = archetype+1, storage.Pointers(&w.Tables, int(archetype), component)
	}
	return entry.pointers
}

func (c *Chunk) findShape() {
	c.shape = scattered
	var buffer [bt.ChunkSize]bt.Row
	rows := c.State.Agents().Rows(&buffer)
	if len(rows) == 0 {
		return
	}
	first := c.places[rows[0]]
	if first.archetype == elsewhere || first.row < uint32(rows[0]) {
		return
	}
	c.base = place{row: first.row - uint32(rows[0]), archetype: first.archetype}
	for _, row := range rows {
		if at := c.places[row]; at.archetype != c.base.archetype || at.row != c.base.row+uint32(row) {
			return
		}
	}
	c.shape = straight
}
