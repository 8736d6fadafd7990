// Package record is the one recorder of what agents' trees do. The overlay, the debugger, Explain and a game's observers all use it.
package record

import (
	"cmp"
	"slices"
	"sync"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/evidence"
	"github.com/thicket/thicket/internal/world"
)

// Event is what became of a node in a tick: the node's index, a bit for having been entered, and two for the [Outcome].
type Event uint32

// Outcome is a node's result, or Halted.
type Outcome uint8

// The outcomes.
const (
	Succeeded Outcome = iota
	Failed
	Running
	Halted
)

const entered = 4

// EventOf packs an event.
func EventOf(node int, outcome Outcome, fresh bool) Event {
	if fresh {
		outcome |= entered
	}
	return Event(node)<<3 | Event(outcome)
}

// OutcomeOf returns one agent's, from a report of many.
func OutcomeOf(row eval.Row, succeeded, running eval.Mask) Outcome {
	switch {
	case succeeded.Has(row):
		return Succeeded
	case running.Has(row):
		return Running
	}
	return Failed
}

// Node returns the node's index.
func (e Event) Node() int { return int(e >> 3) }

// Outcome returns what became of the node.
func (e Event) Outcome() Outcome { return Outcome(e & 3) }

// Entered reports whether the node was ticked while it was not running.
func (e Event) Entered() bool { return e&entered != 0 }

// Tick is one agent's tick, or a halt outside one. Its lists are good only until the call that is given it returns.
type Tick struct {
	Entity donburi.Entity
	Chunk  *world.Chunk
	Row    eval.Row
	Events []Event // children before parents
	Facts  []evidence.Fact
}

// Recorder is a world.Watcher that collects on the workers, and hands over on the world's goroutine.
type Recorder struct {
	World *world.World
	// Entity is the agent to follow. If it is Null, all agents of the tree with the name Tree are.
	Entity donburi.Entity
	Tree   string
	// Facts asks the nodes for their reasons too.
	Facts bool
	// Take is given each agent's ticks in order, and the oldest agent's first.
	Take func(Tick)

	seat Seat // of Entity at the last Flush

	mu    sync.Mutex
	logs  []*log // the first few are in use, in the order that they began
	used  int
	turns []turn
	tick  Tick
}

// turn is one agent's part in a log.
type turn struct {
	serial uint64
	entity donburi.Entity
	log    *log
	row    eval.Row
}

// Observe is for world.Watcher.
func (r *Recorder) Observe(_ int, c *world.Chunk) eval.Observer {
	agents := r.subjectsIn(c)
	if agents.Empty() {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.used++; r.used > len(r.logs) {
		r.logs = append(r.logs, new(log))
	}
	l := r.logs[r.used-1]
	l.begin(r.World, c, agents, r.Facts)
	var list [eval.ChunkSize]eval.Row
	for _, row := range agents.Rows(&list) { // now, since a retired agent's row is another's by the Flush
		r.turns = append(r.turns, turn{r.World.Serial(c.Entities[row]), c.Entities[row], l, row})
	}
	return l
}

func (r *Recorder) subjectsIn(c *world.Chunk) (agents eval.Mask) {
	if r.Entity == donburi.Null {
		if c.Tree.Name() == r.Tree {
			agents = c.State.Agents()
		}
		return agents
	}
	return r.seat.In(c, r.Entity)
}

// Flush is for world.Watcher.
func (r *Recorder) Flush() {
	turns, logs, tick := r.turns, r.logs, r.tick
	r.turns, r.logs, r.tick, r.used = nil, nil, Tick{}, 0 // Take may panic, or have the world do something that flushes again
	if r.Entity == donburi.Null {
		slices.SortStableFunc(turns, func(a, b turn) int { return cmp.Or(cmp.Compare(a.serial, b.serial), cmp.Compare(a.entity, b.entity)) })
	}
	for _, t := range turns {
		tick = Tick{t.entity, t.log.chunk, t.row, t.log.eventsOf(t.row, tick.Events[:0]), t.log.factsOf(t.row, tick.Facts[:0])}
		if len(tick.Events) > 0 {
			r.Take(tick)
		}
	}
	r.turns, r.logs, r.tick = world.Recycle(turns), logs, tick
	r.seat = SeatOf(r.World, r.Entity)
}
