package ecs

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
)

// Fields lets expressions read a component's exported fields, as Health.HP or target.Health.HP. List it in the catalog:
//
//	leaves.Catalog(ecs.Fields("Health", Health))
//
// Numbers, bools, strings, durations, entities and points can be read, also in nested structs and through pointers. A nil pointer
// counts as an absent entity does. A tree that reads through a pointer, or anything but the position of another entity, runs on one goroutine.
func Fields[T any](name string, c *donburi.ComponentType[T]) bt.Component {
	return eval.NewComponent(name, c.Typ(), world.Need{IComponentType: c})
}

// stockFields is all of package components, which every catalog lists.
var stockFields = []bt.Definition{
	Fields("Position", components.Position), Fields("Velocity", components.Velocity), Fields("Facing", components.Facing),
	Fields("Mover", components.Mover), Fields("Home", components.Home), Fields("Name", components.Name),
	Fields("Sensor", components.Sensor), Fields("Sensed", components.Sensed), Fields("Target", components.Target),
	Fields("Memory", components.Memory), Fields("Vision", components.Vision), Fields("Hearing", components.Hearing),
	Fields("Steering", components.Steering), Fields("Avoidance", components.Avoidance), Fields("Intent", components.Intent),
	Fields("Weapon", components.Weapon), Fields("Brain", components.Brain), Fields("Keys", components.Keys),
	Fields("Platformer", components.Platformer), Fields("Pad", components.Pad),
}
