package nav

import (
	"math"
)

func (g *Grid) Sees(from, to Vec2) bool {
	a, b := g.toCells(from), g.toCells(to)
	if !g.open(a) || !g.open(b) {
		return false
	} else if g.OnCells() {
		return g.seesCell(int(a.X), int(a.Y), int(b.X), int(b.Y))
	}
	return g.blocker(a, b) == 0
}

// blocker returns a wall between two open points, or 0.
func (t *tiles) blocker(a, b Vec2) (cell int32) {
	// Walking from the same end both ways makes rounding symmetric too.
	if b.X < a.X || b.X == a.X && b.Y < a.Y {
		a, b = b, a
	}
	if top, bottom := min(int(a.Y), int(b.Y)), max(int(a.Y), int(b.Y)); bottom-top < 16 && b.X-a.X < 32 && !t.solid[0].anyIn(top, bottom, int(a.X), int(b.X)) {
		return 0
	}
	for r := t.cast(a, b); !r.done(); {
		switch diagonal := r.advance(); {
		case t.wall[r.cell]:
			return r.cell
		case diagonal && t.wall[r.cell-r.x.step] && t.wall[r.cell-r.y.step]:
			return r.cell - r.x.step
		}
	}
	return 0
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
