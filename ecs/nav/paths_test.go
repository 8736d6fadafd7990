package nav_test

import (
	"math"
	"testing"

	"github.com/thicket/thicket/ecs/nav"
)

func TestPathsAreAsShortAsDijkstras(t *testing.T) {
	for seed := range uint64(24) {
		g, r := randomGrid(seed, nav.Options{})
		for range 3 {
			gx, gy := openCell(g, r)
			goal, distances := g.Center(gx, gy), dijkstra(g, gx, gy)
			for range 30 {
				x, y := openCell(g, r)
				from := g.Center(x, y)
				want, reachable := distances[[2]int{x, y}]
				if _, route := g.Next(from, goal, 0); (route != nav.Unreachable) != reachable {
					t.Fatalf("seed %d: %v to %v is %v", seed, from, goal, route)
				}
				g.Plan()
				path, got := g.Path(nil, from, goal), 0.0
				for i := 1; i < len(path); i++ {
					got += path[i].Distance(path[i-1])
				}
				if len(path) == 2 && g.Sees(from, goal) {
					want = from.Distance(goal)
				}
				if math.Abs(got-want) > 0.005 {
					t.Fatalf("seed %d: %v to %v is %v long, want %v", seed, from, goal, got, want)
				}
			}
			x, y := openCell(g, r)
			g.SetBlocked(x, y, true)
		}
	}
}

func TestWalkersArriveWithoutSnagging(t *testing.T) {
	for seed := range uint64(280) {
		g, r := randomGrid(seed, nav.Options{CellSize: 2, Origin: at(-9.3, 100)})
		radius, speed := 2*[]float64{0, 0.1, 0.3, 0.45, 0.499}[seed%5], 2*[]float64{0.07, 0.4, 3}[seed%3]
		goal := openPoint(g, r)
		gx, gy, _ := g.Cell(goal)
		distances, end := dijkstra(g, gx, gy), g.Slide(goal, goal, radius)
		for range 8 {
			p := openPoint(g, r)
			x, y, _ := g.Cell(p)
			cells, ok := distances[[2]int{x, y}]
			p = g.Slide(p, p, radius)
			for frame, walked := 0, 0.0; ok && p.Distance(end) > 1e-4; frame++ {
				waypoint, _ := g.Next(p, goal, radius)
				want := towards(p, waypoint, speed)
				next := g.Slide(p, want, radius)
				walked += p.Distance(next) / 2
				if inWall(g, next, radius) || next.Distance(want) > 1e-4 || walked > cells*1.1+2 || frame > 3000 {
					t.Fatalf("seed %d, frame %d: at %v for %v, having walked %v of %v", seed, frame, next, want, walked, cells)
				}
				p = next
				g.Plan()
			}
		}
	}
}

func TestMotionDoesNotZigzag(t *testing.T) {
	g := divided(nav.Options{})
	p, goal, heading, turned := at(3, 5), at(50, 20), math.NaN(), 0.0
	for frame := 0; p != goal && frame < 2000; frame++ {
		next, route := walk(g, p, goal, .3, .1)
		if route == nav.Found {
			now := math.Atan2(next.Y-p.Y, next.X-p.X)
			if !math.IsNaN(heading) {
				turned += math.Abs(now - heading)
			}
			heading = now
		}
		p = next
		g.Plan()
	}
	if p != goal || turned > 2*math.Pi {
		t.Errorf("ended at %v after turning %v radians round one wall", p, turned)
	}
}

func TestAThousandChasersShareOneSearchWithinTheBudget(t *testing.T) {
	g := divided(nav.Options{Budget: 300})
	for frame, found := 0, 0; found < 1000; frame++ {
		found = 0
		for i := range 1000 {
			if _, route := g.Next(g.Center(i%30, i/30), at(50, 5), .3); route == nav.Found {
				found++
			}
		}
		before := g.Searched()
		g.Plan()
		if g.Searched()-before > 300 || g.Searched() > 64*64 || frame > 15 {
			t.Fatalf("frame %d: searched %d, then %d", frame, before, g.Searched())
		}
	}
}

func TestSearchesOnlyWhatIsNeeded(t *testing.T) {
	g := divided(nav.Options{})
	if waypoint, route := g.Next(at(1, 1), at(20.3, 50.1), .3); waypoint != at(20.3, 50.1) || route != nav.Found {
		t.Errorf("a clear line gave %v, %v", waypoint, route)
	}
	path := g.Path(nil, at(30, 60), at(35, 60))
	if g.Plan(); g.Searched() != 0 || path != nil {
		t.Errorf("searched %d cells and drew %v", g.Searched(), path)
	}
	g.Next(at(30, 60), at(35, 60), .3)
	g.Plan()
	g.SetBlocked(2, 2, true)
	if _, route := g.Next(at(30, 60), at(35, 60), .3); route != nav.Found || g.Searched() > 300 {
		t.Errorf("%v after searching %d cells", route, g.Searched())
	}
}

func TestDoors(t *testing.T) {
	g, from, goal := divided(nav.Options{}), at(30.5, 30.5), at(34.5, 30.5)
	heading := func() float64 {
		g.Next(from, goal, .3)
		g.Plan()
		waypoint, _ := g.Next(from, goal, .3)
		return waypoint.Y - from.Y
	}
	version, before := g.Version(), heading()
	g.SetBlocked(32, 20, false)
	opened := heading()
	g.SetBlocked(32, 20, true)
	if closed := heading(); before <= 0 || opened >= 0 || closed != before || g.Version() != version+2 {
		t.Errorf("headings %v, %v, %v; version %d to %d", before, opened, closed, version, g.Version())
	}
	g.SetBlocked(32, 63, true)
	if _, route := g.Next(from, goal, .3); route != nav.Unreachable {
		t.Errorf("with every door shut the goal is %v", route)
	}
}

func TestEndsInAWall(t *testing.T) {
	g := parse(t, "...#")
	if waypoint, route := g.Next(at(-.2, .5), at(3.2, .5), .25); route != nav.Found || waypoint.Distance(at(2.75, .5)) > 1e-4 {
		t.Errorf("got %v, %v", waypoint, route)
	}
	if _, route := g.Next(at(.5, .5), g.Center(3, 0), .25); route != nav.Unreachable {
		t.Errorf("the middle of a wall is %v", route)
	}
}

func TestChasersOfAMovingGoalDoNotStall(t *testing.T) {
	for _, budget := range []int{0, 400} {
		g := divided(nav.Options{Budget: budget})
		p, started := at(5, 5), false
		for frame := range 250 {
			var route nav.Route
			p, route = walk(g, p, at(50, 5+float64(frame)/5), .3, .2)
			if route != nav.Found && (started || frame > 12) {
				t.Fatalf("budget %d: %v in frame %d", budget, route, frame)
			}
			started = route == nav.Found
			g.Plan()
		}
	}
}

func TestSurplusGoalsTakeTurns(t *testing.T) {
	for _, every := range []int{1, 7, 30} {
		g := divided(nav.Options{MaxGoals: 2, Budget: 1000})
		var served [9]int
		for frame := range 3000 {
			for i := range served {
				if (frame+i)%every != 0 {
					continue
				}
				if _, route := g.Next(at(30, 55), g.Center(36+i%3*12, 38+i/3*12), .3); route == nav.Found {
					served[i]++
				}
			}
			g.Plan()
		}
		for i, n := range served {
			if n < 5 {
				t.Errorf("asking every %d frames, goal %d was served %d times", every, i, n)
			}
		}
	}
}

func TestAWarmFrameAllocatesNothing(t *testing.T) {
	g, frame := divided(nav.Options{MaxGoals: 4}), 0
	frames := func() {
		for range 40 {
			frame++
			for i := range 20 {
				walk(g, g.Center(i, i), g.Center(50, frame%40), .3, .2)
			}
			g.Plan()
		}
	}
	for range 5 {
		frames()
	}
	if n := testing.AllocsPerRun(3, frames); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkNext(b *testing.B) {
	g, goal := divided(nav.Options{}), at(50, 5)
	g.Next(at(1, 1), goal, .3)
	g.Plan()
	for i := 0; b.Loop(); i++ {
		g.Next(g.Center(i%31, i%61), goal, .3)
	}
}
