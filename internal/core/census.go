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

// Do checks one span.
func (cs *census) Do(worker, task int) {
	span, t := &cs.spans[task], &cs.tallies[worker]
	brains := Column(span, components.Brain)
	first := placeAt(span.Archetype, span.First)
	for i := 0; i < len(brains); {
		brain, here := brains[i], (first + place(i)).every(brains[i].Interval)
		if brain.Tree() == nil {
			i++
			continue
		}
		c, row, ok := cs.roster.locate(span.Entities[i], brain)
		if !ok || c.places[row] != here {
			t.changed = append(t.changed, arrival{span.Entities[i], brain, here})
			i++
			continue
		}
		run := c.sameRun(row, brains[i:], span.Entities[i:], cs.pass)
		t.unchanged += run
		i += run
	}
}

// sameRun marks as seen the agent in row, which has been checked, and those after it for as long as donburi's
// rows go on in step with the chunk's, as they mostly do. It is apart so that its few values stay in registers.
func (c *Chunk) sameRun(row bt.Row, brains []*components.BrainData, entities []donburi.Entity, pass uint8) (run int) {
	run = min(len(brains), bt.ChunkSize-int(row))
	brains, entities = brains[:run], entities[:run]
	seen, tree, address := c.seen[row:][:run], brains[0].Tree(), c.id<<8|uint32(row)
	if c.shape == straight && c.Pacing == nil && c.State.Agents().Count() == bt.ChunkSize {
		// The tick is bound by memory traffic, and here the handles alone prove that nothing has moved.
		for i, brain := range brains {
			if brain.Tree() != tree || *handle.Of(brain) != handleFor(address+uint32(i), entities[i]) || brain.Interval > 1 {
				return i
			}
			seen[i] = pass
		}
		return run
	}
	known, places := c.Entities[row:][:run], c.places[row:][:run]
	at := places[0].every(0)
	for i, brain := range brains {
		if brain.Tree() != tree || *handle.Of(brain) != handleFor(address+uint32(i), entities[i]) ||
			known[i] != entities[i] || places[i] != (at+place(i))|place(brain.Interval)<<48 {
			return i
		}
		seen[i] = pass
	}
	return run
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
				r.groupOf(r.Current(brain.Tree())).expected++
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
