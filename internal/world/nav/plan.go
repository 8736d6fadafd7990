package nav

const (
	// stepWork is what a step of a search counts for in the budget. It crosses a block.
	stepWork = 24
	// The budget unless one is set: at least this, and so much for each route and request.
	leastBudget, budgetEach = 512 * stepWork, 16
	// It grows again, up to twofold, once some have been standing for so many frames.
	longWait = 48
)

type planner struct {
	frame    uint64
	searched uint64
	routes   map[routeKey]*route `rewind:"follow"`
	asked    requests
	changes  []change // by block
	newWalls []newWall

	fixtures *fixtures
	edits    uint64 // see Edits
	via      linkPlanner

	searching bool
	backlog   uint64 // for how many frames some have been standing
	search    search `save:"-"`

	nearChange []bool     `rewind:"-"`
	idle       []routeKey `rewind:"-"`
}

// Waiting returns how many searches have been asked for and are not done. Those who go the same way share one.
func (g *Grid) Waiting() int {
	g.asked.mu.Lock()
	defer g.asked.mu.Unlock()
	waiting := len(g.asked.asked) + len(g.via.waiting)
	if g.searching {
		waiting = max(waiting, 1)
	}
	return waiting
}

func (g *Grid) Plan() {
	g.frame++
	g.ageWalls()
	g.asked.sortFresh(g.layer(1).columns)
	g.asked.enqueue()
	if len(g.changes) > 0 {
		g.review()
		g.search.lost = true
	}
	if g.searching {
		g.routes[g.search.route].used.Store(g.frame)
	}
	if g.frame%patience == 0 {
		g.tidy(g.options.MaxGoals)
	}
	if g.searching && g.search.lost {
		g.retrace()
	}
	budget := g.budget()
	if len(g.via.answers) > 0 {
		used := g.planLinks((budget + 1) / 2)
		budget, g.searched = budget-used, g.searched+uint64(used)
	}
	for budget > 0 && (g.searching || g.beginNext()) {
		work := min(stepWork, budget)
		budget, g.searched = budget-work, g.searched+uint64(work)
		if g.search.steps++; !g.search.step() {
			g.search.finish()
			g.searching = false
		}
	}
}

func (g *Grid) budget() int {
	if g.backlog++; len(g.asked.lines[1].waiting()) == 0 {
		g.backlog = 0
	}
	if g.options.Budget > 0 {
		return g.options.Budget
	}
	return max(leastBudget, budgetEach*(len(g.routes)+len(g.asked.asked)+len(g.via.answers))) * int(min(max(g.backlog, longWait)-longWait+8, 16)) / 8
}

// retrace takes the search as far as it had come, outside the budget, so that no door can keep it from ending.
func (g *Grid) retrace() {
	s := &g.search
	if s.lost, g.searching = false, g.begin(s.request); g.searching {
		for i := 0; i < s.steps && s.step(); i++ {
		}
	}
}

func (g *Grid) beginNext() bool {
	for !g.searching {
		q, last, ok := g.asked.take()
		if !ok {
			return false
		}
		g.search.steps, g.search.lost = 0, false
		g.searching = last+patience >= g.frame && g.begin(q)
	}
	return true
}

// begin returns false if a request is cut off, or has been answered on another's behalf.
func (g *Grid) begin(q request) bool {
	l, r := g.layer(q.route.body()), g.routes[q.route]
	start, goal := q.startIn(l), q.goalIn(l)
	if start.weights[start.spot] == 0 || goal.weights[goal.spot] == 0 || l.island(start) != l.island(goal) ||
		(&guide{layer: l, route: r, goal: goal}).signed(start).known() && !l.unchecked(r, start, goal) {
		return false
	}
	if r == nil {
		r = &route{}
		g.routes[q.route] = r
	}
	r.used.Store(g.frame)
	g.search.request = q
	g.search.begin(l, r, never)
	return true
}

func (g *Grid) Searched() uint64 { return g.searched }
