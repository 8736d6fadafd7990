package live

import (
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/core"
)

// event is what became of a node in a tick: the node's index, a bit for having been entered, and two for the outcome.
type event uint32

const (
	succeeded event = iota
	failed
	running
	halted
	entered // the node was not running before
)

func eventOf(node int, what event) event { return event(node)<<3 | what }
func (e event) node() int                { return int(e >> 3) }
func (e event) outcome() event           { return e & 3 }

// seat is where an agent's state is kept.
type seat struct {
	chunk *core.Chunk
	row   bt.Row
}

// trace follows the selected agent. During a tick only the worker that has the agent's chunk writes to it.
type trace struct {
	id          int
	tap         *tap
	world       *core.World
	entity      donburi.Entity
	name        string // kept for when the entity is gone
	breakpoints *breakpoints
	timeline    timeline
	history     history

	home seat // as of the last catchUp, so that all workers may read it

	// The tick being reported.
	at     seat
	frame  uint64
	clock  time.Duration
	events []event
	busy   []bool // by node: it was running before
}

func newTrace(id int, w *core.World, catalog *bt.Catalog, b *breakpoints) *trace {
	return &trace{id: id, world: w, entity: w.Selected, breakpoints: b, history: history{catalog: catalog}}
}

func (t *trace) Observe(_ int, c *core.Chunk) bt.Observer {
	at := t.home
	if at.chunk == nil || at.chunk.Entities[at.row] != t.entity {
		// It has been given another tree since the last frame, whose first tick must not be missed.
		if !t.world.Alive(t.entity) {
			return nil
		}
		row := slices.Index(c.Entities, t.entity)
		if row < 0 {
			return nil
		}
		at = seat{c, bt.Row(row)}
	}
	if c != at.chunk {
		return nil
	}
	t.commit()
	t.at, t.frame, t.clock, t.busy = at, t.world.Frame, t.world.Now, t.busy[:0]
	for node := range c.Tree.Len() {
		t.busy = append(t.busy, c.State.Running(node).Has(at.row))
	}
	return t
}

func (t *trace) Ticked(node int, agents, done, going bt.Mask) {
	if !agents.Has(t.at.row) {
		return
	}
	what := failed
	if done.Has(t.at.row) {
		what = succeeded
	} else if going.Has(t.at.row) {
		what = running
	}
	if !t.busy[node] {
		what |= entered
	}
	t.events = append(t.events, eventOf(node, what))
}

func (t *trace) Halted(node int, agents bt.Mask) {
	if agents.Has(t.at.row) {
		t.events, t.busy[node] = append(t.events, eventOf(node, halted)), false
	}
}

// commit moves the reported tick to the timeline.
func (t *trace) commit() {
	if len(t.events) == 0 {
		return
	}
	s := span{From: t.frame, To: t.frame, Mode: ticked, Events: t.events, tree: t.at.chunk.Tree}
	if t.events[len(t.events)-1].outcome() == halted { // the root, which reports last
		s.Mode = stopped
	}
	if t.at.chunk.Entities[t.at.row] == t.entity {
		s.Values = t.history.read(t.at)
	}
	t.timeline.add(s, t.clock)
	t.breakpoints.check(s)
	t.events = t.events[:0]
}

// catchUp commits the latest tick, or else notes why there was none.
func (t *trace) catchUp() {
	t.commit()
	w := t.world
	t.home = seat{}
	if w.Alive(t.entity) {
		t.name = nameOf(w, t.entity)
	}
	if c, row, ok := w.Locate(t.entity); ok {
		t.home = seat{c, row}
	} else if t.at.chunk != nil && t.at.chunk.Entities[t.at.row] == t.entity {
		t.home = t.at // it is gone, but its halt is yet to come
	}
	last := t.timeline.last()
	if last != nil && (last.To == w.Frame || last.Mode == gone) {
		return
	}
	s := span{From: w.Frame, To: w.Frame, Mode: skipped}
	switch c, row := t.home.chunk, t.home.row; {
	case c == nil && !w.Alive(t.entity):
		s.Mode = gone
	case c == nil:
		s.Mode = treeless
	default:
		if c.State.Asleep().Has(row) {
			s.Mode = asleep
		} else if last == nil {
			s.Mode = joined
		}
		for node := range c.Tree.Len() {
			if c.State.Running(node).Has(row) {
				s.Events = append(s.Events, eventOf(node, running))
			}
		}
		s.tree, s.Values, t.at = c.Tree, t.history.read(t.home), t.home
	}
	t.timeline.add(s, w.Now)
}
