package scenes

import "github.com/thicket/thicket/components"

// Input is what the player does in one frame. The zero value is nothing.
type Input struct {
	// Move is the direction to walk in during this frame, of length 1 or more. It cancels a walk to a Point.
	Move components.Vec2
	// GoTo starts a walk to Point, which goes on in later frames.
	GoTo  bool
	Point components.Vec2
}

// steer writes the player's Intent, as a tree does for an agent.
func (s *Scene) steer(input Input) {
	player := s.Systems.Entry(s.Player)
	if player == nil {
		return
	}
	intent := components.Intent.Get(player)
	wasHeld := s.held
	s.held = input.Move != components.Vec2{}
	switch {
	case s.held:
		*intent = components.IntentData{Move: true, Destination: components.Position.Get(player).Add(input.Move)}
	case input.GoTo:
		*intent = components.IntentData{Move: true, Destination: input.Point}
	case wasHeld:
		*intent = components.IntentData{}
	}
}
