package leaves

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/nav"
)

// standstill is how near the end of a path must be to mean that the agent is there.
const standstill = arrived / 100

// WalkTo is one tick of [MoveTo], for a leaf of your own: call it in each tick, and return its result or act on it.
// It heads for goal at a share of the agent's speed (0 means all) and is running. It succeeds within stop of the goal, or as near
// as walls and a crowd allow, and fails if there is no way. A parallel leaf may call it. It panics if the agent has no Intent or position.
func WalkTo(a *ecs.Agent, goal components.Vec2, stop, pace float64) bt.Status {
	g := groundOf(a.World())
	w, intent := walker{entity: a.Entity()}, world.Find(g.world, a.Entity(), components.Intent)
	var placed bool
	if w.at, placed = g.world.PositionOf(w.entity); !placed || intent == nil {
		panic("thicket: WalkTo needs the agent to have an Intent and a position")
	}
	if mover := world.Find(g.world, w.entity, components.Mover); mover != nil {
		w.radius = mover.Radius
	}
	result := g.progress(w, goal, stop, arrived)
	if result == bt.Running {
		*intent = components.IntentData{Move: true, Destination: goal, StopDistance: stop, Pace: float32(pace)}
	}
	return result
}

// ground is what a world has to say of a walk.
type ground struct {
	nav.Terrain
	grid  *nav.Grid // if that is what the paths are
	world *world.World
}

func groundOf(w *ecs.World) ground {
	state := stateOf(w)
	terrain := state.Terrain()
	return ground{*terrain, nav.GridOf(terrain.Paths), state}
}

type walker struct {
	entity donburi.Entity
	at     components.Vec2
	radius float64
}

// progress succeeds on arrival, which is to be less than slack beyond stop, and fails if there is no way.
func (g *ground) progress(w walker, goal components.Vec2, stop, slack float64) bt.Status {
	switch reach, left := max(stop, 0)+slack, distanceSquared(w.at, goal); {
	case left < reach*reach || g.crowdedOut(w, goal, stop):
		return bt.Success
	case !finite(left):
		return bt.Failure
	}
	return g.way(w, goal, stop)
}

// crowdedOut reports whether the crowd at a goal lets an agent get no nearer.
func (g *ground) crowdedOut(w walker, goal components.Vec2, stop float64) bool {
	j := g.world.CrowdStates.Find(w.entity)
	return j != nil && j.Settled && max(stop, 0) >= j.Stop && distanceSquared(j.Goal, goal) <= arrived*arrived &&
		distanceSquared(w.at, goal) < (j.Left+standstill)*(j.Left+standstill)
}

// way is running if there is a way on, or may be once a path is planned. It succeeds if the body is as near as it fits.
func (g *ground) way(w walker, goal components.Vec2, stop float64) bt.Status {
	if g.Paths == nil {
		return bt.Running
	}
	if t := g.world.PathCaches.Find(w.entity); t != nil && g.grid != nil && t.Goal == goal && distanceSquared(t.Waypoint, w.at) > arrived*arrived &&
		t.Proof == (world.Proof{Grid: g.grid, Version: g.grid.Version(), At: w.at, Radius: w.radius}) {
		return bt.Running
	}
	end, route := g.end(w, goal, stop)
	switch {
	case route == nav.Unreachable:
		return bt.Failure
	case route == nav.Found && distanceSquared(end, w.at) < standstill*standstill:
		return bt.Success
	}
	return bt.Running
}

// end returns where a walk ends, or, with a game's own paths, a point on the way.
func (g *ground) end(w walker, goal components.Vec2, stop float64) (components.Vec2, nav.Route) {
	if g.grid == nil {
		return g.Paths.Next(w.at, goal, w.radius)
	}
	if end, ok := g.grid.Reach(w.at, goal, w.radius, stop); ok {
		return end, nav.Found
	}
	return w.at, nav.Unreachable
}

func (g *ground) sees(from, to components.Vec2) bool { return g.Walls == nil || g.Walls.Sees(from, to) }

// locomotion is what every leaf that goes somewhere needs.
type locomotion struct {
	ground
	batch     *ecs.Batch
	intents   column[components.IntentData]
	paces     bt.Values[float64]
	positions positionColumn
	movers    column[components.MoverData] // only if there are Walls or Paths
}

func locomotionOf(b *ecs.Batch, pace *bt.Param[float64]) locomotion {
	l := locomotion{ground: groundOf(b.World()), batch: b, positions: positionsOf(b), intents: need(b, components.Intent), paces: pace.Of(b)}
	if l.Paths != nil || l.Walls != nil {
		l.movers = optional(b, components.Mover)
	}
	return l
}

func (l *locomotion) walker(row bt.Row) walker {
	w := walker{entity: l.batch.Entity(row), at: l.positions.At(row)}
	if !wide(l.movers).Absent() && l.movers.At(row) != nil {
		w.radius = l.movers.At(row).Radius
	}
	return w
}

// withWay returns those of rows that have a way on towards their goals.
// It is a pass of its own, so that in a world without paths the leaves' loops make no calls.
func (l *locomotion) withWay(rows []bt.Row, goal func(bt.Row) components.Vec2) []bt.Row {
	if l.Paths == nil {
		return rows
	}
	return slices.DeleteFunc(rows, func(row bt.Row) bool { return l.way(l.walker(row), goal(row), 0) != bt.Running })
}

func (l *locomotion) head(row bt.Row, goal components.Vec2, stop float64) {
	// Field by field: a literal is built on the stack and copied, which stalls on its small fields.
	intent := l.intents.At(row)
	intent.Destination, intent.StopDistance, intent.Pace, intent.Move, intent.Face = goal, stop, float32(l.paces.At(row)), true, false
}

// goTo succeeds on arrival, fails if there is no way, and otherwise heads for goal.
func (l *locomotion) goTo(row bt.Row, goal components.Vec2, stop float64) bt.Status {
	result := l.progress(l.walker(row), goal, stop, arrived)
	if result == bt.Running {
		l.head(row, goal, stop)
	}
	return result
}
