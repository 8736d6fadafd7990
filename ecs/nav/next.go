package nav

import "github.com/thicket/thicket/internal/geom"

// All in cells.
const (
	pathRadius   = 0.5 - 4*skin // the widest body that fits every corridor
	goalReach    = 0.5          // how deep in a wall a goal may lie
	standInReach = 24           // how far a goal may be from the search that stands in for it
	lookAhead    = 12
)

// trip is a question for the planner, with both ends moved clear of the walls.
type trip struct {
	from, to    Vec2 // in cells
	start, goal int32
	end         Vec2 // to, in world units
}

// Next returns a point that a round body can head straight for on its way to
// goal: the goal itself once the line to it is clear. Unless the status is
// [Found], the waypoint is from. Ask again each frame, or at least every 60
// while the status is [Pending], after which an unread search may be dropped.
//
// A goal too near a wall for the body, or less than half a cell inside one, is
// replaced by the nearest place where the body fits. A goal deeper in a wall,
// or a point that is not finite, is [Unreachable]. A body in a wall starts from
// where [Grid.Slide] lets it out.
//
// Next searches nothing and, once warm, allocates nothing. It takes time in
// proportion to the length of the clear line towards the goal.
func (g *Grid) Next(from, goal Vec2, radius float64) (waypoint Vec2, status Route) {
	// Lines keep a little more room than Slide needs, and their ends a little
	// more again, so that rounding never decides whether a body fits.
	r := g.radiusInCells(radius, pathRadius) + skin/2
	t, ok := g.newTrip(from, goal, r+skin/4)
	if !ok {
		return from, Unreachable
	}
	if g.fits(t.from, t.to, r) {
		return t.end, Found
	}
	if g.adjacent(t.start, t.goal) {
		return g.toWorld(g.stepTo(t, t.goal, r)), Found
	}
	f := g.fieldFor(t.start, t.goal)
	if f == nil || f.goal != t.goal {
		g.asked.add(request{goal: t.goal, start: t.start}, g.planner.frame)
	}
	if f == nil {
		return from, Pending
	}
	// Loading first keeps a crowd on many cores from fighting over the cache line.
	if f.used.Load() != g.planner.frame {
		f.used.Store(g.planner.frame)
	}
	return g.toWorld(g.steer(f, t, r)), Found
}

// Path appends to dst the way that is known between two points, for drawing:
// from, then the centres of the cells between unless the line is clear, then
// the goal. Agents round off its corners. It appends nothing if the way is
// pending or there is none. Path asks for no search and affects no other call.
func (g *Grid) Path(dst []Vec2, from, goal Vec2) []Vec2 {
	t, ok := g.newTrip(from, goal, skin)
	if !ok {
		return dst
	}
	if g.adjacent(t.start, t.goal) || g.fits(t.from, t.to, skin) {
		return append(dst, from, t.end)
	}
	f := g.fieldFor(t.start, t.goal)
	if f == nil {
		return dst
	}
	dst = append(dst, from)
	for cell := t.start; cell != f.goal; {
		if cell = f.downhill(&g.tiles, cell); cell == t.goal {
			break
		}
		dst = append(dst, g.toWorld(g.center(cell)))
	}
	if f.goal != t.goal && !g.Sees(dst[len(dst)-1], t.end) {
		return dst // the stand-in's way ends round a corner from the goal
	}
	return append(dst, t.end)
}

// newTrip returns false if the goal is unreachable.
func (g *Grid) newTrip(from, goal Vec2, radius float64) (trip, bool) {
	wanted := g.toCells(goal)
	a, fromOK := g.nearestOpen(g.toCells(from), rescueReach)
	b, goalOK := g.nearestOpen(wanted, goalReach)
	if !fromOK || !goalOK {
		return trip{}, false
	}
	a, _ = g.pushOut(a, radius)
	b, _ = g.pushOut(b, radius)
	if b != wanted {
		goal = g.toWorld(b)
	}
	t := trip{from: a, to: b, start: g.at(a), goal: g.at(b), end: goal}
	return t, g.connected(t.start, t.goal)
}

// fieldFor returns the goal's own search if it covers the start, or else the
// nearest one that can stand in for it, or else nil.
func (g *Grid) fieldFor(start, goal int32) *field {
	if f := g.planner.byGoal[goal]; f != nil && f.covers(start) {
		return f
	}
	var best *field
	goalAt := g.center(goal)
	for _, f := range g.planner.fields {
		if geom.DistanceSquared(f.goalAt, goalAt) > standInReach*standInReach || !f.covers(start) || !f.covers(goal) {
			continue
		}
		// Distances are by path, so a goal just behind a wall is not near.
		// The farther off a chaser is, the less the gap matters to it.
		gap, way := f.cost[goal], f.cost[start]
		if gap <= way && gap <= max(2*diagonalCost+1, way/3) && (best == nil || gap < best.cost[goal]) {
			best = f
		}
	}
	return best
}

// steer returns the farthest of a few cells along the path that the body can
// go straight to. The line must descend the field, or a short cut could lead to
// a cell whose own short cut leads back.
func (t *tiles) steer(f *field, trip trip, radius float64) Vec2 {
	var ahead [lookAhead + 1]int32
	ahead[0] = trip.start
	for i := range lookAhead {
		ahead[i+1] = f.downhill(t, ahead[i])
	}
	for _, i := range [...]int{lookAhead, 8, 5, 3, 2} {
		if p := t.center(ahead[i]); f.descends(t, trip.from, p) && t.fits(trip.from, p, radius) {
			return p
		}
	}
	return t.stepTo(trip, ahead[1], radius)
}

// stepTo returns the centre of an adjacent cell or, if a corner is in the way,
// of the body's own cell, from where every legal step is clear.
func (t *tiles) stepTo(trip trip, cell int32, radius float64) Vec2 {
	if p := t.center(cell); t.fits(trip.from, p, radius) {
		return p
	}
	return t.center(trip.start)
}
