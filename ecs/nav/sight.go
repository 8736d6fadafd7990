package nav

import (
	"math"

	"github.com/thicket/thicket/internal/geom"
)

// Sees reports whether the line between two points crosses open cells only.
// It is the same in both directions. A line may graze the corner of one wall,
// but not pass between two walls that meet at a corner. A point in a wall,
// outside the grid or not finite sees nothing.
func (g *Grid) Sees(from, to Vec2) bool {
	a, b := g.toCells(from), g.toCells(to)
	if !g.open(a) || !g.open(b) {
		return false
	}
	// Walking from the same end both ways makes rounding symmetric too.
	if b.X < a.X || b.X == a.X && b.Y < a.Y {
		a, b = b, a
	}
	for r := g.cast(a, b); !r.done(); {
		diagonal := r.advance()
		if g.wall[r.cell] || diagonal && g.wall[r.cell-r.x.step] && g.wall[r.cell-r.y.step] {
			return false
		}
	}
	return true
}

// ray visits the cells under a segment, in order.
type ray struct {
	cell int32
	x, y axis
}

type axis struct {
	step   int32   // offset to the next cell
	left   int     // cell edges still to cross
	edge   float64 // distance from the start to the next of them
	length float64
}

func newAxis(from, to float64, step int32) axis {
	if to < from {
		return axis{step: -step, left: int(from) - int(to), edge: from - math.Floor(from), length: from - to}
	}
	return axis{step: step, left: int(to) - int(from), edge: math.Floor(from) + 1 - from, length: to - from}
}

func (a *axis) cross() int32 {
	a.left--
	a.edge++
	return a.step
}

func (t *tiles) cast(a, b Vec2) ray {
	return ray{cell: t.at(a), x: newAxis(a.X, b.X, 1), y: newAxis(a.Y, b.Y, t.stride)}
}

func (r *ray) done() bool { return r.x.left == 0 && r.y.left == 0 }

// advance moves to the next cell, and reports whether it went through a corner.
func (r *ray) advance() (diagonal bool) {
	whenX, whenY := float64(r.x.edge*r.y.length), float64(r.y.edge*r.x.length)
	crossX := r.x.left > 0 && (r.y.left == 0 || whenX <= whenY)
	crossY := r.y.left > 0 && (r.x.left == 0 || whenY <= whenX)
	if crossX {
		r.cell += r.x.cross()
	}
	if crossY {
		r.cell += r.y.cross()
	}
	return crossX && crossY
}

// fits reports whether a body can go straight between two points of the grid.
// It scans the rows that the body sweeps, from a's end, where a wall is likeliest.
func (t *tiles) fits(a, b Vec2, radius float64) bool {
	d := geom.Sub(b, a)
	top, bottom := min(a.Y, b.Y), max(a.Y, b.Y)
	first, last, step := max(floor(top-radius), -1), min(floor(bottom+radius), t.height), 1
	if d.Y < 0 {
		first, last, step = last, first, -1
	}
	sloped, slope := math.Abs(d.Y) > 1, 0.0
	if sloped {
		slope = d.X / d.Y
	}
	for y := first; y != last+step; y += step {
		left, right := a.X, b.X
		if sloped {
			left = a.X + float64(slope*(max(float64(y)-radius, top)-a.Y))
			right = a.X + float64(slope*(min(float64(y+1)+radius, bottom)-a.Y))
		}
		if right < left {
			left, right = right, left
		}
		start, end := max(floor(left-radius), -1), min(floor(right+radius), t.width)
		for i, wall := range t.wall[t.index(start, y) : t.index(end, y)+1] {
			if wall && sweeps(a, b, radius, start+i, y) {
				return false
			}
		}
	}
	return true
}

// sweeps reports whether a body going from a to b overlaps a cell on the way.
func sweeps(a, b Vec2, radius float64, x, y int) bool {
	d, toCell := geom.Sub(b, a), geom.Sub(middle(x, y), a)
	left, top := float64(x), float64(y)
	aside := math.Abs(float64(d.X*toCell.Y) - float64(d.Y*toCell.X))
	if aside <= (math.Abs(d.X)+math.Abs(d.Y))/2 &&
		max(a.X, b.X) >= left && min(a.X, b.X) <= left+1 && max(a.Y, b.Y) >= top && min(a.Y, b.Y) <= top+1 {
		return true
	}
	// The segment misses the cell, so they are nearest at an end or at a corner.
	limit := float64(radius * radius)
	if geom.DistanceSquared(a, nearestIn(x, y, a, 0)) < limit || geom.DistanceSquared(b, nearestIn(x, y, b, 0)) < limit {
		return true
	}
	span := geom.Dot(d, d)
	for corner := range 4 {
		v := geom.Sub(Vec2{X: float64(x + corner&1), Y: float64(y + corner>>1)}, a)
		along, across := geom.Dot(v, d), float64(d.X*v.Y)-float64(d.Y*v.X)
		if along > 0 && along < span && float64(across*across) < float64(limit*span) {
			return true
		}
	}
	return false
}
