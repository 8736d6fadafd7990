package neighbours_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/thicket/thicket/internal/tests/long"
	"github.com/thicket/thicket/internal/world/neighbours"
)

var extremes = []float64{
	0, -1, 5e-324, -5e-324, 1e-200, 1e-160, 1e-150, 1e18, -1e18, 1e150, 1e154, 1e300, -1e300,
	math.MaxFloat64, -math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN(),
}

// spreads each draw one coordinate.
var spreads = []func(*rand.Rand) float64{
	func(r *rand.Rand) float64 { return r.Float64()*200 - 100 },
	func(r *rand.Rand) float64 { return float64(r.IntN(21) - 10) },
	func(r *rand.Rand) float64 { return float64(r.IntN(21)) / 10 },
	func(r *rand.Rand) float64 { return float64(r.IntN(2)) },
	func(r *rand.Rand) float64 { return float64(r.IntN(2))*1e6 + r.Float64()*20 },
	func(r *rand.Rand) float64 { return -1e18 + float64(r.IntN(20))*128 },
	func(r *rand.Rand) float64 { return math.Ldexp(r.Float64()-0.5, r.IntN(2100)-1075) },
	func(r *rand.Rand) float64 { return r.Float64() * 1e-161 },
	func(r *rand.Rand) float64 { return r.Float64() * 1e152 },
	func(*rand.Rand) float64 { return 7 },
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func squaredDistance(a, b dmath.Vec2) float64 {
	dx, dy := a.X-b.X, a.Y-b.Y
	return float64(dx*dx) + float64(dy*dy)
}

func isFinite(v dmath.Vec2) bool {
	return math.Abs(v.X) <= math.MaxFloat64 && math.Abs(v.Y) <= math.MaxFloat64
}

func bruteWithin(items []neighbours.Item, from dmath.Vec2, radius float64, layers uint32) (found []neighbours.Item) {
	for _, item := range items {
		if radius >= 0 && isFinite(from) && isFinite(item.Position) && item.Layers&layers != 0 &&
			squaredDistance(item.Position, from) <= radius*radius {
			found = append(found, item)
		}
	}
	slices.SortFunc(found, func(a, b neighbours.Item) int {
		return cmp.Or(cmp.Compare(a.Serial, b.Serial), cmp.Compare(a.Entity, b.Entity))
	})
	return found
}

func closest(sorted []neighbours.Item, from dmath.Vec2, accept func(*neighbours.Item) bool) (best *neighbours.Item) {
	for i := range sorted {
		item := &sorted[i]
		if accept(item) && (best == nil || squaredDistance(item.Position, from) < squaredDistance(best.Position, from)) {
			best = item
		}
	}
	return best
}

func same(a, b *neighbours.Item) bool { return a == b || a != nil && b != nil && *a == *b }

func TestQueriesEqualBruteForce(t *testing.T) {
	var grid neighbours.Grid // shared, so that leftovers from an earlier Build would show
	for seed := range uint64(long.Size(1500, 200)) {
		r := rand.New(rand.NewPCG(seed, 0))
		x, y, oddShare := pick(r, spreads), pick(r, spreads), pick(r, []float64{0, 0, 0.005, 0.3})
		if r.IntN(2) == 0 {
			y = x
		}
		draw := func(spread func(*rand.Rand) float64, oddShare float64) float64 {
			if r.Float64() < oddShare {
				return pick(r, extremes)
			}
			return spread(r)
		}
		masks := []uint32{0, 1, 1, 1, 2, 3, 1 << 31, 1<<31 | 1}
		items := make([]neighbours.Item, r.IntN(pick(r, []int{5, 100, 800})))
		for i := range items {
			position := dmath.Vec2{X: draw(x, oddShare), Y: draw(y, oddShare)}
			items[i] = neighbours.Item{Position: position, Entity: donburi.Entity(i), Serial: r.Uint64N(2000), Layers: pick(r, masks)}
		}
		r.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
		grid.Build(items, draw(pick(r, spreads), 0.3))

		for range 30 {
			from := dmath.Vec2{X: draw(x, 0.05), Y: draw(y, 0.05)}
			if r.IntN(4) == 0 {
				from.X, from.Y = from.X*3, from.Y-15
			}
			radius := pick(r, []float64{0, 1, 5, 30, 1000, math.Inf(1), pick(r, extremes)})
			if len(items) > 0 && r.IntN(3) == 0 {
				radius = math.Sqrt(squaredDistance(from, pick(r, items).Position))
			}
			if fault := checkQueries(&grid, items, from, radius, pick(r, masks), r); fault != "" {
				t.Fatalf("seed %d, from %v, radius %v: %s", seed, from, radius, fault)
			}
		}
	}
}

// checkQueries describes the first way in which the grid differs from brute force.
func checkQueries(grid *neighbours.Grid, items []neighbours.Item, from dmath.Vec2, radius float64, layers uint32, r *rand.Rand) (fault string) {
	want := bruteWithin(items, from, radius, layers)
	held := neighbours.Item{Serial: math.MaxUint64}
	if got := grid.Within([]neighbours.Item{held}, from, radius, layers); got[0] != held || !slices.Equal(got[1:], want) {
		return "Within differs"
	}

	except := donburi.Null
	if best := closest(want, from, func(*neighbours.Item) bool { return true }); best != nil && r.IntN(2) == 0 {
		except = best.Entity
	}
	other := func(item *neighbours.Item) bool { return item.Entity != except }
	if !same(grid.Nearest(from, radius, layers, except), closest(want, from, other)) {
		return "Nearest differs"
	}

	oneIn := pick(r, []donburi.Entity{1, 3, 50})
	accept := func(item *neighbours.Item) bool { return item.Entity%oneIn == 0 }
	asked := map[donburi.Entity]bool{}
	var best *neighbours.Item
	got := grid.NearestWhere(from, radius, layers, func(item *neighbours.Item) bool {
		if asked[item.Entity] {
			fault = "accept was asked twice about an item"
		}
		asked[item.Entity] = true
		if best != nil && cmp.Or(
			cmp.Compare(squaredDistance(item.Position, from), squaredDistance(best.Position, from)),
			cmp.Compare(item.Serial, best.Serial),
		) > 0 {
			fault = "accept was asked about an item that could not win"
		}
		if accept(item) {
			best = item
		}
		return best == item
	})
	if !same(got, closest(want, from, accept)) {
		return "NearestWhere differs"
	}
	return fault
}

func TestZeroGridIsEmpty(t *testing.T) {
	var grid neighbours.Grid
	if fault := checkQueries(&grid, nil, dmath.Vec2{}, math.Inf(1), math.MaxUint32, rand.New(rand.NewPCG(1, 1))); fault != "" {
		t.Fatal(fault)
	}
}

func TestConcurrentQueries(t *testing.T) {
	s := battle(2000)
	var grid neighbours.Grid
	grid.Build(s.items, 10)
	var workers sync.WaitGroup
	for worker := range uint64(4) {
		workers.Go(func() {
			r := rand.New(rand.NewPCG(worker, 0))
			for range 100 {
				q := pick(r, s.queries)
				if fault := checkQueries(&grid, s.items, q.from, q.radius, q.layers, r); fault != "" {
					t.Error(fault)
				}
			}
		})
	}
	workers.Wait()
}

func TestWarmGridDoesNotAllocate(t *testing.T) {
	for _, named := range scenes {
		s := named.make(1000)
		var grid neighbours.Grid
		found := make([]neighbours.Item, 0, len(s.items))
		allocations := testing.AllocsPerRun(3, func() {
			grid.Build(s.items, 10)
			for _, q := range s.queries[:50] {
				grid.Nearest(q.from, q.radius, q.layers, q.self)
				grid.NearestWhere(q.from, q.radius, q.layers, func(item *neighbours.Item) bool { return item.Entity != q.self })
				found = grid.Within(found[:0], q.from, q.radius, q.layers)
			}
		})
		if allocations != 0 {
			t.Errorf("%s: %v allocations a frame, want 0", named.name, allocations)
		}
	}
}

func TestDistanceThatUnderflowsMatchesAcrossCells(t *testing.T) {
	var items []neighbours.Item
	for i, x := range []float64{-1e-150, -1e-163, 1e-163, 1e-150} {
		items = append(items, neighbours.Item{Position: dmath.Vec2{X: x}, Serial: uint64(i), Layers: 1})
	}
	var grid neighbours.Grid
	grid.Build(items, 0)
	if got := grid.Within(nil, items[1].Position, 0, 1); !slices.Equal(got, items[1:3]) {
		t.Errorf("got %v, want %v", got, items[1:3])
	}
}
