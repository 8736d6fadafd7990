package nav_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thicket/thicket/ecs/nav"
	engine "github.com/thicket/thicket/internal/world/nav"
)

func TestWalkersArriveWithoutSnaggingByNearlyTheBestWay(t *testing.T) {
	var walked, best [3]float64
	for seed := range uint64(210) {
		g, r := randomGrid(seed, nav.Options{CellSize: 2, Origin: at(-9.3, 100)})
		radius, speed, body, kind := 2*[]float64{0, 0.1, 0.3, 0.45, 0.499}[seed%5], 2*[]float64{0.07, 0.4, 3}[seed%3], 1, seed%7/3
		switch kind {
		case 1:
			for range 200 {
				cost := []float64{0.5, 3, []float64{8, 25}[seed%2]}[r.IntN(3)]
				scatter(r, 20, func(x, y int) { g.SetCost(x, y, cost) })
			}
			speed = min(speed, 0.8)
		case 2:
			radius, body = 2*[]float64{0.55, 0.8, 1, 1.3}[seed%4], []int{2, 2, 2, 3}[seed%4]
		}
		middle := func(x, y int) nav.Vec2 { return g.Center(x, y).Add(at(float64(body-1), float64(body-1))) }
		gx, gy := openCell(g, r)
		goal, costs := middle(gx, gy), distances(g, gx, gy, body)
		for range 8 {
			x, y := openCell(g, r)
			cost, reachable := costs[[2]int{x, y}]
			p, paid := middle(x, y), 0.0
			if _, route := g.Next(p, goal, radius); (route != nav.Unreachable) != reachable && (body == 1 || reachable) {
				t.Fatalf("seed %d: %v to %v is %v", seed, p, goal, route)
			}
			for frame := 0; reachable && p.Distance(goal) > 1e-4; frame++ {
				waypoint, _ := g.Next(p, goal, radius)
				want := towards(p, waypoint, speed)
				next := g.Slide(p, want, radius)
				x, y, _ := g.Cell(p.Add(next).DivScalar(2))
				paid += p.Distance(next) / 2 * g.Cost(x, y)
				if inWall(g, next, radius-1e-4) || body == 1 && next.Distance(want) > 1e-4 || frame > 6000 {
					t.Errorf("seed %d, frame %d: at %v for %v, having paid %v of %v", seed, frame, next, want, paid, cost)
					break
				}
				p = next
				g.Plan()
			}
			walked[kind], best[kind] = walked[kind]+paid, best[kind]+cost
		}
	}
	for kind, most := range []float64{1.01, 1.03, 1.01} { // plain, a patchwork of costs, wide bodies
		if t.Log(walked[kind] / best[kind]); !(walked[kind] < most*best[kind]) {
			t.Errorf("kind %d: the walks cost %.3f of the best", kind, walked[kind]/best[kind])
		}
	}
}

func TestRepairsGiveWhatAFreshGridWould(t *testing.T) {
	for seed := range uint64(12) {
		g, r := rooms(112), rand.New(rand.NewPCG(seed, 2))
		goal, radius := g.Center(56, 56), []float64{0.3, 0.9}[seed%2]
		for range 150 {
			x, y, shut := 16*r.IntN(7), 16*r.IntN(7), r.IntN(4) > 0
			if r.IntN(2) == 0 {
				g.SetBlocked(x, y+4, shut)
				g.SetBlocked(x, y+5, shut)
			} else {
				g.SetBlocked(x+10, y, shut)
				g.SetBlocked(x+11, y, shut)
			}
			g.Next(g.Center(8+16*r.IntN(7), 8+16*r.IntN(7)), goal, radius)
			g.Plan()
		}
		costs := distances(g, 56, 56, 1)
		for room := range 49 {
			x, y := 8+room%7*16, 8+room/7*16
			_, reachable := costs[[2]int{x, y}]
			p, route := g.Center(x, y), nav.Pending
			for frame := 0; route != nav.Unreachable && p != goal && frame < 1000; frame++ {
				p, route = walk(g, p, goal, radius, 0.7)
				g.Plan()
			}
			if (p == goal) != reachable || (route == nav.Unreachable) == reachable {
				t.Fatalf("seed %d, room %d: ended at %v, %v", seed, room, p, route)
			}
		}
	}
}

func TestABusyDoorHoldsNobodyUp(t *testing.T) {
	for _, every := range []int{1, 7, 40, 200, 700} {
		g := nav.NewGrid(300, 300, nav.Options{Budget: 2000})
		for y := range 299 {
			g.SetBlocked(150, y, true)
		}
		p, goal := at(20, 100), at(280, 20)
		for frame := 0; p != goal; frame++ {
			if frame%every == 0 { // it is on the best way, and is shut whenever the walker is near
				g.SetBlocked(150, 10, !g.Blocked(150, 10) || p.X > 120)
			}
			if p, _ = walk(g, p, goal, 0.3, 0.1); frame > 10000 {
				t.Fatalf("with a change every %d frames, it is still at %v", every, p)
			}
			g.Plan()
		}
	}
}

func TestOnlyAChangeOnARouteTakesASearch(t *testing.T) {
	g := rooms(512)
	from, goal := g.Center(8, 8), g.Center(500, 8)
	for range 2 {
		g.Next(from, goal, 0.3)
		g.Plan()
	}
	first := g.Searched()
	g.SetBlocked(200, 400, true)
	g.Plan()
	g.Next(from, goal, 0.3)
	if g.Plan(); g.Searched() != first {
		t.Errorf("a change off the route took a search")
	}
	g.SetBlocked(48, 4, true)
	g.SetBlocked(48, 5, true)
	for range 3 {
		if _, route := g.Next(from, goal, 0.3); route != nav.Found {
			t.Fatalf("the walker had to stand: %v", route)
		}
		g.Plan()
	}
	if path := g.Path(nil, from, goal); path[len(path)-1] != goal || slices.Contains(path, g.Center(48, 4)) || g.Searched() == first {
		t.Errorf("the way ends at %v, after searching %d and then %d", path[len(path)-1], first, g.Searched()-first)
	}
}

func TestRoadsAndMud(t *testing.T) {
	g := nav.NewGrid(100, 40, nav.Options{})
	widest := func() (y float64) {
		for p, frame := at(2, 5), 0; p != at(98, 5) && frame < 1000; frame++ {
			p, _ = walk(g, p, at(98, 5), 0.3, 0.5)
			g.Plan()
			y = max(y, p.Y)
		}
		return y
	}
	for i := range 10 * 12 {
		g.SetCost(45+i%10, i/10, 5)
	}
	round := widest()
	for x := range 100 {
		g.SetCost(x, 20, 0.3)
	}
	if road := widest(); round < 11.5 || round > 16 || road < 20 || road > 21 || g.Cost(3, 20) != 0.3 {
		t.Errorf("it went out to %v round the mud, and to %v with a road", round, road)
	}
}

func TestReachEndsWithinStopOfWhatCannotBeEntered(t *testing.T) {
	g := parse(t, "........", "...#####", "...#...#", "...#####")
	for _, c := range []struct {
		goal, end    nav.Vec2
		radius, stop float64
	}{{at(5.5, 2.5), at(5.5, 0.75), 0.25, 1.8}, {at(5.5, 2.5), at(1, 2), 0.25, 1.7}, {at(6, 0.5), at(2.2, 0.8), 0.8, 4}, {at(1, 3), at(1, 3), 0.25, 9}} {
		if end, ok := g.Reach(at(1, 2), c.goal, c.radius, c.stop); end.Distance(c.end) > 1e-4 || ok != (c.end != at(1, 2)) {
			t.Errorf("%+v: got %v, %v", c, end, ok)
		}
	}
}

func TestAViewerSeesWhatSeesDoes(t *testing.T) {
	v := new(engine.Viewer)
	for seed := range uint64(200) {
		g, r := randomGrid(seed, nav.Options{CellSize: 3})
		for i := range randomSide * int(seed%2) {
			g.SetBlocked(i, i, true)
		}
		from := []nav.Vec2{openPoint(g, r), g.Center(openCell(g, r))}[seed/2%2]
		ground := engine.GroundOf(nav.Terrain{Walls: g}, 0)
		v.Stand(&ground, from, 200*r.Float64())
		for i := range 1000 {
			if to := []nav.Vec2{openPoint(g, r), g.Center(openCell(g, r))}[i%2]; v.Sees(to) != g.Sees(from, to) {
				t.Fatalf("seed %d: from %v to %v", seed, from, to)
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
	path := g.Path(nil, at(3, 3), at(60, 3))
	if g.Plan(); g.Searched() != 0 || path != nil {
		t.Errorf("searched %d cells and drew %v", g.Searched(), path)
	}
	if _, route := g.Next(at(30, 60), at(35, 60), .3); route != nav.Found {
		t.Errorf("a way just round a corner is %v", route)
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
	if waypoint, route := g.Next(at(.5, .5), at(3.2, .5), .25); route != nav.Found || waypoint.Distance(at(2.75, .5)) > 1e-4 {
		t.Errorf("got %v, %v", waypoint, route)
	}
	if _, route := parse(t, "..##").Next(at(.5, .5), g.Center(3, 0), .25); route != nav.Unreachable {
		t.Errorf("a cell behind another wall is %v", route)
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

func TestAllWhoAskAreServed(t *testing.T) {
	for _, every := range []int{1, 7, 30} {
		g := divided(nav.Options{MaxGoals: 2, Budget: 20})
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
