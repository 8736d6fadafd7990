package nav_test

import (
	"math"
	"math/rand/v2"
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

func randomGrid(seed uint64, options nav.Options) (*nav.Grid, *rand.Rand) {
	const side = 28
	r, g := rand.New(rand.NewPCG(seed, 1)), nav.NewGrid(side, side, options)
	for range side * side * int(1+seed%4) / 10 {
		g.SetBlocked(r.IntN(side), r.IntN(side), true)
	}
	return g, r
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
			if g.Blocked(x, y) && math.Hypot(max(math.Abs(d.X)-half, 0), max(math.Abs(d.Y)-half, 0)) < radius-1e-9 {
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

// dijkstra returns the distance to each cell that can be reached, in cells.
func dijkstra(g *nav.Grid, x, y int) map[[2]int]float64 {
	done, open := map[[2]int]float64{}, map[[2]int]float64{{x, y}: 0}
	for len(open) > 0 {
		c, least := [2]int{}, math.Inf(1)
		for cell, d := range open {
			if d < least {
				c, least = cell, d
			}
		}
		delete(open, c)
		done[c] = least
		for i := range 9 {
			n := [2]int{c[0] + i%3 - 1, c[1] + i/3 - 1}
			if _, ok := done[n]; ok || g.Blocked(n[0], n[1]) || g.Blocked(n[0], c[1]) || g.Blocked(c[0], n[1]) {
				continue
			}
			d := least + math.Hypot(float64(n[0]-c[0]), float64(n[1]-c[1]))
			if old, ok := open[n]; !ok || d < old {
				open[n] = d
			}
		}
	}
	return done
}
