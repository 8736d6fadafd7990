package nav_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/thicket/thicket/ecs/nav"
)

func noJumps(t *testing.T, seed uint64) func(from, to nav.Vec2) {
	return func(from, to nav.Vec2) {
		if from.Distance(to) > 0.08 {
			t.Fatalf("seed %d: jumped from %v to %v", seed, from, to)
		}
	}
}

func TestAGoalOnAWallCellIsWalkedUpToIfAnySideCanBeReached(t *testing.T) {
	for seed := range uint64(120) {
		g, r := randomGrid(seed, nav.Options{})
		x, y := openCell(g, r)
		gx, gy, costs := x, y, distances(g, x, y, 1)
		for !g.Blocked(gx, gy) {
			gx, gy = r.IntN(randomSide), r.IntN(randomSide)
		}
		touchable, goal := false, g.Center(gx, gy)
		for i := range 9 {
			_, ok := costs[[2]int{gx + i%3 - 1, gy + i/3 - 1}]
			touchable = touchable || ok
		}
		end := travel(g, g.Center(x, y), goal, 0.3, noJumps(t, seed))
		if reached, ok := g.Reach(end, goal, 0.3, 0); ok != touchable || ok && (end.Distance(goal) > 1.2 || reached.Distance(end) > 1e-6) {
			t.Errorf("seed %d: for %v it ended at %v, and Reach gives %v, %v", seed, goal, end, reached, ok)
		}
	}
}

func TestAWallIsWalkedUpToOnTheNearSideAndTheMapLeftAtItsEdge(t *testing.T) {
	for _, c := range [][3]nav.Vec2{
		{at(20, 5.5), at(32.5, 5.5), at(31.7, 5.5)}, {at(50, 5.5), at(32.5, 5.5), at(33.3, 5.5)},
		{at(20, 5.5), at(70, 9), at(63.7, 9)}, {at(20, 5.5), at(-1, -2), at(0.3, 0.3)},
	} {
		if end := travel(divided(nav.Options{}), c[0], c[1], 0.3, noJumps(t, 0)); end.Distance(c[2]) > 1e-3 {
			t.Errorf("from %v to %v it ended at %v", c[0], c[1], end)
		}
	}
}

func TestOneWhoStartsOffTheMapWalksInByTheGate(t *testing.T) {
	for seed := range uint64(200) {
		r, g := rand.New(rand.NewPCG(seed, 5)), nav.NewGrid(20, 20, nav.Options{})
		radius, gate, edge := []float64{0, 0.3, 0.5, 0.9}[seed%4], 1+r.IntN(17), r.IntN(4)
		for i := range 4 * 20 {
			along, across := i%20, i/20%2*19
			wall := seed%5 > 0 && (i/20 != edge || along != gate && along != gate+1)
			if i >= 40 {
				along, across = across, along
			}
			g.SetBlocked(along, across, wall)
		}
		sin, cos := math.Sincos(7 * r.Float64())
		from := at(10, 10).Add(at(cos, sin).MulScalar(16 + 30*r.Float64()))
		end := travel(g, from, at(10, 10), radius, func(a, b nav.Vec2) {
			if x, y, inside := g.Cell(b); inside && g.Blocked(x, y) {
				t.Fatalf("seed %d: in the wall at %v", seed, b)
			}
			noJumps(t, seed)(a, b)
		})
		if _, ok := g.Reach(from, at(10, 10), radius, 0); !ok || end.Distance(at(10, 10)) > 1e-6 {
			t.Errorf("seed %d: from %v it ended at %v", seed, from, end)
		}
	}
}

func TestOneWhoIsBuiltOverComesOutOnTheirOwnSideEvenAfterASave(t *testing.T) {
	for seed := range uint64(40) {
		r, g := rand.New(rand.NewPCG(seed, 6)), divided(nav.Options{})
		g.Plan()
		w, h := 2+r.IntN(8), 5+r.IntN(8)
		for i := range w * h {
			g.SetBlocked(31-i%w, 20+i/w, true)
		}
		var loaded nav.Grid
		if err := loaded.UnmarshalBinary(save(t, g)); err != nil {
			t.Fatal(err)
		}
		loaded.Plan()
		p := g.Center(31-r.IntN(2), 20+h/2)
		if out := g.Slide(p, p, 0.3); out.X > 32 || inWall(g, out, 0.3) || loaded.Slide(p, p, 0.3) != out {
			t.Errorf("seed %d: from %v to %v, and after a save to %v", seed, p, out, loaded.Slide(p, p, 0.3))
		}
	}
}

// The gap is between the ends of two walls, so its width is known.
func TestARoundBodyTakesTheGapsThatItFitsAndNoOthers(t *testing.T) {
	for _, gap := range [][2]int{{1, 1}, {2, 1}, {1, 2}, {2, 2}, {3, 1}, {3, 2}, {3, 3}, {1, 4}, {4, 3}, {5, 5}, {3, 0}, {17, 0}, {18, 9}} {
		for shift := range 4 {
			width := math.Hypot(float64(gap[0]), float64(gap[1]))
			half := 14 + shift + int(width)*2
			g := nav.NewGrid(2*half, 2*half, nav.Options{})
			for x := range half {
				g.SetBlocked(x, half, true)
				g.SetBlocked(min(half+gap[0]+x, 2*half-1), half-1-gap[1]+max(1-gap[1], 0), true)
			}
			for _, share := range []float64{0.8, 0.9, 1.01, 1.2} {
				radius := share * width / 2
				goal := at(float64(half), 2*float64(half)-radius-1)
				end := travel(g, at(radius+1, radius+1), goal, radius, noJumps(t, 0))
				if _, ok := g.Reach(at(radius+1, radius+1), goal, radius, 0); ok != (share < 1) || ok != (end.Distance(goal) < 1e-6) {
					t.Errorf("gap %v, shift %d, a body %v of its width: reachable is %v, and it ended at %v", gap, shift, share, ok, end)
				}
			}
		}
	}
}

func TestAWideBodyGetsWhereverItIsToldThatItCan(t *testing.T) {
	for seed := range uint64(160) {
		g, r := randomGrid(seed, nav.Options{})
		radius := 0.51 + r.Float64()*r.Float64()
		for range 3 {
			from, goal := openPoint(g, r), openPoint(g, r)
			if want, ok := g.Reach(from, goal, radius, 0); ok && !inWall(g, from, radius) {
				if end := travel(g, from, goal, radius, noJumps(t, seed)); end.Distance(want) > 1e-3 {
					t.Errorf("seed %d: radius %v from %v to %v ended at %v", seed, radius, from, want, end)
				}
			}
		}
	}
}
