package live

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/record"
)

// tripwire watches for the breakpoints, a chunk at a time. It trips on what did not also happen in an agent's previous tick.
// Otherwise a game stopped by a condition, which is asked afresh in every frame, could not be resumed.
type tripwire struct {
	world   *world.World
	tap     *tap                   // nil while there are no stops
	stops   atomic.Pointer[[]stop] // the next session reads them while this world's last frame may be running
	seat    record.Seat            // of the selected agent
	hit     *hit
	tripped donburi.Entity // and the game is not yet paused

	mu       sync.Mutex // guards the rest while workers run
	sentries map[*world.Chunk]*sentry
	alerted  []*sentry // those with an agent for whom a stop holds, which are all that a Flush need look at
}

// sentry is the tripwire's observer of one chunk.
type sentry struct {
	eval.Unobservant
	owner    *tripwire
	alerted  bool
	chunk    *world.Chunk
	stops    *[]stop // that wires is for
	wires    []*wire
	entities []donburi.Entity // by row, as of the wires' before
	selected eval.Mask
	ticked   eval.Mask
	frame    uint64 // of the latest report
}

// wire is one stop in one chunk.
type wire struct {
	stop
	busy        eval.Mask // were running the node as it was reached
	before, now eval.Mask
	suspects    []donburi.Entity
}

func newTripwire(w *world.World) *tripwire {
	t := &tripwire{world: w, sentries: map[*world.Chunk]*sentry{}}
	t.stops.Store(new([]stop))
	return t
}

func (t *tripwire) list() []stop { return *t.stops.Load() }

func (t *tripwire) arm(stops []stop) {
	if t.stops.Store(&stops); len(stops) == 0 {
		t.disarm()
		clear(t.sentries)
		t.alerted = nil
	} else if t.rebind(); t.tap == nil {
		t.tap = newTap(t.world, t)
	}
}

func (t *tripwire) disarm() {
	if t.tap != nil {
		t.tap.cut()
		t.tap = nil
	}
}

func (t *tripwire) rebind() {
	for i, s := range t.list() {
		if moved := s.moved(t.world); moved != s {
			stops := slices.Clone(t.list())
			stops[i] = moved
			t.stops.Store(&stops)
		}
	}
}

func (t *tripwire) Observe(_ int, c *world.Chunk) eval.Observer {
	stops, selected := t.stops.Load(), t.seat.In(c, t.world.Selected)
	if !slices.ContainsFunc(*stops, func(s stop) bool { return s.Tree == c.Tree.Name() && (s.Any || !selected.Empty()) }) {
		return nil
	}
	t.mu.Lock()
	s := t.sentries[c]
	if s == nil {
		s = &sentry{owner: t, chunk: c}
		t.sentries[c] = s
	}
	t.mu.Unlock()
	if s.selected, s.frame = selected, t.world.Frame; s.stops != stops {
		s.rewire(stops)
	}
	return s
}

func (s *sentry) rewire(stops *[]stop) {
	old, tree := s.wires, s.chunk.Tree
	s.stops, s.wires = stops, nil
	for _, stop := range *stops {
		found := stop.Tree == tree.Name() && !stop.Gone
		if found && stop.tree != tree {
			stop.node, found = nodeAt(tree, stop.Path)
		}
		if !found {
			continue
		}
		s.wires = append(s.wires, &wire{stop: stop})
		if at := slices.IndexFunc(old, func(w *wire) bool { return w.id == stop.id }); at >= 0 {
			s.wires[len(s.wires)-1].before = old[at].before
		}
	}
}

func (s *sentry) Ticking(agents eval.Mask) { s.ticked = s.ticked.Or(agents) }

func (s *sentry) Reached(node int) {
	for _, w := range s.wires {
		if w.node == node {
			w.busy = s.chunk.State.Running(node)
		}
	}
}

func (s *sentry) Ticked(node int, agents, succeeded, running eval.Mask) {
	for _, w := range s.wires {
		switch {
		case w.node != node:
		case w.On == "enter":
			s.strike(w, agents.Minus(w.busy))
		case w.On == "success":
			s.strike(w, succeeded)
		case w.On == "failure":
			s.strike(w, agents.Minus(succeeded).Minus(running))
		case w.On == "running":
			s.strike(w, running)
		}
	}
}

func (s *sentry) Halted(node int, agents eval.Mask) {
	for _, w := range s.wires {
		if w.node == node && w.On == "halt" {
			s.strike(w, agents)
		}
	}
}

func (s *sentry) strike(w *wire, agents eval.Mask) {
	if !w.Any {
		agents = agents.And(s.selected)
	}
	if w.now = w.now.Or(agents); agents.Empty() {
		return
	}
	if !s.alerted {
		s.owner.mu.Lock()
		s.alerted, s.owner.alerted = true, append(s.owner.alerted, s)
		s.owner.mu.Unlock()
	}
	var list [eval.ChunkSize]eval.Row
	for _, row := range agents.Minus(w.before.Minus(s.reseated())).Rows(&list) {
		w.suspects = append(w.suspects, s.chunk.Entities[row])
	}
}

// reseated returns the rows that have had another agent since the last Flush.
func (s *sentry) reseated() (rows eval.Mask) {
	for row, e := range s.entities {
		if s.chunk.Entities[row] != e {
			rows = rows.With(eval.Row(row))
		}
	}
	return rows
}

func (t *tripwire) Flush() {
	t.judge()
	// A chunk that a reload has emptied still answers for its agents in the next frame.
	spent := func(c *world.Chunk, s *sentry) bool { return s.frame != t.world.Frame && c.State.Agents().Empty() }
	t.alerted = slices.DeleteFunc(t.alerted, func(s *sentry) bool {
		if spent(s.chunk, s) {
			delete(t.sentries, s.chunk)
			return true
		}
		if s.frame == t.world.Frame && !s.chunk.State.Agents().Empty() {
			s.remember()
		}
		return !s.alerted
	})
	if len(t.sentries) > len(t.world.Chunks) {
		maps.DeleteFunc(t.sentries, spent)
	}
	t.seat = record.SeatOf(t.world, t.world.Selected)
	t.rebind()
}

// remember makes this tick the previous one.
func (s *sentry) remember() {
	stale := s.ticked.Or(s.reseated())
	s.ticked, s.entities, s.alerted = eval.Mask{}, append(s.entities[:0], s.chunk.Entities...), false
	for _, w := range s.wires {
		w.before, w.now = w.before.Minus(stale).Or(w.now), eval.Mask{}
		s.alerted = s.alerted || !w.before.Empty()
	}
}

// judge trips on the oldest suspect that has not merely come from another row.
func (t *tripwire) judge() {
	excused := map[*int]map[donburi.Entity]bool{}
	for _, s := range t.alerted {
		for _, w := range s.wires {
			for _, e := range w.suspects {
				if excused[w.id] == nil {
					excused[w.id] = t.holding(w.id)
				}
				if !excused[w.id][e] && (t.tripped == donburi.Null || t.world.Compare(e, t.tripped) < 0) {
					t.tripped, t.hit = e, &hit{w.breakpoint, t.world.Frame}
				}
			}
			w.suspects = w.suspects[:0]
		}
	}
}

func (t *tripwire) holding(stop *int) map[donburi.Entity]bool {
	var list [eval.ChunkSize]eval.Row
	agents := map[donburi.Entity]bool{}
	for _, s := range t.alerted {
		for _, w := range s.wires {
			if w.id == stop {
				for _, row := range w.before.Rows(&list) {
					agents[s.entities[row]] = true
				}
			}
		}
	}
	return agents
}
