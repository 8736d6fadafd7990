// Command tutorial is the game of docs/tutorial.md: a guard patrols, hears a stone, finds a thief and fights.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/systems"
)

var health = donburi.NewComponentType[float64](3.0)

func main() {
	world := donburi.NewWorld()
	game := ecs.NewECS(world)

	level, err := nav.ParseGrid([]string{
		"............",
		".....#......",
		".....#......",
		".....#......",
	}, nav.Options{})
	if err != nil {
		log.Fatal(err)
	}

	ai := systems.New(world, systems.Options{Terrain: nav.Terrain{Walls: level, Paths: level}})
	defer ai.Close()
	game.AddSystem(ai.Update)

	beat := []components.Vec2{level.Center(1, 1), level.Center(1, 3)}
	tree := bt.MustCompile("guard", bt.Selector(
		bt.Sequence(leaves.TargetWithin(1), leaves.Attack()),
		leaves.Chase(),
		leaves.Investigate(),
		leaves.Patrol().With(leaves.PatrolParams{Points: bt.Lit(beat), Pause: bt.Lit(time.Second)}),
	))

	guard := world.Entry(world.Create(components.Agent(components.Vision, components.Hearing, components.Memory, components.Steering)...))
	components.Brain.SetValue(guard, components.NewBrain(tree))
	components.Position.SetValue(guard, beat[0])
	components.Mover.SetValue(guard, components.MoverData{Speed: 3, Radius: 0.3})
	components.Steering.SetValue(guard, components.SteeringData{Acceleration: 12, TurnRate: 360})
	components.Sensor.SetValue(guard, components.SensorData{Range: 6})
	components.Vision.SetValue(guard, components.VisionData{FieldOfView: 120, LoseRange: 9})

	thief := world.Entry(world.Create(components.Position, components.Sensed, health))
	components.Position.SetValue(thief, level.Center(10, 3))

	leaves.Hits.Handle(ai.World, func(_ donburi.Entity, hit leaves.Hit) {
		if victim := ai.Entry(hit.Target); victim != nil {
			left := health.Get(victim)
			*left -= hit.Damage
			fmt.Println("hit, leaving", *left)
			if *left <= 0 {
				victim.Remove()
			}
		}
	})

	doing := ""
	for frame := range 900 {
		if frame == 180 {
			ai.MakeNoise(components.Noise{Position: level.Center(8, 2), Radius: 10})
		}
		game.Update()
		if now := ai.Action(guard.Entity()); now != doing && now != "" {
			doing = now
			fmt.Println(doing)
		}
	}
}
