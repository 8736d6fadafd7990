package scenes

import (
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/internal/stealth"
)

// Input is what the player does in one frame. The zero value is nothing.
type Input struct {
	// Move is the direction to walk in during this frame, of length 1 or more. It cancels a walk to a Point.
	Move components.Vec2
	// GoTo starts a walk to Point, which goes on in later frames.
	GoTo  bool
	Point components.Vec2

	// Jump is held, in scene platforms.
	Jump bool

	// The rest count only in the stealth scene, except that Throw strikes in scene boss, and waits a turn in the dungeon.

	// Run goes faster, and is heard.
	Run bool
	// Use opens or shuts the door in reach.
	Use bool
	// Throw throws a stone towards Aim.
	Throw bool
	Aim   components.Vec2
}

// steer writes the player's Intent, as a tree does for an agent.
func (s *Scene) steer(input Input) {
	player := s.Systems.Entry(s.Player)
	if s.input = input; player == nil || !player.HasComponent(components.Intent) {
		return
	}
	if game := s.Stealth; game != nil {
		if game.Outcome != stealth.Playing {
			return
		}
		act(game, input)
	}
	if input.Throw && player.HasComponent(Health) {
		s.strike(components.Position.GetValue(player))
	}
	intent := components.Intent.Get(player)
	wasHeld := s.Held
	s.Held = input.Move != components.Vec2{}
	switch {
	case s.Held:
		*intent = components.IntentData{Move: true, Destination: s.stride(components.Position.GetValue(player), input.Move)}
	case input.GoTo:
		*intent = components.IntentData{Move: true, Destination: input.Point}
	case wasHeld:
		*intent = components.IntentData{}
	}
}

// stride is where a held key leads. Among walls it is one step, so that the player slides along them and takes no path round.
func (s *Scene) stride(from, direction components.Vec2) components.Vec2 {
	if s.Stealth == nil {
		return from.Add(direction)
	}
	const steps = 8 // to a unit; a step is more than a frame's run
	return s.Stealth.Grid.Slide(from, from.Add(direction.DivScalar(steps)), stealth.Radius)
}
