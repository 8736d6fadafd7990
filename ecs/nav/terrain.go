package nav

import engine "github.com/thicket/thicket/internal/world/nav"

// Vec2 is donburi's vector.
type Vec2 = engine.Vec2

// Terrain is a world's Walls and Paths, in two fields of those names. Either may be nil, and a [Grid] can be both.
// systems.New makes it a resource of the world. To change level, replace that or set its fields, between frames.
// A save of the world includes whichever of the two marshal themselves, as a Grid does.
type Terrain = engine.Terrain

// Walls is what stops sight and movement.
// In a world that has set its Workers, its methods are called from many goroutines at once.
type Walls interface {
	// Sees reports whether no wall lies between two points.
	Sees(from, to Vec2) bool
	// Slide returns where a round body ends when it tries to move between two points.
	Slide(from, to Vec2, radius float64) Vec2
}

// Paths leads bodies around walls.
type Paths interface {
	// Next returns a point that a round body can head straight for on its way
	// to goal. It may be called from many goroutines at once, and its answers
	// between two calls of Plan must not depend on their order.
	Next(from, goal Vec2, radius float64) (waypoint Vec2, status Route)
	// Plan does a bounded share of the work that calls of Next asked for.
	// It is called once a frame, never at the same time as Next.
	Plan()
}

// Route says whether a way to a goal is known. The zero Route is invalid.
type Route = engine.Route

const (
	// Found means that the waypoint leads towards the goal.
	Found = engine.Found
	// Pending means that the way is not known yet: ask again after Plan.
	Pending = engine.Pending
	// Unreachable means that there is no way while the walls stay as they are.
	Unreachable = engine.Unreachable
)
