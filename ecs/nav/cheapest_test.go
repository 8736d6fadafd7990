package nav_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thicket/thicket/ecs/nav"
)

// travel walks as an agent does, who keeps a waypoint for two cells. It calls visit for each short piece of the way.
func travel(g *nav.Grid, p, goal nav.Vec2, radius float64, visit func(from, to nav.Vec2)) (end nav.Vec2) {
	for range 2000 {
		waypoint, route := g.Next(p, goal, radius)
		if route == nav.Unreachable || route == nav.Found && p.Distance(waypoint) < 1e-9 {
			break
		}
		for i := 0; i < 40 && p != waypoint; i++ {
			next := g.Slide(p, towards(p, waypoint, 0.05), radius)
			visit(p, next)
			if p = next; i%4 == 3 {
				g.Plan()
			}
		}
		g.Plan()
	}
	return p
}

func costAt(g *nav.Grid, from, to nav.Vec2) float64 {
	x, y, _ := g.Cell(from.Add(to).DivScalar(2))
	return g.Cost(x, y)
}

// countryside has pools of lava and mud, roads, and for odd seeds walls.
func countryside(seed uint64) (*nav.Grid, *rand.Rand) {
	r, g := rand.New(rand.NewPCG(seed, 3)), nav.NewGrid(randomSide, randomSide, nav.Options{})
	for range 14 {
		x, y, w, h, cost := r.IntN(randomSide), r.IntN(randomSide), 1+r.IntN(10), 1+r.IntN(10), []float64{2, 4, 25}[r.IntN(3)]
		for i := range w * h {
			g.SetCost(min(x+i%w, randomSide-1), min(y+i/w, randomSide-1), cost)
		}
	}
	for range seed % 3 * 4 {
		cost := []float64{0.2, 0.5}[r.IntN(2)]
		scatter(r, 60, func(x, y int) { g.SetCost(x, y, cost) })
	}
	for range seed % 2 * 16 {
		scatter(r, 14, func(x, y int) { g.SetBlocked(x, y, true) })
	}
	return g, r
}

func TestWaysAmongCostsAreWithinATenthOfTheCheapest(t *testing.T) {
	var ratios []float64
	for seed := range uint64(90) {
		g, r := countryside(seed)
		gx, gy := openCell(g, r)
		goal, costs := g.Center(gx, gy), distances(g, gx, gy, 1)
		for range 12 {
			x, y := openCell(g, r)
			if best, paid := costs[[2]int{x, y}], 0.0; best > 0 {
				if end := travel(g, g.Center(x, y), goal, 0.3, func(a, b nav.Vec2) { paid += a.Distance(b) * costAt(g, a, b) }); end.Distance(goal) > 1e-6 {
					t.Errorf("seed %d: from %d, %d to %v it ended at %v", seed, x, y, goal, end)
				}
				ratios = append(ratios, paid/best)
			}
		}
	}
	slices.Sort(ratios)
	// A few of the cheapest slip between the corners of two pools, on the edge of a block, where no gate is.
	if n := len(ratios); ratios[n/2] > 1.01 || ratios[n*99/100] > 1.1 {
		t.Errorf("of the cheapest, the median way costs %.3f, the 99th in 100 %.3f, and the worst %.3f", ratios[n/2], ratios[n*99/100], ratios[n-1])
	}
}

func TestARoadBesideTheLineIsUsedAndAPoolIsNotClipped(t *testing.T) {
	for seed := range uint64(300) {
		r, g := rand.New(rand.NewPCG(seed, 4)), nav.NewGrid(48, 40, nav.Options{})
		x, y, w, h, length := 2+r.IntN(12), 8+r.IntN(20), 1+r.IntN(8), 1+r.IntN(7), 12+r.IntN(20)
		if road, cost := y+r.IntN(9)-4, []float64{0.2, 0.3, 0.5}[r.IntN(3)]; seed%2 == 0 {
			for x := range 48 {
				g.SetCost(x, road, cost)
			}
		} else {
			for i, top := 0, y-r.IntN(h); i < w*h; i++ {
				g.SetCost(x+2+i%w, top+i/w, 25)
			}
		}
		paid, burnt, goal := 0.0, 0.0, g.Center(x+length, y)
		end := travel(g, g.Center(x, y), goal, 0.3, func(a, b nav.Vec2) {
			if paid += a.Distance(b) * costAt(g, a, b); costAt(g, a, b) == 25 {
				burnt += a.Distance(b)
			}
		})
		if best := distances(g, x, y, 1)[[2]int{x + length, y}]; paid > 1.1*best || burnt > 0.06 || end.Distance(goal) > 1e-6 {
			t.Errorf("seed %d: paid %.1f of %.1f, was in lava for %.2f, and ended at %v", seed, paid, best, burnt, end)
		}
	}
}
