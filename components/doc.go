// Package components is the plain data that Thicket's systems read and write.
// Most games need [Agent], [Brain] with [NewBrain], [Position], [Mover], [Sensor] and [Sensed].
//
// Each component is an ordinary donburi one, and each system skips entities that lack what it needs:
//
//	perception   Position, Sensor, Sensed -> Target
//	behaviour    Brain, and whatever its leaves need -> Intent
//	movement     Intent, Mover -> Position, Velocity, Facing
//
// Vision, Hearing, Memory, Steering and Avoidance are extras that cost nothing where they are absent.
// Thicket never adds or removes a component itself.
package components

import "github.com/yohamta/donburi"

// Agent returns the components of an entity that senses, decides and moves, followed by extra ones:
//
//	world.Create(components.Agent(Health)...)
//
// The set includes [Position]. A game that keeps positions in a component of its own adds that as an extra
// and names it in ecs.Options.Positions; Position then goes unused.
func Agent(extra ...donburi.IComponentType) []donburi.IComponentType {
	return append([]donburi.IComponentType{Brain, Position, Velocity, Facing, Mover, Sensor, Target, Intent, Home, Weapon}, extra...)
}
