package neighbours

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
)

func TestClosestIsTheStartOfWithinByDistance(t *testing.T) {
	for seed := range uint64(300) {
		r, items := rand.New(rand.NewPCG(seed, 1)), make([]Item, 1+seed)
		for i := range items { // in clusters of several sizes, with piles and ties
			scale := []float64{0, 0.01, 1, 30}[r.IntN(4)]
			at := dmath.Vec2{X: float64(r.IntN(9)) * scale, Y: float64(r.IntN(9)) * scale}
			items[i] = Item{Position: at, Entity: donburi.Entity(i + 1), Serial: uint64(len(items) - i), Layers: 1 + r.Uint32N(3)}
		}
		var g Grid
		g.Build(items, r.Float64()*5)
		self, radius, most := items[r.IntN(len(items))], []float64{0, 0.5, 4, 1e300}[seed%4], 1+r.IntN(12)
		want := slices.DeleteFunc(g.Within(nil, self.Position, radius, 2), func(item Item) bool { return item == self })
		gap := func(item Item) float64 {
			return squaredLength(item.Position.X-self.Position.X, item.Position.Y-self.Position.Y)
		}
		slices.SortStableFunc(want, func(a, b Item) int { return cmp.Compare(gap(a), gap(b)) })
		got := g.Closest(new(Ranking), make([]Neighbour, 0, most), self.Position, radius, 1, self.Entity)
		if !slices.EqualFunc(got, want[:min(most, len(want))], func(n Neighbour, item Item) bool { return items[n.Item] == item }) {
			t.Fatalf("seed %d: got %v", seed, got)
		}
	}
}
