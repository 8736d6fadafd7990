package nav

import (
	"strconv"

	dmath "github.com/yohamta/donburi/features/math"
)

// Vec2 is donburi's vector.
type Vec2 = dmath.Vec2

// Walls is what stops sight and movement.
// Its methods are called from many goroutines at once.
type Walls interface {
	// Sees reports whether no wall lies between two points.
	Sees(from, to Vec2) bool
	// Slide returns where a round body ends when it tries to move between two points.
	Slide(from, to Vec2, radius float64) Vec2
}

// Paths leads bodies around walls.
type Paths interface {
	// Next returns a point that a round body can head straight for on its way
	// to goal. It is called from many goroutines at once, and its answers
	// between two calls of Plan must not depend on their order.
	Next(from, goal Vec2, radius float64) (waypoint Vec2, status Route)
	// Plan does a bounded share of the work that calls of Next asked for.
	// It is called once a frame, never at the same time as Next.
	Plan()
}

// Route says whether a way to a goal is known. The zero Route is invalid.
type Route uint8

const (
	// Found means that the waypoint leads towards the goal.
	Found Route = iota + 1
	// Pending means that the way is not known yet: ask again after Plan.
	Pending
	// Unreachable means that there is no way while the walls stay as they are.
	Unreachable
)

// String returns the route's name in lower case.
func (r Route) String() string {
	switch r {
	case Found:
		return "found"
	case Pending:
		return "pending"
	case Unreachable:
		return "unreachable"
	}
	return "Route(" + strconv.Itoa(int(r)) + ")"
}
