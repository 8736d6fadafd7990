package nav

import (
	"math"
	"slices"

	"github.com/thicket/thicket/internal/base/geom"
)

// newFor is how many frames a wall counts as new. Whoever it was built on is out by then.
const newFor = 8

// newWall tells a house from the town wall that it was built against.
type newWall struct {
	x, y  uint16
	frame uint64
}

func (p *planner) built(x, y int) {
	// The first frame's walls are the level itself. The limit is for a game that has stopped planning.
	if p.frame > 0 && len(p.newWalls) < 1<<16 {
		p.newWalls = append(p.newWalls, newWall{uint16(x), uint16(y), p.frame})
	}
}

func (p *planner) ageWalls() {
	p.newWalls = slices.DeleteFunc(p.newWalls, func(w newWall) bool { return w.frame+newFor < p.frame })
}

// wayOut returns the nearest open point to one in a wall. From a new wall it crosses no older one, if it can help it.
func (g *Grid) wayOut(p Vec2) (out Vec2, ok bool) {
	if !g.contains(p) {
		return p, false
	}
	own, ages := [2]int{int(p.X), int(p.Y)}, map[[2]int]uint64{}
	for _, w := range g.newWalls {
		if x, y := int(w.x), int(w.y); max(x-own[0], own[0]-x, y-own[1], own[1]-y) <= 4*rescueReach {
			ages[[2]int{x, y}] = w.frame
		}
	}
	since, least := ages[own], math.Inf(1)
	for queue := [][2]int{own}; since > 0 && len(queue) > 0; queue = queue[1:] {
		for _, step := range steps[:4] {
			x, y := queue[0][0]+step.x, queue[0][1]+step.y
			if q := nearestIn(x, y, p, skin); !g.blocked(x, y) && geom.DistanceSquared(p, q) < least {
				out, least, ok = q, geom.DistanceSquared(p, q), true
			} else if cell := [2]int{x, y}; g.blocked(x, y) && ages[cell] >= since {
				delete(ages, cell)
				queue = append(queue, cell)
			}
		}
	}
	if ok {
		return out, true
	}
	return g.nearestOpen(p, rescueReach)
}

// offMap reports whether a body is outside the map, or still on its way in over the edge.
func (t *tiles) offMap(p Vec2, radius float64) bool {
	if !t.contains(p) {
		return finite(p)
	}
	radius -= 4 * skin
	if p.X >= radius && p.Y >= radius && p.X+radius <= float64(t.width) && p.Y+radius <= float64(t.height) {
		return false
	}
	_, room := t.nearestWallIn(t.cells(), p, radius)
	return room >= radius && t.open(p) && 2*radius <= float64(min(t.width, t.height))
}

func (t *tiles) cells() window { return window{0, 0, t.width - 1, t.height - 1} }

// slideIn is Slide for a body that is off the map. The edge lets it in and not out, and only the map's own walls stop it.
func (t *tiles) slideIn(p, to Vec2, radius float64) Vec2 {
	size := Vec2{X: float64(t.width), Y: float64(t.height)}
	way, left := geom.Direction(geom.Sub(to, p))
	free := true
	for tries := 0; tries == 0 || left > 0 && tries < 16*(t.width+t.height); tries++ {
		gap := max(-p.X, -p.Y, p.X-size.X, p.Y-size.Y) - radius
		stride := min(max(gap, slideStep), left)
		next := geom.Add(p, geom.Scale(way, stride))
		straight := next
		if left -= stride; t.contains(p) {
			next.X = min(max(next.X, min(p.X, radius+skin)), max(p.X, size.X-radius-skin))
			next.Y = min(max(next.Y, min(p.Y, radius+skin)), max(p.Y, size.Y-radius-skin))
		}
		for pushes := 0; gap < slideStep; pushes++ {
			wall, distance := t.nearestWallIn(t.cells(), next, radius)
			if distance >= radius {
				break
			}
			if distance == 0 || pushes == 8 {
				return p
			}
			next = geom.Add(next, geom.Scale(geom.Sub(next, wall), (radius+skin-distance)/distance))
		}
		if t.contains(p) && !t.open(next) || t.open(p) && t.blocker(p, next) != 0 {
			return p
		}
		p, free = next, free && next == straight
	}
	if free && left == 0 {
		return to
	}
	return p
}
