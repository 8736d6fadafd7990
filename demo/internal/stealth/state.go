package stealth

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
)

// State is all that changes in a game outside components and trees. It is plain data, and its times are frames.
type State struct {
	Frame   int
	Outcome Outcome
	// Ended is the frame of the outcome.
	Ended int
	// Seen says that an enemy has been alert.
	Seen bool
	// Open and Taken go with [Doors] and [Gems].
	Open  [4]bool
	Taken [3]bool

	Stones [3]Stone
	// Rings is the latest sounds, for drawing. RingCount counts all that there have been.
	Rings     [24]Ring
	RingCount int
}

// Outcome is how a game ended.
type Outcome uint8

// The outcomes.
const (
	Playing Outcome = iota
	Escaped
	Caught
)

// String returns the outcome's name in lower case.
func (o Outcome) String() string { return [...]string{"playing", "escaped", "caught"}[o] }

// Stone is one of the player's stones. The zero value is in the pocket.
type Stone struct {
	Thrown bool
	At     components.Vec2
	// Step is how far it flies in a frame. Left of the Flight's frames are still to come.
	Step         components.Vec2
	Flight, Left int
}

// Ring is a sound.
type Ring struct {
	At     components.Vec2
	Radius float64
	Frame  int
	// Call tells an enemy's shout from a noise of the player's making.
	Call bool
}

// Kind is what a [Body] is.
type Kind uint8

// The kinds.
const (
	Thief Kind = iota
	Sentry
	Patroller
	Dog
)

// Body is the component of the player and the enemies.
var Body = donburi.NewComponentType[BodyData]().SetName("Body")

// BodyData is a character's kind and health.
type BodyData struct {
	Kind              Kind
	Health, MaxHealth float64
	// HitAt is the frame in which it was last hit, or 0.
	HitAt int
}

// Mood is the variable in which every enemy's tree says how alarmed it is.
var Mood = bt.NewVar("mood", Calm)

// The values of [Mood].
const (
	Calm    = "calm"
	Curious = "curious"
	Alert   = "alert"
	Afraid  = "afraid"
)

// GemsTaken counts the gems that the player has.
func (s *State) GemsTaken() (n int) {
	for _, taken := range s.Taken {
		if taken {
			n++
		}
	}
	return n
}

// StonesLeft counts the stones in the player's pocket.
func (s *State) StonesLeft() (n int) {
	for _, stone := range s.Stones {
		if !stone.Thrown {
			n++
		}
	}
	return n
}

func (s *State) ring(at vec, radius float64, call bool) {
	s.Rings[s.RingCount%len(s.Rings)] = Ring{At: at, Radius: radius, Frame: s.Frame, Call: call}
	s.RingCount++
}
