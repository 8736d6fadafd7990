package components

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
)

// Vec2 is donburi's vector.
type Vec2 = math.Vec2

var (
	// Position is where an entity is, in the game's own units.
	Position = donburi.NewComponentType[Vec2]().SetName("Position")
	// Velocity is how an entity last moved, in units a second. Movement writes it. Systems.Steering writes how it is to move.
	Velocity = donburi.NewComponentType[Vec2]().SetName("Velocity")
	// Facing is the unit vector along which an entity looks; at first, +X. Movement turns it.
	Facing = donburi.NewComponentType[Vec2](Vec2{X: 1}).SetName("Facing")
	// Mover lets the movement system move an entity. Its speed is 1 at first.
	Mover = donburi.NewComponentType[MoverData](MoverData{Speed: 1}).SetName("Mover")
	// Steering gives a Mover weight, and makes it keep its distance.
	Steering = donburi.NewComponentType[SteeringData]().SetName("Steering")
	// Avoidance makes a Mover go round the others that have it, without touching. Its body is Mover.Radius.
	Avoidance = donburi.NewComponentType[AvoidanceData]().SetName("Avoidance")
	// Intent is what an agent's tree wants its body to do.
	Intent = donburi.NewComponentType[IntentData]().SetName("Intent")
	// Home is where an agent returns to.
	Home = donburi.NewComponentType[HomeData]().SetName("Home")
)

// MoverData says how an entity moves.
type MoverData struct {
	// Speed is the top speed, in units a second. At an infinite speed, an entity goes as far as its way is known in one step.
	Speed float64
	// Radius is how far the entity's centre stays from walls, and the size of its body for Avoidance.
	Radius float64
}

// SteeringData limits how an entity moves. A field left at 0 sets no limit.
type SteeringData struct {
	// Acceleration is in units a second, a second. The entity also brakes at this rate, to arrive. It needs Velocity.
	Acceleration float64
	// TurnRate is in degrees a second. The entity slows while it faces away from where it is going. It needs Facing.
	TurnRate float64
	// Separation is the distance within which it is pushed away from other entities that have one.
	Separation float64
}

// AvoidanceData tunes avoidance. The zero value works.
type AvoidanceData struct {
	// Horizon is how many seconds ahead the entity looks. 0 suits it to the entity's size and speed.
	Horizon float64
	// Firm keeps it from stepping aside, while it stands, for one who cannot get past.
	Firm bool
}

// IntentData is reset to zero, which means standing still, whenever the agent's tree is ticked,
// and the last leaf to write it wins. It is a place and not a direction, so it stays right between ticks.
type IntentData struct {
	Destination Vec2
	// StopDistance is how far short of Destination to stop.
	StopDistance float64
	// Pace is the share of its speed that the agent wants to use. 0 means all.
	Pace float32
	// Move says that the agent wants to go to Destination, and Face that it only wants to turn towards it.
	Move, Face bool
}

// HomeData is a place. Left at its zero value, it becomes the place where the agent stands in its first frame.
type HomeData struct {
	Position Vec2
	// Set tells a home at the origin from one that is not set. Any other Position counts as set without it.
	Set bool
}
