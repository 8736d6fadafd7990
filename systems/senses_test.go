package systems_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/spatial"
	"github.com/thicket/thicket/systems"
)

func TestSightEqualsBruteForce(t *testing.T) {
	r, s := rand.New(rand.NewPCG(3, 4)), newStage(t, btecs.Options{}, halls(30)...)
	anywhere := func() vec { return vec{X: r.Float64() * 30, Y: r.Float64() * 30} }
	var watchers, prey []*donburi.Entry
	for range 150 {
		e := s.add(nil, anywhere())
		sin, cos := math.Sincos(r.Float64() * 7)
		components.Facing.SetValue(e, vec{X: cos, Y: sin})
		components.Sensor.Get(e).Range = r.Float64() * 10
		components.Vision.SetValue(e, components.VisionData{FieldOfView: float64(r.IntN(9) * 50), LoseRange: r.Float64() * 20, ThroughWalls: r.IntN(4) == 0})
		watchers = append(watchers, e)
	}
	for range 15 {
		prey = append(prey, s.world.Entry(addIntruder(s.world, anywhere())))
	}
	held := 0
	for range 40 {
		for _, p := range prey {
			components.Position.SetValue(p, where(p).Add(vec{X: r.NormFloat64(), Y: r.NormFloat64()}))
		}
		want, memories := make([]donburi.Entity, len(watchers)), make([]components.MemoryData, len(watchers))
		for i, e := range watchers {
			vision, facing, detect, least := components.Vision.Get(e), components.Facing.Get(e), components.Sensor.Get(e).Range, math.Inf(1)
			memories[i] = *components.Memory.Get(e)
			for _, p := range prey {
				offset, reach := where(p).Sub(where(e)), detect
				if p.Entity() == components.Target.Get(e).Entity {
					reach = max(reach, vision.LoseRange)
				}
				d := offset.Magnitude()
				inCone := vision.FieldOfView == 0 || math.Acos(facing.Dot(&offset)/d)*360/math.Pi <= vision.FieldOfView
				if d <= reach && d < least && inCone && (vision.ThroughWalls || s.level.Sees(where(e), where(p))) {
					want[i], least, memories[i] = p.Entity(), d, components.MemoryData{Position: where(p), Time: s.Now(), Known: true}
				}
			}
			if want[i] != donburi.Null && least > detect {
				held++
			}
		}
		s.Perception.Step(step)
		s.Behaviour.Step(step)
		for i, e := range watchers {
			if got, memory := components.Target.Get(e).Entity, *components.Memory.Get(e); got != want[i] || memory != memories[i] {
				t.Fatalf("watcher %d has %v and %+v, want %v and %+v", i, got, memory, want[i], memories[i])
			}
		}
	}
	if held == 0 {
		t.Error("no target was held by its lose range")
	}
}

func TestHearingEqualsBruteForce(t *testing.T) {
	r, s, woken := rand.New(rand.NewPCG(5, 6)), newStage(t, btecs.Options{}, halls(30)...), map[donburi.Entity]bool{}
	tree := treeOf(bt.Sequence(bt.OnEvent(components.NoiseEvent), btecs.Condition("Note", func(a *btecs.Agent) bool { woken[a.Entity()] = true; return true })))
	var listeners []*donburi.Entry
	for range 100 {
		e := s.add(tree, vec{X: r.Float64() * 30, Y: r.Float64() * 8})
		components.Hearing.Get(e).Mask = r.Uint32N(4)
		listeners = append(listeners, e)
	}
	for frame := range 30 {
		noises := []components.Noise{{Radius: math.NaN()}, {Position: vec{X: math.NaN()}, Radius: 99}, {Radius: -99}}
		for range frame % 6 {
			noises = append(noises, components.Noise{Position: vec{X: r.Float64() * 30, Y: r.Float64() * 15}, Radius: r.Float64() * 12, Layers: r.Uint32N(4)})
		}
		for _, noise := range noises {
			s.MakeNoise(noise)
		}
		clear(woken)
		s.run(1)
		for i, e := range listeners {
			want, least := vec{}, math.Inf(1)
			for _, n := range noises {
				if d := n.Position.Distance(where(e)); d <= n.Radius && d < least && max(n.Layers, 1)&max(components.Hearing.Get(e).Mask, 1) != 0 {
					want, least = n.Position, d
				}
			}
			if heard, memory := least < 99, components.Memory.Get(e); woken[e.Entity()] != heard || heard && memory.Position != want {
				t.Fatalf("frame %d: listener %d woke: %v, with %+v; the nearest noise is %v away at %v", frame, i, woken[e.Entity()], memory, least, want)
			}
		}
	}
}

func TestANoiseDoesNotReplaceATargetInView(t *testing.T) {
	for _, interval := range []uint16{0, 5} {
		s, seen := newStage(t, btecs.Options{}), vec{X: 3}
		e := s.add(nil, vec{})
		components.Sensor.Get(e).Interval = interval
		addIntruder(s.world, seen)
		for frame := range 12 {
			s.MakeNoise(components.Noise{Position: vec{Y: 1}, Radius: 5})
			if s.run(1); components.Memory.Get(e).Position != seen {
				t.Fatalf("with an interval of %d, frame %d remembers %+v", interval, frame, components.Memory.Get(e))
			}
		}
	}
}

// A leaf counts what is near with the grid that perception has filled.
func Example_rangeQuery() {
	var near []spatial.Item
	outnumbered := btecs.Condition("Outnumbered", func(a *btecs.Agent) bool {
		at, _ := a.World().Position(a.Entity())
		near = btecs.Resource[spatial.Grid](a.World()).Within(near[:0], at, 5, 1)
		return len(near) >= 3
	})

	world := donburi.NewWorld()
	ai := systems.New(world, systems.Options{})
	defer ai.Close()
	guard := addGuard(world, bt.MustCompile("guard", bt.Selector(bt.Sequence(outnumbered, leaves.Flee()), leaves.Idle())), vec{})
	for _, x := range []float64{2, 9, 5, 3} {
		addIntruder(world, vec{X: x})
		ai.Step(time.Second / 60)
		fmt.Println(len(near), ai.Action(guard.Entity()))
	}
	// Output:
	// 1 Idle
	// 1 Idle
	// 2 Idle
	// 3 Flee
}
