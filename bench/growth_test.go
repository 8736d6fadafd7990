package bench

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/systems"
)

// BenchmarkVarGet reads the last of a tree's variables, which should cost much the same however many there are.
func BenchmarkVarGet(b *testing.B) {
	for _, count := range []int{1, 4, 32, 33, bt.MaxVariables} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var last bt.Var[int]
			variables := make([]bt.Variable, count)
			for i := range variables {
				last = bt.NewVar(fmt.Sprint("v", i), i)
				variables[i] = last
			}
			ai := ecs.NewWorld(donburi.NewWorld(), ecs.Options{})
			e := ai.Donburi().Create(components.Brain)
			components.Brain.SetValue(ai.Entry(e), components.NewBrain(bt.MustCompile("t", leaves.Idle(), variables...)))
			ai.Tick(0) // which starts it
			for agent := ai.Agent(e); b.Loop(); {
				last.Get(agent)
			}
		})
	}
}

// BenchmarkSiblings is a frame of 20,000 agents in transforms, which should cost much the same however many share a parent.
func BenchmarkSiblings(b *testing.B) {
	tree := bt.MustCompile("t", leaves.MoveTo(components.Vec2{X: 1e9}, leaves.Approach{}))
	for _, siblings := range []int{10, 100, 20_000} {
		b.Run(fmt.Sprint(siblings), func(b *testing.B) {
			world := donburi.NewWorld()
			ai := systems.New(world, systems.Options{World: ecs.Options{Positions: ecs.PositionInTransform(), Workers: 1}})
			for range 20_000 / siblings {
				parent := world.Entry(world.Create(transform.Transform))
				for _, e := range world.CreateMany(siblings, transform.Transform, components.Brain, components.Intent, components.Mover) {
					components.Brain.SetValue(world.Entry(e), components.NewBrain(tree))
					transform.AppendChild(parent, world.Entry(e), false)
				}
			}
			for ai.Step(time.Second / 60); b.Loop(); {
				ai.Step(time.Second / 60)
			}
		})
	}
}

// BenchmarkGrowth is a frame of some scenes that invite quadratic work. The time per agent should not grow much with their number.
func BenchmarkGrowth(b *testing.B) {
	for _, name := range []string{"wave", "noises", "signals", "wall"} {
		for _, agents := range []int{1000, 4000} {
			b.Run(fmt.Sprintf("scene=%s/agents=%d", name, agents), func(b *testing.B) {
				ai, before := growthScene(name, agents)
				for b.Loop() {
					before()
					ai.Step(time.Millisecond)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*agents), "ns/agent")
			})
		}
	}
}

func growthScene(name string, agents int) (ai *systems.Systems, beforeFrame func()) {
	world, options, r := donburi.NewWorld(), systems.Options{World: ecs.Options{Workers: 1}}, rand.New(rand.NewPCG(1, 1))
	if name == "wall" {
		level := nav.NewGrid(62, agents/20, nav.Options{})
		for y := range agents / 20 {
			level.SetBlocked(30, y, true)
		}
		options.Terrain.Walls = level
	}
	ai, tree := systems.New(world, options), bt.MustCompile("t", leaves.Idle())
	all := world.CreateMany(agents, components.Agent(components.Steering, components.Hearing, components.Sensed)...)
	somewhere := func() components.Vec2 {
		return components.Vec2{X: 30 * r.Float64(), Y: float64(agents/20) * r.Float64()}
	}
	for i, e := range all {
		entry := world.Entry(e)
		components.Brain.SetValue(entry, components.NewBrain(tree))
		components.Position.SetValue(entry, somewhere().Add(components.Vec2{X: float64(i % 2 * 31)}))
		components.Sensed.Get(entry).Layers = 1 << (i % 2)
		if name == "wall" {
			components.Sensor.SetValue(entry, components.SensorData{Range: 30, Mask: 2 >> (i % 2)})
		}
	}
	return ai, func() {
		if name == "noises" {
			ai.MakeNoise(components.Noise{Radius: 1e4})
		}
		for i, e := range all {
			switch name {
			case "wave":
				components.Steering.Get(world.Entry(e)).Separation = 1
				components.Position.SetValue(world.Entry(e), components.Vec2{X: r.Float64() / 9, Y: r.Float64() / 9})
			case "noises":
				ai.MakeNoise(components.Noise{Position: somewhere(), Radius: 1})
			case "signals":
				for k := range 20 {
					ai.Signal(e, "abcdefghijklmnopqrstuvwxyz"[(i+k)%26:])
				}
			}
		}
	}
}
