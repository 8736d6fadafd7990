package core

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/handle"
)

// Roster keeps agents in chunks, by tree. An agent stays in its row for life, and the order of chunks and rows
// depends on serials alone, never on donburi's row order, so a loaded game ticks its agents as the saved one did.
type Roster struct {
	// Chunks is every chunk, in the order of ticking.
	Chunks []*Chunk
	// Agents counts the agents in them.
	Agents int
	// Board holds the world-wide variables.
	Board bt.Board
	// Replacements holds, by name, the trees that have been reloaded.
	Replacements map[string]*bt.Tree

	world   *World
	byID    []*Chunk // an agent's address is an index into this, times 256, plus a row
	freeIDs []uint32
	groups  map[*bt.Tree]*group
	census  census
}

// group is the chunks of one tree.
type group struct {
	chunks   []*Chunk
	full     int // chunks before this index have no free row
	expected int // agents about to be admitted
	agents   int
}

// vacant stands in for chunk ids not in use, 0 among them, so that looking one up needs no test.
var vacant = &Chunk{}

func (r *Roster) init(w *World) {
	r.world, r.byID, r.groups = w, []*Chunk{vacant}, map[*bt.Tree]*group{}
	r.Replacements = map[string]*bt.Tree{}
}

// Current returns the tree that runs in place of one: itself, unless it has been reloaded.
func (r *Roster) Current(tree *bt.Tree) *bt.Tree {
	if replacement := r.Replacements[tree.Name()]; replacement != nil && replacement != tree.Base() {
		return replacement.WithOverrides(tree.Overrides())
	}
	return tree
}

// Holds reports whether the agent in a row still has an entity whose Brain stands for it.
func (r *Roster) Holds(c *Chunk, row bt.Row) bool {
	found, at, ok := r.Locate(c.Entities[row])
	return ok && found == c && at == row
}

// Locate returns where the agent that an entity's Brain stands for is kept, or false if it has not started.
func (r *Roster) Locate(e donburi.Entity) (*Chunk, bt.Row, bool) {
	if brain := Find(r.world, e, components.Brain); brain != nil {
		return r.locate(e, brain)
	}
	return nil, 0, false
}

func (r *Roster) locate(e donburi.Entity, brain *components.BrainData) (*Chunk, bt.Row, bool) {
	address := handleFor(*handle.Of(brain), e)
	c, row := r.chunkAt(address), bt.Row(address)
	return c, row, c.Entities[row] == e && c.State.Runs(brain.Tree())
}

// handleFor turns an address into a handle, or back. Mixing in the entity makes a handle that has been copied
// to another entity wrong on sight. The top bit, which no address has, keeps it from 0, the handle of a new Brain.
func handleFor(address uint32, e donburi.Entity) uint32 {
	return address ^ (uint32(uint64(e)*0x9e3779b97f4a7c15>>32) | 1<<31)
}

func (r *Roster) chunkAt(address uint32) *Chunk {
	if id := address >> 8; id < uint32(len(r.byID)) {
		return r.byID[id]
	}
	return vacant // a new Brain, or a copied one
}

// Start is Locate, but starts the agent if need be. It returns false if the entity has no tree.
func (r *Roster) Start(e donburi.Entity) (*Chunk, bt.Row, bool) {
	brain := Find(r.world, e, components.Brain)
	if brain == nil || brain.Tree() == nil {
		return nil, 0, false
	}
	if c, row, ok := r.locate(e, brain); ok {
		return c, row, true
	}
	if current := r.Current(brain.Tree()); current != brain.Tree() {
		interval := brain.Interval
		*brain = components.NewBrain(current)
		brain.Interval = interval
	}
	r.world.number(e)
	g := r.groupOf(brain.Tree())
	c, row := r.seat(g, brain.Tree())
	r.Seat(c, row, e, brain)
	if home := Find(r.world, e, components.Home); home != nil && *home == (components.HomeData{}) {
		home.Position, home.Set = r.world.PositionOf(e)
	}
	return c, row, true
}

// Seat records that a row of a chunk's State is e's.
func (r *Roster) Seat(c *Chunk, row bt.Row, e donburi.Entity, brain *components.BrainData) {
	c.Entities[row], c.places[row], c.seen[row] = e, placeAt(elsewhere, 0), r.census.pass
	c.shape = unknownShape
	if c.Pacing != nil {
		c.Pacing.Last[row] = Unpaced
	}
	*handle.Of(brain) = handleFor(c.id<<8|uint32(row), e)
	c.group.agents++
	r.Agents++
}

func (r *Roster) groupOf(tree *bt.Tree) *group {
	tree = tree.Base()
	g := r.groups[tree]
	if g == nil {
		g = &group{}
		r.groups[tree] = g
	}
	return g
}

// seat takes the first free row of a group, adding a chunk if there is none.
func (r *Roster) seat(g *group, tree *bt.Tree) (*Chunk, bt.Row) {
	for ; ; g.full++ {
		if g.full == len(g.chunks) {
			// A rare tree gets a small chunk, so that a thousand of them stay small.
			state, err := bt.NewChunk(tree, &r.Board, max(16, g.agents, g.expected))
			if err != nil {
				panic("thicket: " + err.Error())
			}
			r.AddChunk(tree, state)
		}
		if row, ok := g.chunks[g.full].State.Add(tree); ok {
			g.expected = max(g.expected-1, 0)
			return g.chunks[g.full], row
		}
	}
}

// AddChunk appends a chunk with no entities seated.
func (r *Roster) AddChunk(tree *bt.Tree, state *bt.Chunk) *Chunk {
	g := r.groupOf(tree)
	c := &Chunk{State: state, Tree: tree.Base(), group: g, rank: len(g.chunks), id: uint32(len(r.byID))}
	if last := len(r.freeIDs) - 1; last >= 0 {
		c.id, r.freeIDs = r.freeIDs[last], r.freeIDs[:last]
		r.byID[c.id] = c
	} else {
		r.byID = append(r.byID, c)
	}
	g.chunks, r.Chunks = append(g.chunks, c), append(r.Chunks, c)
	return c
}

// Unseat forgets agents that have been removed from a chunk's State.
func (r *Roster) Unseat(c *Chunk, rows []bt.Row) {
	for _, row := range rows {
		c.Entities[row] = donburi.Null
	}
	c.shape = unknownShape
	c.group.full = min(c.group.full, c.rank)
	c.group.agents -= len(rows)
	r.Agents -= len(rows)
}

// DropEmptyChunks frees the chunks that have no agents, and forgets trees that have no chunks.
func (r *Roster) DropEmptyChunks() {
	r.Chunks = slices.DeleteFunc(r.Chunks, func(c *Chunk) bool {
		if !c.State.Agents().Empty() {
			return false
		}
		g := c.group
		g.chunks, g.full = slices.Delete(g.chunks, c.rank, c.rank+1), min(g.full, c.rank)
		for _, later := range g.chunks[c.rank:] {
			later.rank--
		}
		if len(g.chunks) == 0 {
			delete(r.groups, c.Tree)
		}
		r.byID[c.id], r.freeIDs = vacant, append(r.freeIDs, c.id)
		return true
	})
}
