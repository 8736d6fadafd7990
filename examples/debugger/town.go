package main

import (
	"fmt"
	"math"
	"os"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/systems"
)

// populate posts guards on a grid, with a thief for every eight.
func populate(ai *systems.Systems, dir string, guards int) error {
	guard, err := leaves.Catalog().Load(os.DirFS(dir), "guard.json")
	if err != nil {
		return fmt.Errorf("in %s: %w", dir, err)
	}
	thief, err := leaves.Catalog().Load(os.DirFS(dir), "thief.json")
	if err != nil {
		return fmt.Errorf("in %s: %w", dir, err)
	}
	columns := int(math.Sqrt(float64(guards))) + 1
	for i := range guards {
		post := components.Vec2{X: float64(i % columns * 8), Y: float64(i / columns * 8)}
		entry := spawn(ai, guard, fmt.Sprint("guard-", i+1), post, 3)
		components.Sensor.Get(entry).Range = 50
		if i%8 == 0 {
			spawn(ai, thief, fmt.Sprint("thief-", i/8+1), post.Add(components.Vec2{X: 4, Y: 4}), 4, components.Sensed)
		}
	}
	return nil
}

func spawn(ai *systems.Systems, tree *bt.Tree, name string, at components.Vec2, speed float64, more ...donburi.IComponentType) *donburi.Entry {
	entry := ai.Entry(ai.Donburi().Create(components.Agent(append(more, components.Name)...)...))
	components.Brain.SetValue(entry, components.NewBrain(tree))
	components.Name.SetValue(entry, name)
	components.Position.SetValue(entry, at)
	components.Mover.Get(entry).Speed = speed
	return entry
}
