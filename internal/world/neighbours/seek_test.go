package neighbours_test

import (
	"math"
	"math/rand/v2"
	"sync"
	"testing"
	"unsafe"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/world/neighbours"
)

type probe struct {
	From   dmath.Vec2
	Radius float64
	Layers uint32
	Except donburi.Entity
}

// seek answers probes as perception does, and counts those that waited in the queue.
func seek(grid *neighbours.Grid, items []neighbours.Item, queue *neighbours.Queue, probes []probe) (answers []neighbours.Item, waited int) {
	answers = make([]neighbours.Item, len(probes))
	var waiting []int
	for first := 0; first < len(probes); first += simd.Window {
		var froms, all simd.Pointers
		var rows []uint8
		var entities []donburi.Entity
		for i := range probes[first:min(first+simd.Window, len(probes))] {
			p := &probes[first+i]
			froms[i], all[i], rows, entities = unsafe.Pointer(&p.From), unsafe.Pointer(p), append(rows, uint8(i)), append(entities, p.Except)
		}
		radii := simd.OffsetOf(func(p *probe) *float64 { return &p.Radius }).In(simd.ColumnOf[probe](simd.Raw{Pointers: &all}))
		var found neighbours.Found
		rows, queued := neighbours.Seek(grid, queue, rows, &neighbours.Seekers{From: simd.ColumnOf[dmath.Vec2](simd.Raw{Pointers: &froms}), Ranges: radii, Entities: entities}, new([simd.Window]uint8), &found)
		for _, row := range rows {
			if queued {
				waiting = append(waiting, first+int(row))
			} else {
				answers[first+int(row)] = items[found[row].Item]
			}
		}
	}
	if len(waiting) > 0 {
		for i, item := range grid.Answer(queue) {
			if item != nil {
				answers[waiting[i]] = items[item.Item]
			}
		}
	}
	return answers, len(waiting)
}

// latticeItems lie on whole multiples of unit, so that ties and distances of exactly the radius are common.
func latticeItems(random *rand.Rand, count, side int, unit, origin float64) []neighbours.Item {
	items := make([]neighbours.Item, count)
	for i := range items {
		at := dmath.Vec2{X: origin + float64(random.IntN(side))*unit, Y: origin + float64(random.IntN(side))*unit}
		items[i] = neighbours.Item{Position: at, Entity: donburi.Entity(i + 1), Serial: random.Uint64(), Layers: random.Uint32N(8)}
	}
	return items
}

func nearestOfAll(items []neighbours.Item, p probe) (best neighbours.Item) {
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

func TestBothJoinsAgreeWithBruteForceOnAGridBuiltInParts(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	var grid neighbours.Grid
	var queue neighbours.Queue
	var rounds [2]int // that were answered at once, and from the queue
	for round := range 420 {
		count, side := []int{1, 20, 300, 2000}[round%4], []int{4, 40, 400}[round%3]
		unit, origin := []float64{1, 0.1, 1e-160, 1e155, 3, 1, 1}[round%7], []float64{0, 0, -1e9, 1e17}[random.IntN(4)]
		items, reach := latticeItems(random, count, side, unit, origin), float64(random.IntN(6))*unit
		for i := 0; i < count && round%5 < 2; i++ { // off the lattice, and some far away
			items[i].Position.X += unit * (random.Float64() + float64(random.IntN(200)/199*round%5)*1e6)
		}
		var parts sync.WaitGroup
		for part := range grid.Prepare(items, reach, random.IntN(2)*50_000) {
			parts.Go(func() { grid.BuildPart(part) })
		}
		parts.Wait()

		queue.Layers = random.Uint32N(16)
		probes, odd := make([]probe, 600), 1+random.IntN(2)*8
		for i := range probes {
			near := items[random.IntN(count)]
			offset := dmath.Vec2{X: float64(random.IntN(13)-6) * unit, Y: float64(random.IntN(13)-6) * unit * float64(i%2)}
			probes[i] = probe{
				From: near.Position.Add(offset), Layers: queue.Layers, Except: []neighbours.Item{near, items[random.IntN(count)]}[i%3/2].Entity,
				Radius: []float64{reach, reach, reach, reach / 2, 2 * reach, 0, -1, math.Inf(1), math.NaN()}[random.IntN(odd)],
			}
		}
		probes[0].From.X, probes[1].From.X, probes[2].From.X = math.NaN(), math.Inf(-1), 1e300
		answers, waited := seek(&grid, items, &queue, probes)
		rounds[min(waited, 1)]++
		for i, p := range probes {
			if want := nearestOfAll(items, p); answers[i] != want {
				t.Fatalf("round %d: %+v finds %+v, want %+v", round, p, answers[i], want)
			}
		}
	}
	if rounds[0] < 60 || rounds[1] < 60 {
		t.Errorf("%d rounds were answered at once and %d from the queue; want many of both", rounds[0], rounds[1])
	}
}
