package steer

import (
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/nav"
)

// An agent keeps a grid's waypoint until it has gone keptShare of the way there or keptCells, has been pushed strayCells
// off the line, or has taken keptSteps, which is less than a grid keeps a route that nobody asks for.
const (
	keptShare, keptCells, strayCells = 0.35, 6, 0.3
	keptSteps                        = 62
)

// waypoint returns the point to head for. stride is how far the agent goes in this step.
func (b *body) waypoint(stride float64) (_ components.Vec2, found bool) {
	g, goal, t := b.ground, b.intent.Destination, b.path
	if t != nil && b.keepsWaypoint(stride) {
		if t.Age++; t.Proof.At != b.position {
			t.Proof.Grid = nil
		}
		if t.Waypoint == t.Goal {
			return goal, true
		}
		return t.Waypoint, true
	}
	waypoint, route := g.Paths.Next(b.position, goal, b.mover.Radius)
	var proof world.Proof
	if route == nav.Unreachable {
		if end, ok := g.End(b.position, goal, b.mover.Radius, b.intent.StopDistance); ok {
			waypoint, route = g.Paths.Next(b.position, end, b.mover.Radius)
		}
	} else if g.Bare {
		proof = world.Proof{Grid: g.Grid, Version: g.Grid.Version(), Radius: b.mover.Radius}
	}
	if t != nil {
		if *t = (world.PathCache{Goal: goal, From: b.position, Waypoint: waypoint, Proof: proof}); route == nav.Found {
			t.Age = 1
		}
	}
	return waypoint, route == nav.Found
}

func (b *body) keepsWaypoint(stride float64) bool {
	t, cell := b.path, b.ground.Grid.CellSize()
	if t.Age == 0 || t.Age >= keptSteps || !(geom.DistanceSquared(b.position, t.Waypoint) > stride*stride) {
		return false
	}
	line, gone := geom.Sub(t.Waypoint, t.From), geom.Sub(b.position, t.From)
	length, far, aside := geom.Dot(line, line), geom.Dot(gone, gone), geom.Cross(line, gone)
	stray, kept := float64(strayCells*cell), float64(keptCells*cell)
	if far > kept*kept || far > keptShare*keptShare*length && far > stray*stray || aside*aside > stray*stray*length {
		return false
	}
	// One who chases keeps its way while the goal stays about where it was.
	drift := geom.DistanceSquared(t.Goal, b.intent.Destination)
	return drift == 0 || drift < cell*cell && 16*drift < geom.DistanceSquared(b.position, t.Goal)
}
