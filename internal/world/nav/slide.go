package nav

import (
	"math"

	"github.com/thicket/thicket/internal/base/geom"
)

// All in cells.
const (
	skin        = 1e-6 // the gap left at a wall, so that rounding never closes it
	slideStep   = 0.25 // too short to cross a wall
	mostPushes  = 32
	rescueReach = 16
)

func (g *Grid) Slide(from, to Vec2, radius float64) Vec2 {
	a, b, r := g.toCells(from), g.toCells(to), g.radiusInCells(radius)
	if g.fits(a, b, r) {
		return to
	}
	if whole := math.Round(2*r) / 2; whole > 0 && math.Abs(r-whole) < 4*skin { // a body that is just as wide as a gap must still get in
		r = whole - 4*skin
	}
	move := geom.Sub(b, a)
	extent := max(math.Abs(move.X), math.Abs(move.Y))
	if !(extent <= math.MaxFloat64) {
		return from
	}
	if g.offMap(a, r) {
		switch p := g.slideIn(a, b, r); p {
		case a:
			return from
		case b:
			return to
		default:
			return g.toWorld(p)
		}
	}
	p, ok := a, g.open(a)
	if !ok {
		if p, ok = g.wayOut(a); !ok {
			return from
		}
	}
	p, depth := g.pushOut(p, r)
	if extent > 0 {
		// A move much longer than the grid is cut short, to bound the time.
		length := min(extent, float64(4*(g.width+g.height)))
		steps := math.Ceil(length / slideStep)
		step := geom.Scale(Vec2{X: move.X / extent, Y: move.Y / extent}, length/steps)
		for range int(steps) {
			next, nextDepth := g.pushOut(g.shift(p, step), r)
			if nextDepth > depth || next == p {
				break
			}
			p, depth = next, nextDepth
		}
	}
	if p == a {
		return from
	}
	return g.toWorld(p)
}

// shift moves a point by less than a cell, an axis at a time, stopping at walls.
func (t *tiles) shift(p, step Vec2) Vec2 {
	for _, along := range [2]Vec2{{X: step.X}, {Y: step.Y}} {
		next := geom.Add(p, along)
		if !t.open(next) {
			next = nearestIn(int(p.X), int(p.Y), next, skin)
		}
		p = next
	}
	return p
}

// pushOut moves a body whose centre is in an open cell clear of the walls. It
// also returns the depth of what overlap remains, which is 0 for any body less
// than a cell wide.
func (t *tiles) pushOut(start Vec2, radius float64) (p Vec2, depth float64) {
	if p = start; t.roomy(p, p, radius) {
		return p, 0
	}
	wall, distance := t.nearestWall(p, radius)
	startDepth := radius - distance
	for tries := 0; distance < radius; tries++ {
		next := nearestIn(int(p.X), int(p.Y), p, skin)
		if distance > skin/2 {
			push := min(radius+skin-distance, 0.5)
			next = t.shift(p, geom.Scale(geom.Sub(p, wall), push/distance))
		}
		p = next
		wall, distance = t.nearestWall(p, radius)
		if tries == mostPushes {
			break
		}
	}
	if radius-distance > startDepth {
		return start, startDepth
	}
	return p, radius - distance
}

// nearestWall returns the nearest point of any wall, and its distance.
// If there is none within radius, the distance is radius.
func (t *tiles) nearestWall(p Vec2, radius float64) (point Vec2, distance float64) {
	return t.nearestWallIn(window{-1, -1, t.width, t.height}, p, radius)
}

// nearestWallIn minds only the cells of a window.
func (t *tiles) nearestWallIn(w window, p Vec2, radius float64) (point Vec2, distance float64) {
	distance = radius
	left, right, bottom := max(floor(p.X-radius), w.left), min(floor(p.X+radius), w.right), min(floor(p.Y+radius), w.bottom)
	for y := max(floor(p.Y-radius), w.top); y <= bottom; y++ {
		for x := left; x <= right; x++ {
			if !t.blocked(x, y) {
				continue
			}
			q := nearestIn(x, y, p, 0)
			if d := geom.Length(geom.Sub(p, q)); d < distance {
				point, distance = q, d
			}
		}
	}
	return point, distance
}

// nearestOpen returns the nearest point in an open cell, if it is closer than reach.
func (t *tiles) nearestOpen(p Vec2, reach float64) (point Vec2, ok bool) {
	if t.open(p) {
		return p, true
	}
	if !(p.X > -reach && p.Y > -reach && p.X < float64(t.width)+reach && p.Y < float64(t.height)+reach) {
		return p, false
	}
	px, py := floor(p.X), floor(p.Y)
	for ring := 1; float64(ring-1) < reach; ring++ {
		for y := py - ring; y <= py+ring; y++ {
			step := 2 * ring
			if y == py-ring || y == py+ring {
				step = 1
			}
			for x := px - ring; x <= px+ring; x += step {
				if t.blocked(x, y) {
					continue
				}
				q := nearestIn(x, y, p, skin)
				if d := geom.Length(geom.Sub(p, q)); d < reach {
					point, reach, ok = q, d, true
				}
			}
		}
	}
	return point, ok
}
