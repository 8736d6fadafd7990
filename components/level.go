package components

import (
	"time"

	"github.com/yohamta/donburi"
)

var (
	// Keys is the bits that an agent has, for the links of a level that need some.
	Keys = donburi.NewComponentType[uint32]().SetName("Keys")
	// Occupant has its cell to itself: no agent that moves by steps enters it. Give it to the player too.
	Occupant = donburi.NewTag("Occupant")
	// Platformer makes an agent run and jump, in a level that is seen from the side. Steering then writes its Pad, and never moves it.
	Platformer = donburi.NewComponentType[PlatformerData]().SetName("Platformer")
	// Pad is the inputs that a Platformer wants in this frame. Give them to the physics that the player's go to.
	Pad = donburi.NewComponentType[PadData]().SetName("Pad")
)

// PlatformerData describes a box that the game's own physics moves. Its position is its middle, and Y grows downwards.
// Speeds are in units a second. It is taken to reach its full speed at once, on the ground and in the air.
type PlatformerData struct {
	Width, Height float64
	// Gravity is in units a second, a second. MaxFall 0 sets no limit, and ClimbSpeed 0 keeps it off ladders.
	RunSpeed, JumpSpeed, Gravity, MaxFall, ClimbSpeed float64
	// JumpCut is the share of its upward speed that it loses when the button is let go. 0 means that all jumps are equally high.
	JumpCut float64
	// Drops says that it can drop through a one-way platform.
	Drops bool
	// TimeStep is that of the game's physics. 0 means a sixtieth of a second.
	TimeStep time.Duration
}

// PadData is what a player's pad would give.
type PadData struct {
	// Run is from -1 for left to 1 for right, and Climb from -1 for up a ladder to 1 for down.
	Run, Climb float64
	// Jump is held for as long as the jump should last. Drop asks to fall through the platform underfoot.
	Jump, Drop bool
}
