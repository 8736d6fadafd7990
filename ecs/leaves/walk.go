package leaves

import (
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/frame/think"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/nav"
)

// WalkTo is one tick of [MoveTo], for a leaf of your own: call it in each tick, and return its result or act on it.
// It heads for goal at a share of the agent's speed (0 means all) and is running. It succeeds within stop of the goal, or as near
// as walls and a crowd allow, and fails if there is no way. A parallel leaf may call it. It panics if the agent has no Intent or position.
func WalkTo(a *ecs.Agent, goal components.Vec2, stop, pace float64) bt.Status {
	g, agent := groundOf(a.World()), (*think.Agent)(a)
	intent, mover, at, placed := agent.Body()
	if !placed || intent == nil {
		panic("thicket: WalkTo needs the agent to have an Intent and a position")
	}
	w := walker{entity: a.Entity(), at: at}
	if mover != nil {
		w.radius = mover.Radius
	}
	result := g.progress(w, goal, stop, g.Arrived)
	switch result {
	case bt.Running:
		head(intent, goal, stop, pace)
	case bt.Failure:
		g.explain(agent, w, goal, stop)
	}
	return result
}

func head(intent *components.IntentData, goal components.Vec2, stop, pace float64) {
	// Field by field: a literal is built on the stack and copied, which stalls on its small fields.
	intent.Destination, intent.StopDistance, intent.Pace, intent.Move, intent.Face = goal, stop, float32(pace), true, false
}

// ground is what a world has to say of a walk.
type ground struct {
	*nav.Ground
	world *world.World
	plain bool // all agents walk
}

func groundOf(w *ecs.World) ground {
	state := stateOf(w)
	return ground{&state.Ground, state, state.Ground.Grid == nil || !state.BySteps() && !state.Ground.Grid.FromTheSide()}
}

// standstill is how near the end of a path must be to mean that the agent is there.
func (g *ground) standstill() float64 { return g.Arrived / 100 }

type walker struct {
	entity donburi.Entity
	at     components.Vec2
	radius float64
}

// tolerance widens a distance for a body in whole pixels, to the farthest that a point can be from one.
func (g *ground) tolerance(w walker, distance float64) float64 {
	const halfPixel = 0.7072
	if distance < halfPixel && g.world.OnWholePixel(w.at, w.radius) {
		return halfPixel
	}
	return distance
}

// progress succeeds on arrival, which is to be less than slack beyond stop, and fails if there is no way.
func (g *ground) progress(w walker, goal components.Vec2, stop, slack float64) bt.Status {
	if !g.plain {
		if result, ok := g.special(w, goal, stop); ok {
			return result
		}
	}
	switch reach, left := max(stop, 0)+g.tolerance(w, slack), distanceSquared(w.at, goal); {
	case left < reach*reach && g.Beside(w.at, goal, w.radius, stop) || g.crowdedOut(w, goal, stop):
		return bt.Success
	case !finite(left):
		return bt.Failure
	}
	return g.way(w, goal, stop)
}

// crowdedOut reports whether the crowd at a goal lets an agent get no nearer.
func (g *ground) crowdedOut(w walker, goal components.Vec2, stop float64) bool {
	j := g.world.CrowdStates.Find(w.entity)
	if j == nil || !j.Settled {
		return false
	}
	left := j.Left + g.standstill()
	return max(stop, 0) >= j.Stop && distanceSquared(j.Goal, goal) <= g.Arrived*g.Arrived && distanceSquared(w.at, goal) < left*left
}

// way is running if there is a way on, or may be once a path is planned. It succeeds if the body is as near as it fits.
func (g *ground) way(w walker, goal components.Vec2, stop float64) bt.Status {
	if g.Paths == nil {
		return bt.Running
	}
	if !g.plain {
		if result, ok := g.special(w, goal, stop); ok {
			return result
		}
	}
	if g.Grid != nil && g.world.Passages.InUse() && g.onLinks(w, goal) {
		return bt.Running
	}
	if t := g.world.PathCaches.Find(w.entity); t != nil && g.Bare && t.Goal == goal && distanceSquared(t.Waypoint, w.at) > g.Arrived*g.Arrived &&
		t.Proof == (world.Proof{Grid: g.Grid, Version: g.Grid.Version(), At: w.at, Radius: w.radius}) {
		return bt.Running
	}
	end, ok := g.End(w.at, goal, w.radius, stop)
	if !ok && !g.linksLead(w, goal, stop) {
		return bt.Failure
	}
	if !ok {
		return bt.Running
	}
	if g.Grid == nil { // a game's own paths say that they go no farther by leading nowhere
		if next, route := g.Paths.Next(w.at, end, w.radius); route == nav.Found {
			end = next
		}
	}
	if near := g.tolerance(w, g.standstill()); distanceSquared(end, w.at) < near*near {
		return bt.Success
	}
	return bt.Running
}

// explain gives the reason why a walk fails, if a tool wants it.
func (g *ground) explain(agent *think.Agent, w walker, goal components.Vec2, stop float64) {
	switch {
	case !agent.Explained():
	case g.Paths == nil || !finite(distanceSquared(w.at, goal)):
		agent.Explain("its position or its goal is not a finite point")
	case g.Grid.HasLinks() && g.Grid.LinksLeadTo(w.at, goal, w.radius, stop, math.MaxUint32):
		agent.Explain("it lacks the keys for a link on the way")
	default:
		agent.Explain(g.WhyNot(w.at, goal, w.radius, stop))
	}
}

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
	return slices.DeleteFunc(rows, func(row bt.Row) bool {
		result := l.way(l.walker(row), goal(row), 0)
		if result == bt.Failure {
			l.explainFailure(row, goal(row), 0)
		}
		return result != bt.Running
	})
}

func (l *locomotion) head(row bt.Row, goal components.Vec2, stop float64) {
	head(l.intents.At(row), goal, stop, l.paces.At(row))
}

func (l *locomotion) explainFailure(row bt.Row, goal components.Vec2, stop float64) {
	l.explain(engine(l.batch).Agent(row), l.walker(row), goal, stop)
}

// explain gives the reason why an agent fails.
func explain(b *ecs.Batch, row bt.Row, reason string) {
	if agent := engine(b).Agent(row); agent.Explained() {
		agent.Explain(reason)
	}
}

// goTo succeeds on arrival, fails if there is no way, and otherwise heads for goal.
func (l *locomotion) goTo(row bt.Row, goal components.Vec2, stop float64) bt.Status {
	result := l.progress(l.walker(row), goal, stop, l.Arrived)
	switch result {
	case bt.Running:
		l.head(row, goal, stop)
	case bt.Failure:
		l.explainFailure(row, goal, stop)
	}
	return result
}
