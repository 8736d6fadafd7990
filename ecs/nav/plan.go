package nav

import (
	"cmp"
	"slices"
)

const (
	// A search goes this far past its askers, so that a jostled one stays covered.
	coverMargin = 2 * straightCost
	// How many frames a search is safe from eviction while in use, and while
	// still unread. Without these, surplus goals could evict each other for ever.
	turnFrames   = 8
	unreadFrames = 64
)

type planner struct {
	frame    uint64
	searched uint64
	fields   []*field
	byGoal   map[int32]*field

	// The one search that the budget cut short, and the cells it has yet to
	// cover. It finishes before another starts, or a fast goal would leave a
	// trail of searches that reach nobody.
	current *field
	wanted  []int32

	spare []*field
	batch []request
}

// Plan searches at most [Options.Budget] cells for earlier calls of
// [Grid.Next], and leaves the rest for next time. Call it once a frame.
func (g *Grid) Plan() {
	p := &g.planner
	p.frame++
	p.batch = g.asked.sorted(p.batch[:0], p.frame)
	budget, room := p.resume(&g.tiles, g.options.Budget), true
	for rest := p.batch; len(rest) > 0; {
		goal, n := rest[0].goal, 1
		for n < len(rest) && rest[n].goal == goal {
			n++
		}
		group := slices.DeleteFunc(rest[:n], g.dropNeedless)
		rest = rest[n:]
		if len(group) == 0 {
			continue
		}
		f := p.byGoal[goal]
		if f == nil && room && budget > 0 {
			f = p.admit(&g.tiles, goal, g.options.MaxGoals)
			room = f != nil
		}
		if f == nil || budget == 0 {
			g.postpone(group)
			continue
		}
		for _, q := range group {
			p.wanted = append(p.wanted, q.start)
			delete(g.asked.set, q)
		}
		p.current = f
		budget = p.resume(&g.tiles, budget)
	}
}

// dropNeedless withdraws a request that is answered, cut off by a door or
// abandoned, and reports whether it did. A postponed one is content with a
// stand-in, since its goal has probably moved on.
func (g *Grid) dropNeedless(q request) bool {
	age, f := g.planner.frame-g.asked.set[q], g.fieldFor(q.start, q.goal)
	needless := age > unreadFrames || f != nil && (f.goal == q.goal || age > 1) || !g.connected(q.start, q.goal)
	if needless {
		delete(g.asked.set, q)
	}
	return needless
}

// postpone keeps the newest of one goal's requests, so that an agent that asks
// only now and then still gets its turn.
func (g *Grid) postpone(group []request) {
	set := g.asked.set
	newest := slices.MaxFunc(group, func(a, b request) int { return cmp.Compare(set[a], set[b]) })
	for _, q := range group {
		if q != newest {
			delete(set, q)
		}
	}
}

// Searched returns how many cells all calls of Plan have searched.
func (g *Grid) Searched() uint64 { return g.planner.searched }

// resume works on the current search, and returns what is left of the budget.
func (p *planner) resume(t *tiles, budget int) int {
	f := p.current
	if f == nil {
		return budget
	}
	f.worked = p.frame
	f.used.Store(p.frame - 1)
	for n := len(p.wanted); n > 0; n = len(p.wanted) {
		if cost := f.cost[p.wanted[n-1]]; cost != 0 && cost+coverMargin <= f.level {
			p.wanted = p.wanted[:n-1]
			continue
		}
		if budget == 0 {
			return 0
		}
		if !f.expand(t) {
			break
		}
		budget--
		p.searched++
	}
	p.current, p.wanted = nil, p.wanted[:0]
	return budget
}

// admit starts a search for a goal. It returns nil if there is no room yet.
func (p *planner) admit(t *tiles, goal int32, limit int) *field {
	var f *field
	if len(p.fields) < limit {
		if n := len(p.spare); n > 0 {
			f, p.spare = p.spare[n-1], p.spare[:n-1]
		} else {
			f = new(field)
		}
		p.fields = append(p.fields, f)
	} else if f = p.victim(); f != nil {
		delete(p.byGoal, f.goal)
	} else {
		return nil
	}
	f.restart(t, goal)
	p.byGoal[goal] = f
	return f
}

// victim returns the least recently used search that has had its turn, or nil.
func (p *planner) victim() *field {
	var best *field
	for _, f := range p.fields {
		used, age := f.used.Load(), p.frame-f.worked
		read, idle := used >= f.worked, used+1 < p.frame
		if age < unreadFrames && (!read || !idle && age < turnFrames) {
			continue
		}
		if best == nil || cmp.Or(cmp.Compare(used, best.used.Load()), cmp.Compare(f.worked, best.worked)) < 0 {
			best = f
		}
	}
	return best
}

// forget drops the searches that a change to one cell could have altered.
func (p *planner) forget(t *tiles, cell int32) {
	p.fields = slices.DeleteFunc(p.fields, func(f *field) bool {
		if !f.touches(t, cell) {
			return false
		}
		if f == p.current {
			p.current, p.wanted = nil, p.wanted[:0]
		}
		delete(p.byGoal, f.goal)
		p.spare = append(p.spare, f)
		return true
	})
}
