package nav

import (
	"math"

	"github.com/thicket/thicket/internal/base/geom"
)

// offMapReach is how far off the map a goal may lie, in cells.
const offMapReach = 16

// sides appends a trip to each place from which a body can touch a goal that is on a wall cell or just off the map.
// With a start, it keeps those that can be reached. The corners of a cell count only if none of its sides does.
func (g *Grid) sides(trips []trip, t trip, goal Vec2, started bool) []trip {
	wanted := g.toCells(goal)
	onMap := Vec2{X: min(max(wanted.X, skin), float64(g.width)-skin), Y: min(max(wanted.Y, skin), float64(g.height)-skin)}
	if g.open(wanted) || !(geom.DistanceSquared(wanted, onMap) <= offMapReach*offMapReach) {
		return trips
	}
	x, y := int(onMap.X), int(onMap.Y)
	try := func(x, y int) {
		if g.blocked(x, y) {
			return
		}
		t.to = nearestIn(x, y, onMap, skin)
		if t.end = g.toWorld(t.to); g.clearGoal(&t) && (!started || g.joined(&t)) {
			trips = append(trips, t)
		}
	}
	try(x, y)
	for i := 0; i < len(steps) && (i%4 != 0 || len(trips) == 0); i++ {
		try(x+steps[i].x, y+steps[i].y)
	}
	return trips
}

// cheapestSide turns a trip to the side of its goal with the cheapest way, and asks for the ways to all if it may.
func (g *Grid) cheapestSide(t *trip, goal Vec2, ask bool) Route {
	var buffer [4]trip
	status, least := Unreachable, never
	for _, side := range g.sides(buffer[:0], *t, goal, true) {
		cost := int64(geom.Length(geom.Sub(side.to, side.from)) * float64(2*straightStep*(plainWeight-g.cheap)))
		if !g.direct(&side) && g.connect(&side) {
			var c course
			if g.chart(&side, &c) && ask {
				g.ask(&side, &c)
			}
			cost = c.cost
		}
		if cost < least {
			*t, least, status = side, cost, Found
		} else if status == Unreachable {
			status = Pending
		}
	}
	return status
}

// nearestSide needs no search. Once a body has come to any side, that is the nearest.
func (g *Grid) nearestSide(t *trip, goal Vec2) (end Vec2, ok bool) {
	var buffer [4]trip
	least := math.Inf(1)
	for _, side := range g.sides(buffer[:0], *t, goal, true) {
		if d := geom.DistanceSquared(side.from, side.to); d < least {
			end, least, ok = side.end, d, true
		}
	}
	return end, ok
}

// entrance returns the nearest place on the map's edge from which a body that is off the map can go on to its goal,
// or to anywhere, and the point to head for now.
func (g *Grid) entrance(t trip, goal Vec2, anywhere bool) (inside, waypoint Vec2, ok bool) {
	l, from := g.layer(t.size), t.from
	var buffer [5]trip
	ends := g.sides(buffer[:0], t, goal, false)
	if g.clearGoal(&t) {
		ends = append(ends, t)
	}
	for i := range ends {
		ends[i].goal, _ = l.placeOf(ends[i].to, false)
	}
	leads := func(p place) bool {
		for i := range ends {
			if end := ends[i].goal; end.block != nil && l.island(end) == l.island(p) {
				return true
			}
		}
		return anywhere
	}
	least, lastX, lastY := math.Inf(1), g.width-l.body, g.height-l.body
	for _, out := range steps[:4] {
		x, y, normal := max(out.x, 0)*lastX, max(out.y, 0)*lastY, Vec2{X: float64(out.x), Y: float64(out.y)}
		for ; x <= lastX && y <= lastY; x, y = x+out.y*out.y, y+out.x*out.x {
			p, fits := l.placeAt(x, y)
			if !fits || p.stances[p.spot] != square || geom.Length(geom.Sub(from, l.center(p))) >= least || !leads(p) {
				continue
			}
			at := l.center(p)
			first, length := l.roundTheMap(from, geom.Add(at, geom.Scale(normal, float64(l.body))), normal)
			if length += float64(l.body); geom.Dot(geom.Sub(from, at), normal) > 0 && math.Abs(geom.Cross(geom.Sub(from, at), normal)) <= 0.25 {
				first, length = at, geom.Length(geom.Sub(from, at))
			}
			if length < least {
				inside, waypoint, least, ok = at, first, length, true
			}
		}
	}
	return inside, waypoint, ok
}

// roundTheMap returns the first point and the length of the way, outside the map, to a point off the edge with some normal.
func (l *layer) roundTheMap(from, to, normal Vec2) (first Vec2, length float64) {
	half := Vec2{X: float64(l.width) / 2, Y: float64(l.height) / 2}
	beyond := func(n Vec2) bool { return geom.Dot(geom.Sub(from, half), n) >= math.Abs(geom.Dot(half, n)) }
	if beyond(normal) {
		return to, geom.Length(geom.Sub(to, from))
	}
	length = math.Inf(1)
	for _, hand := range [...]float64{1, -1} {
		flank, margin := geom.Rotate(normal, Vec2{Y: hand}), float64(l.body)/2
		corner := func(n Vec2) Vec2 {
			n = geom.Add(n, flank)
			return geom.Add(half, Vec2{X: float64(n.X * (half.X + margin)), Y: float64(n.Y * (half.Y + margin))})
		}
		via := corner(normal)
		rest := geom.Length(geom.Sub(to, via))
		if back := geom.Scale(normal, -1); !beyond(flank) {
			if !beyond(back) {
				continue
			}
			via, rest = corner(back), rest+geom.Length(geom.Sub(via, corner(back)))
		}
		if rest += geom.Length(geom.Sub(via, from)); rest < length {
			first, length = via, rest
		}
	}
	return first, length
}
