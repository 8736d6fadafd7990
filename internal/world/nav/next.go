package nav

import "github.com/thicket/thicket/internal/base/geom"

const (
	lineEffort = 128 // rows and walls, beyond which a search is cheaper than testing a line in every frame
	gateReach  = 28  // how far ahead, in cells, a body looks for a gate to head straight for
	lookAhead  = 12  // and for a cell, if it sees no gate
)

func (g *Grid) Next(from, goal Vec2, radius float64) (waypoint Vec2, status Route) {
	t := g.newTrip(from, goal, radius)
	if !g.clearStart(&t) {
		if g.offMap(t.from, 0) {
			if _, p, ok := g.entrance(t, goal, false); ok {
				return g.toWorld(p), Found
			}
		}
		return from, Unreachable
	}
	if g.clearGoal(&t) {
		if waypoint, status = g.lead(&t, from); status != Unreachable {
			return waypoint, status
		}
	}
	if status = g.cheapestSide(&t, goal, true); status != Found {
		return from, status
	}
	return g.lead(&t, from)
}

func (g *Grid) ask(t *trip, c *course) {
	q := question{keyOf(t.size, t.goal.block), t.start.index, t.start.zoneOf[t.start.spot], t.goal.zoneOf[t.goal.spot], !c.known()}
	g.asked.add(request{q, t.start.spot, t.goal.spot}, g.frame)
}

// lead is Next for a trip whose ends are clear of the walls.
func (g *Grid) lead(t *trip, from Vec2) (waypoint Vec2, status Route) {
	if g.direct(t) {
		return t.end, Found
	}
	if !g.connect(t) {
		if g.joined(t) {
			return t.end, Found
		}
		return from, Unreachable
	}
	var c course
	unsure := g.chart(t, &c)
	if unsure {
		g.ask(t, &c)
	}
	if !c.known() {
		return from, Pending
	}
	// Loading first keeps a crowd on many cores from fighting over the cache line.
	if c.route != nil && c.route.used.Load() != g.frame {
		c.route.used.Store(g.frame)
	}
	var p Vec2
	if g.uneven == 0 {
		p = t.steer(&c)
	} else if p = t.follow(&c); unsure {
		p = t.warily(p)
	}
	if p != t.to {
		return g.toWorld(p), Found
	}
	return t.end, Found
}

// direct reports whether the straight line is clear, and no way can be cheaper.
func (g *Grid) direct(t *trip) bool {
	return (g.uneven == 0 || geom.DistanceSquared(t.from, t.to) <= gateReach*gateReach) &&
		g.plainlyFits(t.from, t.to, t.radius, lineEffort) && g.keepsTo(uint8(plainWeight-g.cheap), t.from, t.to)
}

// course is the way that a trip takes from its start.
type course struct {
	guide
	way
	last field // if the way stays in the block
}

func (c *course) field() *field {
	if c.exit != nil {
		return c.exit.field
	}
	return &c.last
}

// chart finds the best way that is known, and reports whether a search should look for a better.
func (g *Grid) chart(t *trip, c *course) (unsure bool) {
	c.guide = guide{layer: t.layer, route: g.routes[keyOf(t.size, t.goal.block)], goal: t.goal}
	c.way = c.signed(t.start)
	signed := c.known()
	if t.start.block == t.goal.block && t.start.zone() == t.goal.zone() {
		if t.layer.fieldOf(t.goal, &c.last); c.last.at(t.start.spot) <= c.cost {
			c.way, signed = way{cost: c.last.at(t.start.spot)}, true
		}
	}
	x, y := t.start.x-t.goal.x, t.start.y-t.goal.y
	near := x*x+y*y <= side*side
	if !near && !signed { // keeping to its old way until that is searched again, it does not turn to another's and back
		c.stale = true
		if c.way = c.signed(t.start); c.known() {
			return true
		}
		c.stale = false
	}
	if near || !signed {
		c.way = c.around(t.start, c.way)
	}
	if c.known() {
		least := g.leastCost(int(t.to.X-t.from.X), int(t.to.Y-t.from.Y))
		if g.uneven > 0 {
			return c.cost > least+least/16 && t.layer.unchecked(c.route, t.start, t.goal)
		}
		return near && c.cost > least+least/8+g.leastCost(4, 0) && (!signed || t.layer.unchecked(c.route, t.start, t.goal))
	}
	if c.stale = true; c.route != nil {
		if c.way = c.signed(t.start); !c.known() {
			c.way = c.around(t.start, c.way)
		}
	}
	// A goal that has just walked into its block can be followed to the one that it came from.
	for i := 0; i < len(t.goal.gates) && !c.known() && !near; i++ {
		if exit := &t.goal.gates[i]; exit.field.at(t.goal.spot) < never {
			in := t.layer.twin(exit)
			if c.route, c.goal = g.routes[keyOf(t.size, in.block)], in.place(); c.route != nil && in.block != t.start.block {
				c.way = c.signed(t.start)
			}
		}
	}
	return true
}

// steer returns the last of the gates ahead that the body can go straight to. That one stays in sight
// as it goes, so it never turns back. With no such gate, it goes down the field.
func (t *trip) steer(c *course) Vec2 {
	var buffer [6]Vec2
	marks, l, w := buffer[:0], t.layer, c.way
	for w.exit != nil && len(marks) < len(buffer) {
		in := l.twin(w.exit)
		at := l.center(in.place())
		if geom.DistanceSquared(at, t.from) > gateReach*gateReach {
			break
		}
		w, marks = c.onward(in), append(marks, at)
	}
	for i := len(marks) - 1; i >= 0; i-- {
		if l.fits(t.from, marks[i], t.radius) {
			return marks[i]
		}
	}
	return t.descend(c)
}

// descend returns the farthest of a few cells down the field that the body can go straight to.
func (t *trip) descend(c *course) Vec2 {
	l, b, f := t.layer, t.start.block, c.field()
	ahead, count := [lookAhead + 1]spot{t.start.spot}, 0
	for ; count < lookAhead && f.costs[ahead[count]] != 0; count++ {
		ahead[count+1] = b.downhill(f, ahead[count])
	}
	for i := count; i > 1; i = i * 2 / 3 {
		if p := l.center(place{b, ahead[i]}); l.fits(t.from, p, t.radius) && t.descends(f, p) {
			return p
		}
	}
	switch {
	case count > 0:
		return t.stepTo(l.center(place{b, ahead[1]}))
	case c.exit != nil:
		return t.stepTo(l.center(l.twin(c.exit).place()))
	}
	return t.to // a wide body slides round a corner to it
}

// stepTo returns a point on the way to the next cell. From the middle of the body's own, every step is clear.
func (t *trip) stepTo(next Vec2) Vec2 {
	l, here := t.layer, t.layer.center(t.start)
	if l.fits(t.from, next, t.radius) {
		return next
	}
	for _, share := range [...]float64{0.5, 0.25} {
		if p := geom.Add(here, geom.Scale(geom.Sub(next, here), share)); l.fits(t.from, p, t.radius) {
			return p
		}
	}
	return here
}

// descends reports whether each cell on a line is lower in a field than the last.
// Otherwise a short cut could lead to a cell whose own short cut leads back.
func (t *trip) descends(f *field, to Vec2) bool {
	origin := Vec2{X: float64(t.start.x), Y: float64(t.start.y)}
	a, b := geom.Sub(t.layer.corner(t.from), origin), geom.Sub(t.layer.corner(to), origin)
	if floor(a.X) != int(t.start.spot%side) || floor(a.Y) != int(t.start.spot/side) {
		return false
	}
	for r := (ray{cell: int32(t.start.spot), x: newAxis(a.X, b.X, 1), y: newAxis(a.Y, b.Y, side)}); !r.done(); {
		before := f.costs[spot(r.cell)]
		if r.advance(); f.costs[spot(r.cell)] >= before {
			return false
		}
	}
	return true
}

func (g *Grid) PathOf(dst []Vec2, from, goal Vec2, radius float64) []Vec2 {
	t, c := g.newTrip(from, goal, radius), course{}
	if !g.clearStart(&t) || (!g.clearGoal(&t) || !g.joined(&t)) && g.cheapestSide(&t, goal, false) != Found {
		return dst
	}
	if g.direct(&t) {
		return append(dst, from, t.end)
	}
	if !g.connect(&t) {
		return dst
	}
	for left := never; ; left = c.cost {
		if g.chart(&t, &c); c.cost >= left { // or a sign is stale, and the way ends here for now
			return dst
		}
		if left == never {
			dst = append(dst, from)
		} else {
			dst = append(dst, g.toWorld(t.layer.center(t.start)))
		}
		for f := c.field(); f.costs[t.start.spot] != 0; {
			t.start.spot = t.start.downhill(f, t.start.spot)
			dst = append(dst, g.toWorld(t.layer.center(t.start)))
		}
		if c.exit == nil {
			if len(dst) > 1 && dst[len(dst)-1] != from {
				dst = dst[:len(dst)-1]
			}
			return append(dst, t.end)
		}
		t.start = t.layer.twin(c.exit).place()
	}
}
