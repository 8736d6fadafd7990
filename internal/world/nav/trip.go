package nav

import (
	"math"

	"github.com/thicket/thicket/internal/base/geom"
)

// goalReach is how deep in a wall a goal may lie, in cells, and still belong to one side of it.
const goalReach = 0.45

// trip is a body's way to a goal, in cells.
type trip struct {
	size     int
	radius   float64
	from, to Vec2
	end      Vec2 // to, in world units

	layer       *layer
	start, goal place
}

func (g *Grid) newTrip(from, goal Vec2, radius float64) trip {
	r := g.radiusInCells(radius)
	size := sizeOf(r)
	// Lines keep a little more room than Slide needs, and their ends a little
	// more again, so that rounding never decides whether a body fits.
	return trip{size: size, radius: min(r, radii[size]-4*skin) + skin/2, from: g.toCells(from), to: g.toCells(goal), end: goal}
}

// clearStart moves the start clear of the walls, as far as it can. It returns false if it is lost in one, or off the map.
func (g *Grid) clearStart(t *trip) (ok bool) {
	if ok = g.open(t.from); !ok {
		t.from, ok = g.wayOut(t.from)
	}
	if ok {
		t.from, _ = g.pushOut(t.from, t.radius+skin/4)
	}
	return ok
}

// clearGoal returns false if there is no room for the body at the goal.
func (g *Grid) clearGoal(t *trip) bool {
	to, ok := g.nearestOpen(t.to, goalReach)
	if !ok {
		return false
	}
	to, depth := g.pushOut(to, t.radius+skin/4)
	if to != t.to {
		t.to, t.end = to, g.toWorld(to)
	}
	return depth == 0
}

// connect finds the places of a trip's ends, and reports whether a path joins them.
func (g *Grid) connect(t *trip) (ok bool) {
	t.layer = g.layer(t.size)
	if t.start, ok = t.layer.locate(t.from); ok {
		t.goal, ok = t.layer.placeOf(t.to, false)
	}
	return ok && t.layer.island(t.start) == t.layer.island(t.goal)
}

// joined also takes a straight line that only just fits, which a layer may not have.
func (g *Grid) joined(t *trip) bool {
	return g.connect(t) || t.size > 1 && g.plainlyFits(t.from, t.to, t.radius, lineEffort)
}

func (g *Grid) Reach(from, goal Vec2, radius, stop float64) (end Vec2, ok bool) {
	if g.inTheOpen(g.toCells(from), g.toCells(goal), g.radiusInCells(radius)+skin) {
		return goal, true
	}
	t := g.newTrip(from, goal, radius)
	wanted := t.to
	if !g.clearStart(&t) {
		if !g.offMap(t.from, 0) {
			return from, false
		}
		inside, _, ok := g.entrance(t, goal, false)
		if !ok {
			if inside, _, ok = g.entrance(t, goal, true); !ok {
				return from, false
			}
		}
		t.from = inside
	}
	if g.clearGoal(&t) && g.joined(&t) {
		return t.end, true
	}
	if end, ok := g.nearestSide(&t, goal); ok {
		return end, true
	}
	if stop /= g.options.CellSize; stop > 0 && finite(wanted) {
		l := g.layer(t.size)
		if start, ok := l.locate(t.from); ok {
			if near, ok := l.nearest(func(island uint64) bool { return island == l.island(start) }, wanted, t.radius+skin, min(stop, geom.Far)); ok {
				return g.toWorld(near), true
			}
		}
	}
	return from, false
}

func finite(p Vec2) bool { return geom.Dot(p, p) <= math.MaxFloat64 }

// nearest returns the point of some islands that is nearest to a goal, if that is within reach.
func (l *layer) nearest(counts func(island uint64) bool, goal Vec2, radius, reach float64) (point Vec2, ok bool) {
	corner, least := l.corner(goal), float64(reach*reach)+skin
	x, y := int(min(max(corner.X, 0), float64(l.width-1))), int(min(max(corner.Y, 0), float64(l.height-1)))
	// A body has some play in its square.
	play := float64(l.body)/2 - radius
	closest := func(first, last Vec2) Vec2 {
		return Vec2{X: min(max(goal.X, first.X-play), last.X+play), Y: min(max(goal.Y, first.Y-play), last.Y+play)}
	}
	for ring, inner := 4, -1; inner < max(l.width, l.height) && float64(max(inner-1, 0)*max(inner-1, 0)) < least; ring, inner = 2*ring, ring {
		for b := range l.blocksIn(x-ring, y-ring, x+ring, y+ring) {
			if !l.hasIsland(b, counts) || geom.DistanceSquared(goal, closest(l.point(b.x-1, b.y-1, square), l.point(b.x+side, b.y+side, square))) >= least {
				continue
			}
			for row := max(y-ring-b.y, 0); row <= min(y+ring-b.y, side-1); row++ {
				for column := max(x-ring-b.x, 0); column <= min(x+ring-b.x, side-1); column++ {
					if p := (place{b, spot(row*side + column)}); b.weights[p.spot] != 0 && counts(l.island(p)) {
						near := l.center(p)
						if b.stances[p.spot] == square {
							near = closest(near, near)
						}
						if geom.DistanceSquared(goal, near) < least {
							point, least, ok = near, geom.DistanceSquared(goal, near), true
						}
					}
				}
			}
		}
	}
	return point, ok
}
