package nav

import (
	"strconv"

	dmath "github.com/yohamta/donburi/features/math"
)

// Vec2 is donburi's vector.
type Vec2 = dmath.Vec2

type Route uint8

const (
	Found Route = iota + 1
	Pending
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

// Walls and Paths are those of ecs/nav.
type (
	Walls = interface {
		Sees(from, to Vec2) bool
		Slide(from, to Vec2, radius float64) Vec2
	}
	Paths = interface {
		Next(from, goal Vec2, radius float64) (waypoint Vec2, status Route)
		Plan()
	}
)
