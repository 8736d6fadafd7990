package core

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/handle"
)

// census compares every Brain with the roster, once a frame, because donburi
// does not report a component that is added, removed or overwritten.
type census struct {
	roster    *Roster
	pass      uint8 // every agent is seen or removed in each pass, so wrapping round is harmless
	spans     []Span
	tallies   []tally // by worker
	newcomers []donburi.Entity
	arrivals  []arrival
}

type tally struct {
	unchanged int
	changed   []arrival
	_         [64]byte // keeps workers' tallies on different cache lines
}

// arrival is a Brain that is new, or not where it was last seen.
type arrival struct {
	entity donburi.Entity
	brain  *components.BrainData
	place  place
}

// Census brings the roster up to date. It calls retire for agents whose entity or Brain has gone,
// which must remove and Unseat them, and then starts the new Brains, oldest first.
func (r *Roster) Census(retire func(c *Chunk, gone bt.Mask)) {
	cs := &r.census
	cs.roster = r
	cs.pass++
	retired := cs.count() < r.Agents
	if retired {
		cs.sweep(retire)
	}
	if len(cs.arrivals) > 0 {
		cs.admit()
	}
	if retired {
		r.DropEmptyChunks()
	}
}

// count marks the agents whose Brains still stand for them and returns their number. It lists the other Brains.
func (cs *census) count() (seen int) {
	w := cs.roster.world
	if cs.tallies == nil {
		cs.tallies = make([]tally, w.Pool.Workers())
	}
	var brains int
	cs.spans, brains = w.Spans(cs.spans, components.Brain)
	w.Pool.Run(cs, len(cs.spans), brains/4) // a check is a quarter of the work of a tick, at most
	cs.arrivals = cs.arrivals[:0]
	for i := range cs.tallies {
		t := &cs.tallies[i]
		seen += t.unchanged
		for _, a := range t.changed {
			if c, row, ok := cs.roster.locate(a.entity, a.brain); ok {
				c.settle(w, row, a.place)
				c.seen[row] = cs.pass
				seen++
			} else {
				cs.arrivals = append(cs.arrivals, a)
			}
		}
		t.unchanged, t.changed = 0, recycle(t.changed)
	}
	return seen
}

// Do checks one span. Neighbouring Brains mostly share a chunk and a tree, so those are looked at only when they change.
func (cs *census) Do(worker, task int) {
	span, t := &cs.spans[task], &cs.tallies[worker]
	here := placeAt(span.Archetype, span.First)
	c, id, unchanged, pass := vacant, uint32(0), 0, cs.pass
	var tree *bt.Tree
	brains := Column(span, components.Brain)
	for i, e := range span.Entities[:len(brains)] {
		brain := brains[i]
		address := *handle.Of(brain)
		if address>>8 != id || brain.Tree() != tree {
			c, id, tree = cs.roster.chunkAt(address), address>>8, brain.Tree()
			if c != vacant && !c.State.Runs(tree) {
				c = vacant
			}
		}
		if row := uint8(address); c.Entities[row] == e && c.places[row] == here.every(brain.Interval) {
			c.seen[row] = pass
			unchanged++
		} else if tree != nil {
			t.changed = append(t.changed, arrival{e, brain, here.every(brain.Interval)})
		}
		here++
	}
	t.unchanged += unchanged
}

func (cs *census) sweep(retire func(*Chunk, bt.Mask)) {
	var buffer [bt.ChunkSize]bt.Row
	for _, c := range cs.roster.Chunks {
		var gone bt.Mask
		for _, row := range c.State.Agents().Rows(&buffer) {
			if c.seen[row] != cs.pass {
				gone = gone.With(row)
			}
		}
		if !gone.Empty() {
			retire(c, gone)
		}
	}
}

// admit looks each Brain up again, since the hooks of retired agents may have changed anything.
func (cs *census) admit() {
	r := cs.roster
	for _, a := range cs.arrivals {
		if brain := Find(r.world, a.entity, components.Brain); brain != nil && brain.Tree() != nil {
			if _, _, started := r.locate(a.entity, brain); !started {
				cs.newcomers = append(cs.newcomers, a.entity)
				r.groupOf(brain.Tree()).expected++
			}
		}
	}
	r.world.Number(cs.newcomers)
	for _, e := range cs.newcomers {
		r.Start(e)
	}
	for _, a := range cs.arrivals {
		if c, row, ok := r.Locate(a.entity); ok {
			c.settle(r.world, row, a.place)
		}
	}
	cs.newcomers, cs.arrivals = recycle(cs.newcomers), recycle(cs.arrivals)
}

// recycle empties a list for the next frame, but lets go of one that a mass spawn has blown up.
func recycle[T any](list []T) []T {
	if cap(list) > 8192 {
		return nil
	}
	clear(list)
	return list[:0]
}
