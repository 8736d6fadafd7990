package neighbours_test

import (
	"math"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/thicket/thicket/internal/neighbours"
)

// latticeItems lie on whole multiples of unit, so that ties and distances of exactly the radius are common.
func latticeItems(random *rand.Rand, count, side int, unit, origin float64) []neighbours.Item {
	items := make([]neighbours.Item, count)
	for i := range items {
		at := dmath.Vec2{X: origin + float64(random.IntN(side))*unit, Y: origin + float64(random.IntN(side))*unit}
		items[i] = neighbours.Item{Position: at, Entity: donburi.Entity(i + 1), Serial: random.Uint64(), Layers: random.Uint32N(8)}
	}
	return items
}

func nearestOfAll(items []neighbours.Item, p neighbours.Probe) (best neighbours.Item) {
	limit := p.Radius * p.Radius
	if !(p.Radius >= 0) || math.IsNaN(p.From.X*0) {
		return best
	}
	for _, item := range items {
		x, y := item.Position.X-p.From.X, item.Position.Y-p.From.Y
		d := float64(x*x) + float64(y*y)
		if item.Layers&p.Layers != 0 && item.Entity != p.Except && (d < limit || d == limit && (best.Entity == donburi.Null || item.Serial < best.Serial)) {
			best, limit = item, d
		}
	}
	return best
}

func TestProbesAndMayFindAgreeWithBruteForceOnAGridBuiltInParts(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	var grid neighbours.Grid
	for round := range 160 {
		count, side := []int{1, 20, 300, 5000}[round%4], []int{4, 40, 400}[round%3]
		unit, origin := []float64{1, 0.1, 1e-160, 1e155, 3}[round%5], []float64{0, 0, -1e9}[random.IntN(3)]
		items, reach := latticeItems(random, count, side, unit, origin), float64(random.IntN(6))*unit
		var parts sync.WaitGroup
		for part := range grid.Prepare(items, reach) {
			parts.Go(func() { grid.BuildPart(part) })
		}
		parts.Wait()

		probes := make([]neighbours.Probe, 200)
		for i := range probes {
			near := items[random.IntN(count)]
			offset := dmath.Vec2{X: float64(random.IntN(13)-6) * unit, Y: float64(random.IntN(13)-6) * unit * float64(i%2)}
			probes[i] = neighbours.Probe{
				From: near.Position.Add(offset), Layers: random.Uint32N(16), Except: items[random.IntN(count)].Entity, Found: 1,
				Radius: []float64{reach, reach, reach, reach / 2, 2 * reach, 0, -1, math.Inf(1), math.NaN()}[random.IntN(9)],
			}
		}
		probes[0].From.X, probes[1].From.X, probes[2].From.X = math.NaN(), math.Inf(-1), 1e300
		grid.NearestEach(probes)
		for _, p := range probes {
			want := nearestOfAll(items, p)
			if p.Found != want.Entity || p.At != want.Position {
				t.Fatalf("round %d: got %+v, want %+v", round, p, want)
			}
			if want.Entity != donburi.Null && !grid.MayFind(p.From, p.Radius, p.Layers) {
				t.Fatalf("round %d: MayFind rules out %+v", round, p)
			}
		}
	}
}

func TestMayFindRulesOutMostQueriesAmongSparseItems(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	var grid neighbours.Grid
	grid.Build(latticeItems(random, 200, 1000, 1, 0), 10)
	passed := 0
	for _, from := range latticeItems(random, 50_000, 1000, 1, 0) {
		if grid.MayFind(from.Position, 10, 1) {
			passed++
		} else if found := grid.Nearest(from.Position, 10, 1, donburi.Null); found != nil {
			t.Fatalf("a query from %v is ruled out, but finds %v", from.Position, found.Position)
		}
	}
	if passed > 10_000 {
		t.Errorf("%d of 50,000 queries passed", passed)
	}
}
