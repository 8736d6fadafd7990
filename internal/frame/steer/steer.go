// Package steer is the third stage of a frame: it turns an Intent into a velocity, with paths, acceleration and avoidance.
package steer

import (
	"math"
	"sync"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/frame/steer/orca"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/nav"
	"github.com/thicket/thicket/internal/world/neighbours"
)

// mostLegs bounds the corners that an agent turns in one step.
const mostLegs = 1024

// System is the steering of one world.
type System struct {
	world         *world.World
	ground        *nav.Ground
	seconds       float64
	guided        bool  // the game moves the bodies
	linked        bool  // the grid has links, or has had
	spaced, solid crowd // those with a Separation, and with Avoidance
}

// New returns the steering of a world.
func New(w *world.World) *System {
	return &System{
		world: w, ground: &w.Ground,
		spaced: crowd{world: w, of: components.Steering}, solid: crowd{world: w, of: components.Avoidance},
	}
}

// Prepare notes where the crowd is before anybody moves, and reports whether agents will have much to do.
func (m *System) Prepare(seconds float64, moves bool) (busy bool) {
	w := m.world
	m.seconds, m.guided = seconds, !moves
	m.spaced.gather()
	m.solid.gather()
	if m.ground.Grid != nil {
		w.PathCaches.Cover(w.Entities)
	}
	if m.linked = m.ground.Grid != nil && (m.ground.Grid.HasLinks() || w.Passages.InUse()); m.linked {
		w.Passages.Cover(w.Entities)
	}
	if m.ground.Grid != nil && m.ground.Grid.FromTheSide() {
		w.Pilots.Cover(w.Entities)
	}
	if m.guided {
		w.Guides.Cover(w.Entities)
	}
	return m.ground.Paths != nil || len(m.spaced.items)+len(m.solid.items) > 0
}

// Span steers some agents, and moves them unless the game does. It returns false, having done nothing, if they can just go straight.
func (m *System) Span(v *world.View) bool {
	if m.ground.Grid != nil && m.ground.Grid.FromTheSide() && !world.Column(v, components.Platformer).Absent() {
		m.pilot(v)
		return true
	}
	steerings, avoidances := world.Column(v, components.Steering), world.Column(v, components.Avoidance)
	if steerings.Absent() && avoidances.Absent() && m.ground.Walls == nil && m.ground.Paths == nil && !m.guided {
		return false
	}
	movers, velocities, facings := world.Column(v, components.Mover), world.Column(v, components.Velocity), world.Column(v, components.Facing)
	b, w := spareBodies.Get().(*body), m.world
	b.System, b.steering = m, components.SteeringData{}
	defer b.release()
	positions, intents := v.Positions(), world.Column(v, components.Intent)
	for _, row := range v.Rows {
		entity, position, intent, mover, velocity := v.Entities[row], positions.At(row), intents.At(row), movers.At(row), velocities.Find(row)
		if b.path = nil; m.ground.Grid != nil && intent.Move {
			b.path = w.PathCaches.Of(entity)
		}
		if !avoidances.Absent() && !m.guided && (!m.linked || m.walksAllTheWay(entity, intent)) {
			if j, from := w.CrowdStates.Of(entity), *position; (velocity == nil || *velocity == j.Velocity) && m.coast(j, position, intent, mover) {
				if b.path.Follow(from, *position); m.linked {
					w.Passages.Of(entity).At = *position
				}
				continue
			}
		}
		b.entity, b.from, b.position, b.mover, b.intent = entity, *position, *position, *mover, intent
		b.velocity, b.facing, b.avoidance = velocity, facings.Find(row), avoidances.Find(row)
		b.radius, b.swept.known = bodyOf(mover), false
		if !steerings.Absent() {
			b.steering = *steerings.At(row)
		}
		if m.linked && b.followLinks() {
			*position = b.position
		} else if !m.guided {
			b.step()
			*position = b.position
		} else if velocity != nil {
			b.guide()
		}
	}
	return true
}

// walksAllTheWay reports whether an agent is known to need no link.
func (m *System) walksAllTheWay(e donburi.Entity, intent *components.IntentData) bool {
	p := m.world.Passages.Of(e)
	return !intent.Move && p.Phase != world.Crossing || p.Phase == world.Walking && p.Link == nav.Crossing{} && p.Asks == 0
}

// body is one agent on its way through a step.
type body struct {
	*System
	cone    geom.Cone
	limits  orca.Limits
	ranking neighbours.Ranking
	near    [mostNeighbours]neighbour

	entity           donburi.Entity
	from, position   components.Vec2 // before the step, and so far
	real             components.Vec2 // the velocity that the game has given it of late, if it is guided
	mover            components.MoverData
	radius           float64 // the mover's, if that makes sense
	steering         components.SteeringData
	intent           *components.IntentData
	toLink           components.IntentData     // stands in for that on the way to one
	velocity, facing *components.Vec2          // or nil
	avoidance        *components.AvoidanceData // or nil
	path             *world.PathCache          // or nil

	seconds            float64         // of the leg in hand
	direction          components.Vec2 // in which it wants to go or look; zero if neither
	speed              float64
	leg                float64  // how far it may go along direction before it must turn or stop
	room               float64  // and before it overshoots
	waits              bool     // for a path
	corner             float64  // how far off the next corner of its path is, if the leg ends there
	horizon, lookAhead float64  // see lookOut
	swept              struct { // the last move that was tried against the walls
		known          bool
		from, to, slid components.Vec2
	}
}

// spareBodies is shared by all worlds, since a body is large.
var spareBodies = sync.Pool{New: func() any { return new(body) }}

// release leaves nothing in a body that would keep a world alive.
func (b *body) release() {
	b.System, b.intent, b.velocity, b.facing, b.avoidance, b.path = nil, nil, nil, nil, nil, nil
	spareBodies.Put(b)
}

// slide returns where walls let the body end a move.
func (b *body) slide(to components.Vec2) components.Vec2 {
	s := &b.swept
	if !s.known || s.to != to || s.from != b.position {
		s.known, s.from, s.to, s.slid = true, b.position, to, b.ground.Slide(b.position, to, b.mover.Radius)
	}
	return s.slid
}

// step goes a leg at a time, so that no distance is lost at a corner.
func (b *body) step() {
	if b.avoidance != nil && b.hold() {
		return
	}
	var others neighbourhood
	others.meet(b)
	for left, legs := b.System.seconds, 0; left > 0; left, legs = left-b.seconds, legs+1 {
		b.seconds = left
		b.aim(legs < mostLegs && b.avoidance == nil && !b.guided, &others)
		wish, from := b.speed, b.position
		if b.facing != nil {
			b.turn(b.facing)
		}
		velocity := geom.Scale(b.direction, b.speed)
		if b.steering.Separation > 0 {
			velocity = others.keepApart(b, velocity)
		}
		if b.velocity != nil {
			velocity = b.accelerate(*b.velocity, velocity)
		}
		free := velocity
		if b.avoidance != nil {
			velocity = others.avoid(b, velocity)
		}
		if b.position, velocity = b.advance(velocity); b.velocity != nil {
			*b.velocity = velocity
		}
		if others.crowdState != nil {
			others.record(b, wish, free, velocity)
		}
		if b.avoidance != nil {
			others.planHold(b, free, velocity)
		}
		if b.corner > 0 && geom.Length(geom.Sub(b.position, from)) < 0.99*b.corner {
			legs = mostLegs // it is too slow to reach the corner in this step
		}
	}
	if b.path != nil {
		b.path.Proof.At = b.position
	}
}

func (b *body) topSpeed() float64 { return topSpeed(b.intent, &b.mover) }

func topSpeed(intent *components.IntentData, mover *components.MoverData) float64 {
	if intent.Pace != 0 {
		return float64(mover.Speed * float64(intent.Pace))
	}
	return mover.Speed
}

// aim may cut the leg short, at a corner.
func (b *body) aim(mayCut bool, others *neighbourhood) {
	intent := b.intent
	b.direction, b.speed, b.room, b.corner, b.waits = components.Vec2{}, 0, math.Inf(1), 0, false
	if !intent.Move && !intent.Face {
		return
	}
	direction, distance := geom.Direction(geom.Sub(intent.Destination, b.position))
	if b.direction = direction; !intent.Move || others.resting {
		return
	}
	remaining, top := distance-max(intent.StopDistance, 0), b.topSpeed()
	// Through a wall, no stop is near enough.
	if remaining <= 0 && !b.ground.Beside(b.position, intent.Destination, b.mover.Radius, intent.StopDistance) {
		remaining = distance
	}
	leg := remaining
	if b.ground.Paths != nil && remaining > 0 {
		waypoint, found := others.bypass(b)
		if !found {
			waypoint, found = b.waypoint(float64(top * b.seconds))
		}
		if !found {
			b.direction, b.waits = components.Vec2{}, true
			return
		}
		if waypoint != intent.Destination {
			b.direction, leg = geom.Direction(geom.Sub(waypoint, b.position))
			remaining = math.Inf(1)
			if leg < 1e-9*distance { // it is as near as it fits, and what is left is rounding
				b.direction, leg = components.Vec2{}, 0
			}
			if needed := leg / top; mayCut && needed < b.seconds && needed > 1e-9*b.seconds {
				b.seconds, b.corner = needed, leg
			}
		}
	}
	if !(leg > 0 && top > 0) { // or NaN
		b.room = 0
		return
	}
	b.speed, b.room, b.leg = min(top, leg/b.seconds), remaining, min(leg, math.Abs(distance-intent.StopDistance))
	if a := b.steering.Acceleration; a > 0 && remaining <= math.MaxFloat64 {
		// The speed from which braking, a step at a time, ends just at the stop.
		// Brakes far stronger than that needs are no limit, and the difference would be lost in rounding.
		if half := float64(a*b.seconds) / 2; half < 1e9*remaining/b.seconds {
			b.speed = min(b.speed, math.Sqrt(float64(half*half)+float64(2*a*remaining))-half)
		}
	}
}

// turn also slows the agent for as long as it faces away from where it is going.
func (b *body) turn(facing *components.Vec2) {
	if b.direction == (components.Vec2{}) {
		return
	}
	from, length := geom.Direction(*facing)
	limit := float64(b.steering.TurnRate * b.seconds)
	if !(limit > 0) || length == 0 || b.cone.Contains(from, b.direction, limit) {
		*facing = b.direction
		return
	}
	by := b.cone.Edge(limit)
	if geom.Cross(from, b.direction) < 0 {
		by.Y = -by.Y
	}
	*facing = geom.Rotate(from, by)
	b.speed = float64(b.speed * max(geom.Dot(*facing, b.direction), 0))
}

func (b *body) accelerate(from, wanted components.Vec2) components.Vec2 {
	if a := b.steering.Acceleration; a <= 0 || a > geom.Far {
		return wanted
	}
	velocity := geom.Add(from, geom.Limit(geom.Sub(wanted, from), float64(b.steering.Acceleration*b.seconds)))
	// Not overshooting comes before the limit on braking.
	if excess := geom.Dot(velocity, b.direction) - b.room/b.seconds; excess > 0 {
		velocity = geom.Sub(velocity, geom.Scale(b.direction, excess))
	}
	return velocity
}

// advance returns where the agent ends up, and the velocity that it really had.
func (b *body) advance(velocity components.Vec2) (position, actual components.Vec2) {
	to := geom.Add(b.position, geom.Scale(velocity, b.seconds))
	if math.IsNaN(float64(to.X*0) + float64(to.Y*0)) { // not finite
		return b.position, components.Vec2{}
	}
	if b.mover.Speed <= 0 && to == b.position { // as a turret may stand in a wall
		return to, velocity
	}
	slid := b.slide(to)
	if slid == to {
		return to, velocity
	}
	if b.path != nil { // its waypoint may be round a corner now
		b.path.Age = 0
	}
	// Being put out of a door that has closed is a jump, and gives no speed.
	return slid, geom.Limit(geom.Scale(geom.Sub(slid, b.position), 1/b.seconds), geom.Length(velocity))
}
