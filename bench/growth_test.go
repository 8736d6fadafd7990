package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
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
