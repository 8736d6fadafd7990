package neighbours_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/thicket/thicket/internal/world/neighbours"
)

type query struct {
	from   dmath.Vec2
	radius float64
	layers uint32
	self   donburi.Entity
}

type scene struct {
	items   []neighbours.Item
	queries []query
}

var scenes = []struct {
	name string
	make func(agents int) scene
}{
	{"crowd", crowd},
	{"battle", battle},
	{"outlier", func(n int) scene {
		s := battle(n)
		s.add(1, 1, 2, dmath.Vec2{X: 1e300, Y: -1e18}, 0)
		s.add(1, 2, 1, dmath.Vec2{X: -1e9, Y: 1e9}, 0)
		return s
	}},
	{"clusters", func(n int) (s scene) {
		s.add(n/2, 1, 1, dmath.Vec2{X: -1e6}, 2)
		s.add(n/2, 1, 1, dmath.Vec2{Y: 1e6}, 2)
		return s
	}},
	{"ranges", func(n int) scene {
		s := battle(n)
		for i := range s.queries {
			s.queries[i].radius = []float64{1, 1000}[i%2]
		}
		return s
	}},
	{"pile", func(n int) (s scene) {
		s.add(n, 1, 1, dmath.Vec2{}, 0)
		return s
	}},
}

// add scatters agents over a square, giving each the stated area.
func (s *scene) add(agents int, layer, senses uint32, corner dmath.Vec2, area float64) {
	r := rand.New(rand.NewPCG(uint64(len(s.items)), 1))
	side := math.Sqrt(float64(agents) * area)
	for range agents {
		at := dmath.Vec2{X: corner.X + r.Float64()*side, Y: corner.Y + r.Float64()*side}
		id := len(s.items) + 1
		s.items = append(s.items, neighbours.Item{Position: at, Entity: donburi.Entity(id), Serial: uint64(id), Layers: layer})
		s.queries = append(s.queries, query{at, 10, senses, donburi.Entity(id)})
	}
}

// crowd has many guards looking for a few intruders.
func crowd(agents int) (s scene) {
	s.add(agents/100, 1, 0, dmath.Vec2{}, 4000)
	s.add(agents, 0, 1, dmath.Vec2{}, 40)
	return scene{s.items[:agents/100], s.queries[agents/100:]}
}

// battle has two dense armies that overlap by a tenth of their width.
func battle(agents int) (s scene) {
	s.add(agents/2, 1, 2, dmath.Vec2{X: -0.9 * math.Sqrt(float64(agents))}, 2)
	s.add(agents/2, 2, 1, dmath.Vec2{}, 2)
	return s
}

func BenchmarkBuild(b *testing.B) {
	for _, named := range scenes {
		b.Run(named.name, func(b *testing.B) {
			s := named.make(100_000)
			var grid neighbours.Grid
			grid.Build(s.items, 10)
			for b.Loop() {
				grid.Build(s.items, 10)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(s.items)), "ns/item")
		})
	}
}

func BenchmarkNearest(b *testing.B) {
	for _, named := range scenes {
		b.Run(named.name, func(b *testing.B) {
			s := named.make(100_000)
			var grid neighbours.Grid
			grid.Build(s.items, 10)
			for b.Loop() {
				for _, q := range s.queries {
					grid.Nearest(q.from, q.radius, q.layers, q.self)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(s.queries)), "ns/query")
		})
	}
}
