package nav_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thicket/thicket/ecs/nav"
)

var (
	_ nav.Walls = (*nav.Grid)(nil)
	_ nav.Paths = (*nav.Grid)(nil)
)

func at(x, y float64) nav.Vec2 { return nav.Vec2{X: x, Y: y} }

func parse(t *testing.T, rows ...string) *nav.Grid {
	t.Helper()
	g, err := nav.ParseGrid(rows, nav.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

const randomSide = 56

// randomGrid has scattered cells for some seeds, and for others long walls.
func randomGrid(seed uint64, options nav.Options) (*nav.Grid, *rand.Rand) {
	r, g := rand.New(rand.NewPCG(seed, 1)), nav.NewGrid(randomSide, randomSide, options)
	length := []int{1, 14}[seed/4%2]
	for range randomSide * randomSide * int(1+seed%4) / (10 + 4*length) / (1 + length/3) {
		scatter(r, length, func(x, y int) { g.SetBlocked(x, y, true) })
	}
	return g, r
}

func scatter(r *rand.Rand, length int, set func(x, y int)) {
	x, y, dx := r.IntN(randomSide), r.IntN(randomSide), r.IntN(2)
	for i := r.IntN(length); i >= 0 && x < randomSide && y < randomSide; i, x, y = i-1, x+dx, y+1-dx {
		set(x, y)
	}
}

// divided is 64 by 64, with a wall down the middle that is open in the last row.
func divided(options nav.Options) *nav.Grid {
	g := nav.NewGrid(64, 64, options)
	for y := range 63 {
		g.SetBlocked(32, y, true)
	}
	return g
}

func openCell(g *nav.Grid, r *rand.Rand) (x, y int) {
	for w, h := g.Size(); ; {
		if x, y = r.IntN(w), r.IntN(h); !g.Blocked(x, y) {
			return x, y
		}
	}
}

func openPoint(g *nav.Grid, r *rand.Rand) nav.Vec2 {
	return g.Center(openCell(g, r)).Add(at(r.Float64()-0.5, r.Float64()-0.5).MulScalar(g.CellSize()))
}

func inWall(g *nav.Grid, p nav.Vec2, radius float64) bool {
	cx, cy, _ := g.Cell(p)
	half := g.CellSize() / 2
	for y := cy - 3; y <= cy+3; y++ {
		for x := cx - 3; x <= cx+3; x++ {
			d := g.Center(x, y).Sub(p)
			if g.Blocked(x, y) && math.Hypot(max(math.Abs(d.X)-half, 0), max(math.Abs(d.Y)-half, 0)) < radius-5e-6*g.CellSize() { // a body as wide as a gap is let through
				return true
			}
		}
	}
	return g.Blocked(cx, cy)
}

func towards(from, to nav.Vec2, speed float64) nav.Vec2 {
	d := to.Sub(from)
	if length := d.Magnitude(); length > speed {
		return from.Add(d.MulScalar(speed / length))
	}
	return to
}

func walk(g *nav.Grid, p, goal nav.Vec2, radius, speed float64) (nav.Vec2, nav.Route) {
	waypoint, route := g.Next(p, goal, radius)
	return g.Slide(p, towards(p, waypoint, speed), radius), route
}

// distances returns the cost of the best eight-way path from a cell to each that can be reached,
// for a square body whose least cell it is.
func distances(g *nav.Grid, x, y, body int) map[[2]int]float64 {
	fits := func(x, y int) bool {
		for i := range body * body {
			if g.Blocked(x+i%body, y+i/body) {
				return false
			}
		}
		return true
	}
	found := map[[2]int]float64{}
	if fits(x, y) {
		found[[2]int{x, y}] = 0
	}
	for queue := slices.Collect(maps.Keys(found)); len(queue) > 0; queue = queue[1:] {
		for c, i := queue[0], 0; i < 9; i++ {
			n := [2]int{c[0] + i%3 - 1, c[1] + i/3 - 1}
			d := found[c] + math.Hypot(float64(n[0]-c[0]), float64(n[1]-c[1]))*(g.Cost(c[0], c[1])+g.Cost(n[0], n[1]))/2
			if old, ok := found[n]; (!ok || d < old-1e-9) && fits(n[0], n[1]) && fits(n[0], c[1]) && fits(c[0], n[1]) {
				found[n], queue = d, append(queue, n)
			}
		}
	}
	return found
}

// rooms is a square level of rooms 16 cells wide, with a doorway in every wall.
func rooms(side int) *nav.Grid {
	g := nav.NewGrid(side, side, nav.Options{})
	for i := range side * side {
		x, y := i%side, i/side
		g.SetBlocked(x, y, x%16 == 0 && y%16/2 != 2 || y%16 == 0 && x%16/2 != 5)
	}
	return g
}
