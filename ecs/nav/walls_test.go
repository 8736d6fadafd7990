package nav_test

import (
	"math"
	"strings"
	"testing"

	"github.com/thicket/thicket/ecs/nav"
)

func TestBadLevelsNameTheCause(t *testing.T) {
	for want, c := range map[string]struct {
		rows    []string
		options nav.Options
	}{
		"one row":   {},
		"row 1":     {rows: []string{"é.", "..."}},
		"4097 by 1": {rows: []string{strings.Repeat(".", nav.MaxSide+1)}},
		"CellSize":  {[]string{"."}, nav.Options{CellSize: math.NaN()}},
		"Origin":    {[]string{"."}, nav.Options{Origin: at(0, math.Inf(1))}},
		"Budget":    {[]string{"."}, nav.Options{Budget: -1}},
	} {
		if _, err := nav.ParseGrid(c.rows, c.options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestSightAtCorners(t *testing.T) {
	if parse(t, ".#", "#.").Sees(at(.5, .5), at(1.5, 1.5)) || parse(t, "#.", ".#").Sees(at(1.5, .5), at(.5, 1.5)) {
		t.Error("saw between two walls that meet")
	}
	if !parse(t, ".#", "..").Sees(at(.5, .5), at(1.5, 1.5)) {
		t.Error("did not see past one corner")
	}
}

func TestSightMatchesClippingEveryWall(t *testing.T) {
	for seed := range uint64(12) {
		g, r := randomGrid(seed, nav.Options{})
		w, h := g.Size()
		for range 400 {
			a, b := openPoint(g, r), openPoint(g, r)
			want := true
			for i := range w * h {
				x, y := float64(i%w), float64(i/w)
				x0, x1, y0, y1 := (x-a.X)/(b.X-a.X), (x+1-a.X)/(b.X-a.X), (y-a.Y)/(b.Y-a.Y), (y+1-a.Y)/(b.Y-a.Y)
				if g.Blocked(i%w, i/w) && max(0, min(x0, x1), min(y0, y1)) < min(1, max(x0, x1), max(y0, y1)) {
					want = false
				}
			}
			if g.Sees(a, b) != want {
				t.Fatalf("seed %d: Sees(%v, %v) is not %v", seed, a, b, want)
			}
			a, b = at(math.Floor(a.X*2)/2, math.Floor(a.Y*2)/2), at(math.Floor(b.X*2)/2, math.Floor(b.Y*2)/2)
			if g.Sees(a, b) != g.Sees(b, a) {
				t.Fatalf("seed %d: sight between %v and %v is one-way", seed, a, b)
			}
		}
	}
}

func TestSlideNeitherEntersNorCrossesWalls(t *testing.T) {
	for seed := range uint64(60) {
		g, r := randomGrid(seed, nav.Options{CellSize: 3, Origin: at(-40.1, 7)})
		w, h := g.Size()
		for i := range min(w, h) {
			g.SetBlocked(i, i, true) // the thinnest wall there is
		}
		radius := 3 * []float64{0, 0.01, 0.3, 0.499, 0.5, 0.8, 1.2}[seed%7]
		p := openPoint(g, r)
		for inWall(g, p, radius) {
			p = openPoint(g, r)
		}
		x0, y0, _ := g.Cell(p)
		for range 300 {
			speed := math.Pow(10, r.Float64()*5-2)
			p = g.Slide(p, p.Add(at(r.NormFloat64(), r.NormFloat64()).MulScalar(speed)), radius)
			if x, y, _ := g.Cell(p); inWall(g, p, radius) || (x < y) != (x0 < y0) {
				t.Fatalf("seed %d: radius %v ended at %v", seed, radius, p)
			}
		}
	}
}

func TestSlideKeepsMotionAlongAWallAndLetsBodiesOut(t *testing.T) {
	g := parse(t, "......", "######", "......")
	if got := g.Slide(at(.5, .5), at(4.5, 2.5), .25); got.Distance(at(4.5, .75)) > 1e-4 {
		t.Errorf("slid to %v", got)
	}
	g.SetBlocked(2, 0, true)
	if got := g.Slide(at(2.7, .5), at(2.7, .5), .25); got.Distance(at(3.25, .5)) > 1e-4 {
		t.Errorf("let out at %v", got)
	}
}

func TestWildNumbers(t *testing.T) {
	values := []float64{math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat64, -1e300, 5e-324, -1, 0, 1, 3}
	g, home := parse(t, "...", ".#.", "..."), at(.5, .5)
	for _, x := range values {
		for _, y := range values {
			for _, radius := range values {
				p := at(x, y)
				if got := g.Slide(home, p, radius); inWall(g, got, 0) {
					t.Fatalf("Slide to %v with radius %v ended at %v", p, radius, got)
				}
				g.Slide(p, home, radius)
				g.Next(p, home, radius)
				g.Path(nil, p, p)
				if _, route := g.Next(home, p, radius); !(math.Abs(x) < 4) && (route != nav.Unreachable || g.Sees(home, p)) {
					t.Fatalf("%v is %v, or seen", p, route)
				}
				g.Plan()
			}
		}
	}
}
