package systems_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/systems"
)

// nearest is perception by brute force. all is oldest first.
func nearest(from *donburi.Entry, all []*donburi.Entry) (best components.TargetData) {
	sensor, here, least := components.Sensor.Get(from), components.Position.Get(from), math.Inf(1)
	for _, other := range all {
		if other == from || !other.HasComponent(components.Sensed) {
			continue
		}
		sensed, there := components.Sensed.Get(other), *components.Position.Get(other)
		x, y := there.X-here.X, there.Y-here.Y
		squared := float64(x*x) + float64(y*y)
		if !sensed.Hidden && cmp.Or(sensed.Layers, 1)&cmp.Or(sensor.Mask, 1) != 0 && sensor.Range >= 0 && squared <= sensor.Range*sensor.Range && squared < least {
			best, least = components.TargetData{Entity: other.Entity(), Position: there}, squared
		}
	}
	return best
}

func TestPerceptionEqualsBruteForce(t *testing.T) {
	layouts := [][]donburi.IComponentType{
		{components.Position, components.Sensed},
		{components.Position, components.Sensor, components.Target},
		{components.Position, components.Sensor, components.Target, components.Sensed},
	}
	odd := []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e15, -1e9}
	ranges := []float64{0, 1, 2, 5, 5, 13, 1e16, math.Inf(1), -1, math.NaN()}
	found := 0
	for seed := range uint64(30) {
		world, r := donburi.NewWorld(), rand.New(rand.NewPCG(seed, 0))
		ai := systems.New(world, systems.Options{})
		// Whole numbers make ties, and distances that equal a range, common.
		coordinate := func() float64 {
			if r.IntN(40) == 0 {
				return odd[r.IntN(len(odd))]
			}
			return float64(r.IntN(25) - 12)
		}
		var all []*donburi.Entry
		for frame := range 4 {
			all = slices.DeleteFunc(all, func(entry *donburi.Entry) bool {
				gone := r.IntN(4) == 0
				if gone {
					entry.Remove()
				}
				return gone
			})
			for range 1 + seed*4 {
				entry := world.Entry(world.Create(layouts[r.IntN(len(layouts))]...))
				if entry.HasComponent(components.Sensor) {
					components.Sensor.SetValue(entry, components.SensorData{Range: ranges[r.IntN(len(ranges))], Mask: r.Uint32N(8)})
				}
				all = append(all, entry)
			}
			for _, entry := range all {
				components.Position.SetValue(entry, vec{X: coordinate(), Y: coordinate()})
				if entry.HasComponent(components.Sensed) {
					components.Sensed.SetValue(entry, components.SensedData{Layers: r.Uint32N(8), Hidden: r.IntN(10) == 0})
				}
			}
			ai.Perception.Step(step)
			for _, entry := range all {
				if !entry.HasComponent(components.Sensor) {
					continue
				}
				got, want := *components.Target.Get(entry), nearest(entry, all)
				if want.Entity != donburi.Null {
					found++
				}
				if got.Entity != want.Entity || want.Entity != donburi.Null && got != want {
					t.Fatalf("seed %d, frame %d: %+v at %v found %v, want %v", seed, frame, components.Sensor.Get(entry), components.Position.Get(entry), got, want)
				}
			}
		}
	}
	if found < 1000 {
		t.Errorf("only %d sensors had anything to find", found)
	}
}
