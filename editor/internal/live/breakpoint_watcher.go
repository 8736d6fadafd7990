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

// breakpointWatcher watches for the breakpoints, a chunk at a time. A hit is only what did not also happen in an agent's previous tick.
// Otherwise a game stopped by a condition, which is asked afresh in every frame, could not be resumed.
type breakpointWatcher struct {
	world        *world.World
	subscription *subscription                     // nil while there are no breakpoints
	bound        atomic.Pointer[[]boundBreakpoint] // the next session reads them while this world's last frame may be running
	seat         record.Seat                       // of the selected agent
	hit          *hit
	hitBy        donburi.Entity // the agent of a hit for which the game is not yet paused
	hitTicks     []record.Tick  // its ticks in that frame
	crowd        record.Crowd

	mu       sync.Mutex // guards the rest while workers run
	matchers map[*world.Chunk]*chunkMatcher
	active   []*chunkMatcher // those with an agent that matches a breakpoint, which are all that a Flush need look at
}

// chunkMatcher looks for the breakpoints in one chunk.
type chunkMatcher struct {
	eval.Observer // that keeps the ticks, for the reasons of a hit
	owner         *breakpointWatcher
	active        bool
	chunk         *world.Chunk
	bound         *[]boundBreakpoint // the list that sites was made from
	sites         []*breakpointSite
	entities      []donburi.Entity // by row, as of the previous tick
	selected      eval.Mask
	ticked        eval.Mask
	frame         uint64 // of the latest report
}

// breakpointSite is one breakpoint in one chunk.
type breakpointSite struct {
	boundBreakpoint
	busy        eval.Mask // were running the node as it was reached
	before, now eval.Mask // matched it in their previous tick, and in this one
	candidates  []donburi.Entity
}

func newBreakpointWatcher(state *world.World) *breakpointWatcher {
	w := &breakpointWatcher{world: state, matchers: map[*world.Chunk]*chunkMatcher{}}
	w.bound.Store(new([]boundBreakpoint))
	return w
}

func (w *breakpointWatcher) list() []boundBreakpoint { return *w.bound.Load() }

func (w *breakpointWatcher) set(bound []boundBreakpoint) {
	if w.bound.Store(&bound); len(bound) == 0 {
		w.unsubscribe()
		clear(w.matchers)
		w.active = nil
	} else if w.rebind(); w.subscription == nil {
		w.crowd.Forget(w.world)
		w.subscription = subscribe(w.world, w)
	}
}

func (w *breakpointWatcher) unsubscribe() {
	if w.subscription != nil {
		w.subscription.cancel()
		w.subscription = nil
	}
}

func (w *breakpointWatcher) rebind() {
	for i, b := range w.list() {
		if moved := b.moved(w.world); moved != b {
			bound := slices.Clone(w.list())
			bound[i] = moved
			w.bound.Store(&bound)
		}
	}
}

func (w *breakpointWatcher) Observe(_ int, c *world.Chunk) eval.Observer {
	bound, selected := w.bound.Load(), w.seat.In(c, w.world.Selected)
	if !slices.ContainsFunc(*bound, func(b boundBreakpoint) bool { return b.Tree == c.Tree.Name() && (b.Any || !selected.Empty()) }) {
		return nil
	}
	w.mu.Lock()
	m := w.matchers[c]
	if m == nil {
		m = &chunkMatcher{owner: w, chunk: c}
		w.matchers[c] = m
	}
	w.mu.Unlock()
	if m.selected, m.frame = selected, w.world.Frame; m.bound != bound {
		m.bindSites(bound)
	}
	if m.Observer = (eval.Unobservant{}); slices.ContainsFunc(m.sites, func(site *breakpointSite) bool { return site.Any }) {
		m.Observer = w.crowd.Observe(w.world, c)
	}
	return m
}

func (m *chunkMatcher) bindSites(bound *[]boundBreakpoint) {
	old, tree := m.sites, m.chunk.Tree
	m.bound, m.sites = bound, nil
	for _, b := range *bound {
		found := b.Tree == tree.Name() && !b.Gone
		if found && b.tree != tree {
			b.node, found = b.findIn(tree)
		}
		if !found {
			continue
		}
		m.sites = append(m.sites, &breakpointSite{boundBreakpoint: b})
		if at := slices.IndexFunc(old, func(site *breakpointSite) bool { return site.id == b.id }); at >= 0 {
			m.sites[len(m.sites)-1].before = old[at].before
		}
	}
}

func (m *chunkMatcher) Ticking(agents eval.Mask) { m.ticked = m.ticked.Or(agents) }

func (m *chunkMatcher) Reached(node int) {
	m.Observer.Reached(node)
	for _, site := range m.sites {
		if site.node == node {
			site.busy = m.chunk.State.Running(node)
		}
	}
}

func (m *chunkMatcher) Ticked(node int, agents, succeeded, running eval.Mask) {
	m.Observer.Ticked(node, agents, succeeded, running)
	for _, site := range m.sites {
		switch {
		case site.node != node:
		case site.On == "enter":
			m.match(site, agents.Minus(site.busy))
		case site.On == "success":
			m.match(site, succeeded)
		case site.On == "failure":
			m.match(site, agents.Minus(succeeded).Minus(running))
		case site.On == "running":
			m.match(site, running)
		}
	}
}

func (m *chunkMatcher) Halted(node int, agents eval.Mask) {
	m.Observer.Halted(node, agents)
	for _, site := range m.sites {
		if site.node == node && site.On == "halt" {
			m.match(site, agents)
		}
	}
}

func (m *chunkMatcher) match(site *breakpointSite, agents eval.Mask) {
	if !site.Any {
		agents = agents.And(m.selected)
	}
	if site.now = site.now.Or(agents); agents.Empty() {
		return
	}
	if !m.active {
		m.owner.mu.Lock()
		m.active, m.owner.active = true, append(m.owner.active, m)
		m.owner.mu.Unlock()
	}
	var list [eval.ChunkSize]eval.Row
	for _, row := range agents.Minus(site.before.Minus(m.reusedRows())).Rows(&list) {
		site.candidates = append(site.candidates, m.chunk.Entities[row])
	}
}

// reusedRows returns the rows that have had another agent since the last Flush.
func (m *chunkMatcher) reusedRows() (rows eval.Mask) {
	for row, e := range m.entities {
		if m.chunk.Entities[row] != e {
			rows = rows.With(eval.Row(row))
		}
	}
	return rows
}

func (w *breakpointWatcher) Flush() {
	earlier := w.hitBy
	if w.pickHit(); w.hitBy != earlier {
		w.hitTicks = w.crowd.TicksOf(w.hitBy)
	}
	w.crowd.Forget(w.world)
	// A chunk that a reload has emptied still answers for its agents in the next frame.
	spent := func(c *world.Chunk, m *chunkMatcher) bool {
		return m.frame != w.world.Frame && c.State.Agents().Empty()
	}
	w.active = slices.DeleteFunc(w.active, func(m *chunkMatcher) bool {
		if spent(m.chunk, m) {
			delete(w.matchers, m.chunk)
			return true
		}
		if m.frame == w.world.Frame && !m.chunk.State.Agents().Empty() {
			m.remember()
		}
		return !m.active
	})
	if len(w.matchers) > len(w.world.Chunks) {
		maps.DeleteFunc(w.matchers, spent)
	}
	w.seat = record.SeatOf(w.world, w.world.Selected)
	w.rebind()
}

// remember makes this tick the previous one.
func (m *chunkMatcher) remember() {
	stale := m.ticked.Or(m.reusedRows())
	m.ticked, m.entities, m.active = eval.Mask{}, append(m.entities[:0], m.chunk.Entities...), false
	for _, site := range m.sites {
		site.before, site.now = site.before.Minus(stale).Or(site.now), eval.Mask{}
		m.active = m.active || !site.before.Empty()
	}
}

// pickHit takes the oldest candidate that did not already match in another row.
func (w *breakpointWatcher) pickHit() {
	repeats := map[*int]map[donburi.Entity]bool{}
	for _, m := range w.active {
		for _, site := range m.sites {
			for _, e := range site.candidates {
				if repeats[site.id] == nil {
					repeats[site.id] = w.matchedBefore(site.id)
				}
				if !repeats[site.id][e] && (w.hitBy == donburi.Null || w.world.Compare(e, w.hitBy) < 0) {
					w.hitBy, w.hit = e, &hit{site.breakpoint, w.world.Frame}
				}
			}
			site.candidates = site.candidates[:0]
		}
	}
}

// matchedBefore returns the agents that matched a breakpoint in their previous tick.
func (w *breakpointWatcher) matchedBefore(id *int) map[donburi.Entity]bool {
	var list [eval.ChunkSize]eval.Row
	agents := map[donburi.Entity]bool{}
	for _, m := range w.active {
		for _, site := range m.sites {
			if site.id == id {
				for _, row := range site.before.Rows(&list) {
					agents[m.entities[row]] = true
				}
			}
		}
	}
	return agents
}
