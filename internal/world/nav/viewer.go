package nav

import (
	"math"

	"github.com/thicket/thicket/internal/base/geom"
)

const (
	bearings = 128
	// fewMisses is how many blocked lines a viewer takes before it looks at what blocks them.
	fewMisses = 4
)

// Viewer answers as [Walls.Sees] does, for many lines from one place. On a [Grid] it learns the shadows of the walls that it meets,
// so that a crowd behind one costs little. It is for one goroutine.
type Viewer struct {
	ground *Ground
	grid   *Grid
	from   Vec2
	eye    Vec2    // from, in cells
	reach  float64 // squared, in cells
	misses int

	traced [bearings]bool
	shade  [bearings]float64 // the squared distance beyond which all is hidden
}

// Stand starts afresh at a place, to look up to about some distance.
func (v *Viewer) Stand(ground *Ground, at Vec2, distance float64) {
	v.ground, v.from, v.misses = ground, at, 0
	if v.grid = ground.walls; v.grid != nil && v.grid.OnCells() {
		v.grid = nil
	} else if v.grid != nil {
		distance /= v.grid.options.CellSize
		v.eye, v.reach = v.grid.toCells(at), distance*distance
	}
}

// Sees reports whether no wall lies between the viewer and a point.
func (v *Viewer) Sees(to Vec2) bool {
	g := v.grid
	if g == nil {
		return v.ground.Sees(v.from, to)
	}
	to = g.toCells(to)
	if !g.open(to) || !g.open(v.eye) {
		return false
	}
	offset, bearing := geom.Sub(to, v.eye), 0
	if v.misses > fewMisses {
		if bearing = bearingOf(offset); geom.Dot(offset, offset) > v.shade[bearing] {
			return false
		}
	}
	wall := g.blocker(v.eye, to)
	if wall == 0 {
		return true
	}
	if v.misses++; v.misses == fewMisses+1 {
		for i := range bearings {
			v.traced[i], v.shade[i] = false, math.Inf(1)
		}
	} else if v.misses > fewMisses && !v.traced[bearing] {
		v.traced[bearing] = true
		v.trace(wall)
	}
	return false
}

// bearingOf grows with the angle, by one for each 128th of the way round a diamond.
func bearingOf(offset Vec2) int {
	turn := offset.Y / (math.Abs(offset.X) + math.Abs(offset.Y) + skin*skin)
	if offset.X < 0 {
		turn = 2 - turn
	}
	return int((turn+1)*bearings/4) % bearings
}

// trace follows a wall both ways across the view. No line passes between the middles of two walls that touch.
func (v *Viewer) trace(wall int32) {
	var chain [2*bearings + 1]Vec2
	first, last := bearings-v.follow(wall, -1, &chain), bearings+v.follow(wall, 1, &chain)
	at, depth, whole := bearingOf(chain[first]), 0.0, false
	for i := first; i < last; i++ {
		farther := max(geom.Dot(chain[i], chain[i]), geom.Dot(chain[i+1], chain[i+1]))
		depth = max(depth, farther)
		for turn := (bearingOf(chain[i+1]) - at + bearings) % bearings; turn > 0 && turn <= bearings/2; turn-- {
			if v.traced[at] = true; whole {
				v.shade[at] = min(v.shade[at], depth)
			}
			at, depth, whole = (at+1)%bearings, farther, true
		}
	}
}

// follow fills one half of a chain with the offsets of walls that lead round the viewer, and counts them.
func (v *Viewer) follow(wall int32, way int, chain *[2*bearings + 1]Vec2) (count int) {
	g := v.grid
	x, y := g.coordinates(wall)
	for ; ; count++ {
		offset := geom.Sub(middle(x, y), v.eye)
		if chain[bearings+way*count] = offset; count == bearings || geom.Dot(offset, offset) > v.reach {
			return count
		}
		best, most := -1, math.Inf(-1)
		for i, step := range steps {
			if !g.wall[g.index(x+step.x, y+step.y)] || !g.has(x+step.x, y+step.y) {
				continue
			}
			move := Vec2{X: float64(step.x), Y: float64(step.y)}
			across := geom.Cross(offset, move) * float64(way)
			if gain := float64(across) - geom.Dot(offset, move); across > skin && gain > most {
				best, most = i, gain
			}
		}
		if best < 0 {
			return count
		}
		x, y = x+steps[best].x, y+steps[best].y
	}
}
