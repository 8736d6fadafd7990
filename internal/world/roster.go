package world

import (
	"reflect"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world/handle"
)

// Roster keeps agents in chunks, by tree. The order of chunks and rows follows from what a save holds, never from
// donburi's row order or from dense storage, so a loaded game ticks its agents as the saved one did.
type Roster struct {
	// Chunks is every chunk, in the order of ticking.
	Chunks []*Chunk `rewind:"follow"`
	// Agents counts the agents in them.
	Agents int
	// Board holds the world-wide variables.
	Board eval.Board
	// Replacements holds, by name, the trees that have been reloaded.
	Replacements map[string]*eval.Tree
	// Declarers holds, by name, the latest trees that have declared world-wide variables.
	Declarers map[string]*eval.Tree

	// Homeless lists the agents that have started since the last admission, which gives them their Homes.
	Homeless []donburi.Entity

	drafts  map[donburi.Entity]*draft `rewind:"-"`
	origins map[string]string         // by world-wide variable: the name of the tree that first declared it
	world   *World
	byID    []*Chunk // see seat
	freeIDs []uint32
	groups  map[*eval.Tree]*group `rewind:"follow"`
}

// group is the chunks of one tree.
type group struct {
	chunks   []*Chunk
	full     int // chunks before this index have no free row
	expected int // agents about to be admitted
	agents   int
	capacity int
}

// vacant stands in for chunk ids not in use, 0 among them, so that looking one up needs no test.
var vacant = &Chunk{}

func (r *Roster) init(w *World) {
	r.world, r.byID, r.groups = w, []*Chunk{vacant}, map[*eval.Tree]*group{}
	r.Replacements, r.Declarers, r.origins = map[string]*eval.Tree{}, map[string]*eval.Tree{}, map[string]string{}
}

// Current returns the tree that runs in place of one: itself, unless it has been reloaded.
func (r *Roster) Current(tree *eval.Tree) *eval.Tree { return tree.Latest(r.Replacements) }

// Holds reports whether the agent in a row still has an entity whose Brain stands for it.
func (r *Roster) Holds(c *Chunk, row eval.Row) bool {
	found, at, ok := r.Locate(c.Entities[row])
	return ok && found == c && at == row
}

// Locate returns where the agent that an entity's Brain stands for is kept, or false if it has not started.
func (r *Roster) Locate(e donburi.Entity) (*Chunk, eval.Row, bool) {
	if brain := Find(r.world, e, components.Brain); brain != nil {
		return r.locate(e, brain)
	}
	return nil, 0, false
}

func (r *Roster) locate(e donburi.Entity, brain *components.BrainData) (*Chunk, eval.Row, bool) {
	c, row := r.at(*r.world.Seat(e))
	return c, row, c != vacant && c.stands(brain, e)
}

func (r *Roster) at(s seat) (*Chunk, eval.Row) { return r.byID[s/eval.ChunkSize], eval.Row(s) }

// stands reports whether a Brain is the one that started e's agent in this chunk. The entity and the tree's salt
// make a Brain that has been copied from another entity, or kept from another tree, wrong on sight.
func (c *Chunk) stands(brain *components.BrainData, e donburi.Entity) bool {
	return *handle.Of(brain) == simd.Stamp(uint64(e), c.salt)
}

func scramble(n uint64) uint32 { return uint32(n * 0x9e3779b97f4a7c15 >> 32) }

// Start is Locate, but starts the agent if need be. It returns false if the entity has no tree, or one that cannot start.
func (r *Roster) Start(e donburi.Entity) (*Chunk, eval.Row, bool) {
	brain := Find(r.world, e, components.Brain)
	if brain == nil || TreeOf(brain) == nil {
		return nil, 0, false
	}
	c, row, err := r.start(e, brain)
	r.catchUp(e)
	return c, row, err == nil
}

func (r *Roster) start(e donburi.Entity, brain *components.BrainData) (*Chunk, eval.Row, error) {
	if c, row, ok := r.locate(e, brain); ok {
		return c, row, nil
	}
	d := r.draftFor(e, brain)
	if current := r.Current(TreeOf(brain)); current != TreeOf(brain) {
		SetTree(brain, current)
	}
	r.world.NumberOne(e)
	c, row, err := r.freeRow(r.groupOf(TreeOf(brain)), TreeOf(brain))
	if err != nil {
		return nil, 0, err
	}
	r.Enrol(c, row, e, brain)
	if r.Homeless = append(r.Homeless, e); d != nil {
		d.started = true
	}
	return c, row, nil
}

// SetTree makes a Brain one that has not started, but keeps its Interval.
func SetTree(brain *components.BrainData, tree *eval.Tree) {
	interval := brain.Interval
	*brain = components.NewBrain((*bt.Tree)(tree))
	brain.Interval = interval
}

// Enrol records that a row of a chunk's State is e's. With a nil brain, the agent only waits to be halted.
func (r *Roster) Enrol(c *Chunk, row eval.Row, e donburi.Entity, brain *components.BrainData) {
	c.Entities[row] = e
	if c.Pacing != nil {
		c.Pacing.Last[row], c.Pacing.intervals[row] = Unpaced, 0
	}
	c.group.agents++
	r.Agents++
	if brain != nil {
		held := r.world.Seat(e)
		r.world.displace(r.at(*held)) // an earlier agent of e's, which the admission then finds without a place
		*held, *handle.Of(brain) = c.seat(row), simd.Stamp(uint64(e), c.salt)
		r.world.dense.reseat(c, row)
	}
}

// seatOf returns where the seat of a row's entity is noted, or nil if the entity is gone or has another agent by now.
func (r *Roster) seatOf(c *Chunk, row eval.Row) *seat {
	if e := c.Entities[row]; r.world.Alive(e) && *r.world.Seat(e) == c.seat(row) {
		return r.world.Seat(e)
	}
	return nil
}

func (r *Roster) groupOf(tree *eval.Tree) *group {
	tree = tree.Base()
	g := r.groups[tree]
	if g == nil {
		g = &group{}
		r.groups[tree] = g
	}
	return g
}

// freeRow takes the first free row of a group, adding a chunk if there is none.
func (r *Roster) freeRow(g *group, tree *eval.Tree) (*Chunk, eval.Row, error) {
	for ; ; g.full++ {
		if g.full == len(g.chunks) {
			// A rare tree gets a small chunk, so that a thousand of them stay small.
			state, err := eval.NewChunk(tree, &r.Board, max(16, g.agents, g.expected))
			if err != nil {
				if len(g.chunks) == 0 {
					delete(r.groups, tree.Base())
				}
				return nil, 0, err
			}
			r.AddChunk(tree, state)
		}
		if row, ok := g.chunks[g.full].State.Add(tree); ok {
			g.expected = max(g.expected-1, 0)
			return g.chunks[g.full], row, nil
		}
	}
}

// AddChunk appends a chunk with no entities seated.
func (r *Roster) AddChunk(tree *eval.Tree, state *eval.Chunk) *Chunk {
	capacity := state.Capacity()
	c := &Chunk{
		id:       uint32(len(r.byID)),
		Entities: make([]donburi.Entity, capacity), archetypes: make([]uint16, capacity), rows: make([]uint32, capacity),
	}
	if c.run(tree, state); r.join(c) {
		r.Declared(c.Tree)
	}
	if last := len(r.freeIDs) - 1; last >= 0 {
		c.id, r.freeIDs = r.freeIDs[last], r.freeIDs[:last]
		r.byID[c.id] = c
	} else {
		r.byID = append(r.byID, c)
	}
	r.Chunks = append(r.Chunks, c)
	return c
}

func (c *Chunk) run(tree *eval.Tree, state *eval.Chunk) {
	c.State, c.Tree, c.Lane = state, tree.Base(), laneOf(tree)
	c.salt = scramble(uint64(reflect.ValueOf(c.Tree).Pointer()))
}

// join adds a chunk to its tree's group, and reports whether it is the first.
func (r *Roster) join(c *Chunk) (first bool) {
	g := r.groupOf(c.Tree)
	c.group, c.rank = g, len(g.chunks)
	g.chunks, g.capacity = append(g.chunks, c), g.capacity+len(c.Entities)
	return c.rank == 0
}

// Unseat forgets agents that have been removed from a chunk's State.
func (r *Roster) Unseat(c *Chunk, rows []eval.Row) {
	for _, row := range rows {
		if held := r.seatOf(c, row); held != nil {
			*held = 0
		}
		if at, ok := r.world.displace(c, row); ok {
			r.world.scan.loose = append(r.world.scan.loose, at)
		}
		c.Entities[row] = donburi.Null
	}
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
		g.capacity -= len(c.Entities)
		r.world.dense.drop(c)
		for _, later := range g.chunks[c.rank:] {
			later.rank--
		}
		if len(g.chunks) == 0 {
			delete(r.groups, c.Tree)
			r.retire(c.Tree)
		}
		r.byID[c.id], r.freeIDs = vacant, append(r.freeIDs, c.id)
		return true
	})
}

// Notify signals an event that only says "look at your Memory", unless one of that name is waiting already.
// So any number of noises or alerts cost an agent one tick.
func (r *Roster) Notify(e donburi.Entity, event string) {
	if c, row, ok := r.Start(e); ok {
		c.State.Notify(row, event)
	}
}

// TreeOf returns a Brain's tree, or nil.
func TreeOf(brain *components.BrainData) *eval.Tree { return (*eval.Tree)(brain.Tree()) }
