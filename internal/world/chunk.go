package world

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/tree/eval"
)

// Chunk ties the rows of a bt.Chunk to entities, and to where donburi keeps their components.
type Chunk struct {
	State    *eval.Chunk `rewind:"follow"`
	Tree     *eval.Tree
	Lane     Lane
	Due      eval.Mask        // the agents to tick in this frame
	Pacing   *Pacing          `rewind:"follow"` // nil while every agent is ticked in every frame
	Entities []donburi.Entity // by row; Null in free rows

	placed   eval.Mask // the agents whose place was known at the last scan
	shape    shape
	base     place // of row 0, if the shape is straight
	id, salt uint32
	stale    eval.Mask // the agents whose Brains the admission found replaced
	reseated eval.Mask // since the last scan, so their components are not in this chunk's arrays

	archetypes []uint16 // by row
	rows       []uint32
	parts      []part
	group      *group
	rank       int // in group.chunks
}

// Lane says where and when a tree is ticked. The lanes take their turns in this order on any number of workers,
// so that each sees the same world.
type Lane uint8

// The lanes.
const (
	OnWorkers Lane = iota
	OnRequest      // on workers if the game has asked for them, since it has one-line leaves
	OnCaller
)

func laneOf(tree *eval.Tree) Lane {
	switch {
	case !tree.Parallel():
		return OnCaller
	case tree.OnRequest():
		return OnRequest
	}
	return OnWorkers
}

// seat is where an agent is kept: a chunk's id, times 256, plus a row. 0 is none.
type seat = uint32

func (c *Chunk) seat(row eval.Row) seat { return c.id*eval.ChunkSize + uint32(row) }

// place is where an entity is in donburi's tables.
type place struct {
	row       uint32
	archetype uint16
}

// part is the placed agents of one archetype.
type part struct {
	agents    eval.Mask
	archetype uint16
}

// shape says how a chunk's placed rows lie in donburi's tables.
type shape uint8

const (
	unknownShape shape = iota
	straight           // in the same order in one archetype, so that donburi's own columns serve as they are
	scattered
)

func (c *Chunk) placeOf(row eval.Row) place { return place{c.rows[row], c.archetypes[row]} }

func (c *Chunk) partOf(archetype uint16) int {
	return slices.IndexFunc(c.parts, func(p part) bool { return p.archetype == archetype })
}

func (c *Chunk) place(row eval.Row, at place) {
	c.rows[row], c.archetypes[row], c.placed, c.shape = at.row, at.archetype, c.placed.With(row), unknownShape
	i := c.partOf(at.archetype)
	if i < 0 {
		i, c.parts = len(c.parts), append(c.parts, part{archetype: at.archetype})
	}
	c.parts[i].agents = c.parts[i].agents.With(row)
}

// unplace forgets a row's place, and returns it if it had one.
func (c *Chunk) unplace(row eval.Row) (at place, ok bool) {
	if !c.placed.Has(row) {
		return at, false
	}
	at, one := c.placeOf(row), eval.Mask{}.With(row)
	c.placed, c.shape = c.placed.Minus(one), unknownShape
	i := c.partOf(at.archetype)
	if c.parts[i].agents = c.parts[i].agents.Minus(one); c.parts[i].agents.Empty() {
		c.parts = slices.Delete(c.parts, i, i+1)
	}
	return at, true
}

func (c *Chunk) findShape() {
	c.shape = scattered
	if len(c.parts) != 1 {
		return
	}
	var buffer [eval.ChunkSize]eval.Row
	rows := c.placed.Rows(&buffer)
	if c.base = c.placeOf(rows[0]); c.base.row < uint32(rows[0]) {
		return
	}
	c.base.row -= uint32(rows[0])
	if !slices.ContainsFunc(rows, func(row eval.Row) bool { return c.rows[row] != c.base.row+uint32(row) }) {
		c.shape = straight
	}
}
