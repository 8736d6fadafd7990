// Command first is the README's program: a guard notices an intruder, walks up to it and attacks.
package main

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/systems"
)

var tree = bt.MustCompile("guard", bt.Selector(
	bt.Sequence(leaves.TargetWithin(2), leaves.Attack()),
	bt.Sequence(leaves.HasTarget(), leaves.Chase()),
	leaves.ReturnHome(),
	leaves.Idle(),
))

func main() {
	world := donburi.NewWorld()
	ai := systems.New(world, systems.Options{})
	defer ai.Close()

	guard := world.Entry(world.Create(components.Agent()...))
	components.Brain.SetValue(guard, components.NewBrain(tree))
	components.Sensor.SetValue(guard, components.SensorData{Range: 10})

	intruder := world.Entry(world.Create(components.Position, components.Sensed))
	components.Position.SetValue(intruder, components.Vec2{X: 4.5})

	for range 4 {
		ai.Step(time.Second) // in a game: ecs.AddSystem(ai.Update)
		fmt.Println(ai.Action(guard.Entity()), components.Position.Get(guard).X)
	}
}
