package core

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/storage"
)

// Chunk ties the rows of a bt.Chunk to entities, and to where donburi keeps their components.
type Chunk struct {
	State  *bt.Chunk
	Tree   *bt.Tree
	Due    bt.Mask // the agents to tick in this frame
	Pacing *Pacing // nil while every agent is ticked in every frame

	group *group
	rank  int // in group.chunks
	id    uint32
	shape shape
	base  place // of row 0, if the shape is straight

	Entities [bt.ChunkSize]donburi.Entity // Null in free rows
	places   [bt.ChunkSize]place
	seen     [bt.ChunkSize]uint8
}

// place is where an entity is in donburi's tables, and its Brain's Interval, in one word for the census to compare.
type place uint64

// elsewhere is the archetype of an agent that has moved since the census. Its components are found through its entry.
const elsewhere = math.MaxUint16

func placeAt(archetype, row int) place {
	return place(min(archetype, elsewhere))<<32 | place(uint32(row))
}

func (p place) row() uint32       { return uint32(p) }
func (p place) archetype() uint16 { return uint16(p >> 32) }
func (p place) interval() uint16  { return uint16(p >> 48) }

func (p place) every(interval uint16) place { return p&(1<<48-1) | place(interval)<<48 }

// shape says how a chunk's rows lie in donburi's tables.
type shape uint8

const (
	unknownShape shape = iota
	straight           // in the same order in one archetype, so that donburi's own columns serve as they are
	scattered
)

func (c *Chunk) settle(w *World, row bt.Row, at place) {
	c.places[row], c.shape = at, unknownShape
	if c.Pacing != nil || at.interval() > 1 {
		c.pace(w, row)
	}
}

// Recheck notices agents that have moved in donburi's tables since the census.
func (c *Chunk) Recheck(w *World) {
	w.Refresh()
	if c.shape == straight {
		rest := w.Tables.Archetypes[c.base.archetype()].Entities()
		if first := int(c.base.row()); first+bt.ChunkSize <= len(rest) && *(*[bt.ChunkSize]donburi.Entity)(rest[first:]) == c.Entities {
			return
		}
	}
	archetype, entities := uint16(elsewhere), []donburi.Entity(nil)
	var buffer [bt.ChunkSize]bt.Row
	for _, row := range c.State.Agents().Rows(&buffer) {
		at := &c.places[row]
		if at.archetype() == elsewhere {
			continue
		}
		if at.archetype() != archetype {
			archetype, entities = at.archetype(), w.Tables.Archetypes[at.archetype()].Entities()
		}
		if at.row() >= uint32(len(entities)) || entities[at.row()] != c.Entities[row] {
			*at, c.shape = *at|placeAt(elsewhere, 0), unknownShape
		}
	}
}

// Lacking is the column of a component that no agent of a chunk has. Nothing may write to it.
var Lacking [bt.ChunkSize]storage.Pointer

// Gather returns a component for each of rows, in buffer or in place. It is nil for an entity
// that lacks it or is gone, and complete says that there is none such. Other rows hold nothing of use.
func (c *Chunk) Gather(w *World, table *Table, rows []bt.Row, buffer *[bt.ChunkSize]storage.Pointer) (
	column *[bt.ChunkSize]storage.Pointer, complete bool,
) {
	if c.shape == unknownShape {
		c.findShape()
	}
	if c.shape == straight {
		all := table.of(w, c.base.archetype())
		switch first := int(c.base.row()); {
		case first+bt.ChunkSize <= cap(all):
			return (*[bt.ChunkSize]storage.Pointer)(all[first : first+bt.ChunkSize]), true
		case all == nil:
			return &Lacking, false
		default:
			copy(buffer[:], all[first:])
			return buffer, true
		}
	}
	complete = true
	archetype, all := uint16(elsewhere), []storage.Pointer(nil)
	for _, row := range rows {
		at := c.places[row]
		if at.archetype() != archetype {
			archetype, all = at.archetype(), table.of(w, at.archetype())
		}
		if uint64(at.row()) < uint64(len(all)) {
			buffer[row] = all[at.row()]
			continue
		}
		buffer[row] = nil
		if entry := w.Entry(c.Entities[row]); archetype == elsewhere && entry != nil && entry.HasComponent(table.Component) {
			buffer[row] = entry.Component(table.Component)
		} else {
			complete = false
		}
	}
	return buffer, complete
}

// Table remembers where donburi keeps a component for a few archetypes, which spares each chunk the search.
// Call Forget whenever an entity may have been created, removed or reshaped.
type Table struct {
	Component donburi.IComponentType
	known     [8]uint16 // archetypes, plus one
	pointers  [8][]storage.Pointer
}

// Forget makes the table look its columns up again.
func (t *Table) Forget() { clear(t.known[:]) }

func (t *Table) of(w *World, archetype uint16) []storage.Pointer {
	if archetype == elsewhere {
		return nil
	}
	slot := archetype % uint16(len(t.known))
	if t.known[slot] != archetype+1 {
		t.known[slot], t.pointers[slot] = archetype+1, storage.Pointers(&w.Tables, int(archetype), t.Component)
	}
	return t.pointers[slot]
}

func (c *Chunk) findShape() {
	c.shape = scattered
	var buffer [bt.ChunkSize]bt.Row
	rows := c.State.Agents().Rows(&buffer)
	if len(rows) == 0 {
		return
	}
	first := c.places[rows[0]]
	if first.archetype() == elsewhere || first.row() < uint32(rows[0]) {
		return
	}
	c.base = first.every(0) - place(rows[0])
	for _, row := range rows {
		if c.places[row].every(0) != c.base+place(row) {
			return
		}
	}
	c.shape = straight
}
