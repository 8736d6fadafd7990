package leaves

import (
	"slices"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/nav"
)

// standstill is how near a waypoint must be to mean that the path ends here.
const standstill = arrived / 100

// legs is what every leaf that goes somewhere needs.
type legs struct {
	intents ecs.Column[components.IntentData]
	paces   bt.Values[float64]
	nav.Terrain
	positions ecs.Positions
	movers    ecs.Column[components.MoverData] // only if there are Walls or Paths
}

func legsOf(b *ecs.Batch, pace *bt.Param[float64]) legs {
	l := legs{positions: b.Positions(), intents: ecs.Need(b, components.Intent), paces: pace.Of(b)}
	if terrain := ecs.Resource[nav.Terrain](b.World()); terrain != nil {
		l.Terrain = *terrain
	}
	if l.Paths != nil || l.Walls != nil {
		l.movers = ecs.Optional(b, components.Mover)
	}
	return l
}

// withWay returns those of rows that have a way on towards their goals, or may have once a path is planned.
// It is a pass of its own, so that in a world without paths the leaves' loops make no calls.
func (l *legs) withWay(rows []bt.Row, goal func(bt.Row) components.Vec2) []bt.Row {
	if l.Paths == nil {
		return rows
	}
	return slices.DeleteFunc(rows, func(row bt.Row) bool {
		route, atEnd := l.route(row, goal(row))
		return route == nav.Unreachable || atEnd
	})
}

// route also reports whether the agent is as near to a goal by a wall as its body lets it get.
func (l *legs) route(row bt.Row, goal components.Vec2) (route nav.Route, atEnd bool) {
	if l.Paths == nil {
		return nav.Found, false
	}
	waypoint, route := l.Paths.Next(l.positions.At(row), goal, l.radius(row))
	return route, route == nav.Found && distanceSquared(waypoint, l.positions.At(row)) < standstill*standstill
}

func (l *legs) radius(row bt.Row) float64 {
	if mover := l.movers.At(row); mover != nil {
		return mover.Radius
	}
	return 0
}

func (l *legs) sees(from, to components.Vec2) bool { return l.Walls == nil || l.Walls.Sees(from, to) }

func (l *legs) head(row bt.Row, goal components.Vec2, stop float64) {
	// Field by field: a literal is built on the stack and copied, which stalls on its small fields.
	intent := l.intents.At(row)
	intent.Destination, intent.StopDistance, intent.Pace, intent.Move, intent.Face = goal, stop, float32(l.paces.At(row)), true, false
}

// goTo succeeds on arrival, fails if there is no way, and otherwise heads for goal.
func (l *legs) goTo(row bt.Row, goal components.Vec2, stop float64) bt.Status {
	switch reach, left := max(stop, 0)+arrived, distanceSquared(l.positions.At(row), goal); {
	case left < reach*reach:
		return bt.Success
	case !finite(left):
		return bt.Failure
	}
	switch route, atEnd := l.route(row, goal); {
	case atEnd:
		return bt.Success
	case route == nav.Unreachable:
		return bt.Failure
	}
	l.head(row, goal, stop)
	return bt.Running
}
