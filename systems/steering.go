package systems

import (
	"math"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/internal/core"
	"github.com/thicket/thicket/internal/geom"
	"github.com/thicket/thicket/internal/kernels"
)

// steer moves a span that has Steering, or is in a world with walls or paths.
func (m *movement) steer(worker int, v *core.View, steerings kernels.Column[components.SteeringData]) {
	movers, velocities, facings := core.Column(v, components.Mover), core.Column(v, components.Velocity), core.Column(v, components.Facing)
	b := body{terrain: *m.terrain, seconds: m.seconds}
	positions, intents := v.Positions(), core.Column(v, components.Intent)
	for _, r := range v.Rows {
		row := uint8(r)
		b.position, b.mover, b.steering = *positions.At(row), *movers.At(row), components.SteeringData{}
		if !steerings.Absent() {
			b.steering = *steerings.At(row)
		}
		b.aim(intents.At(row))
		if !facings.Absent() {
			b.turn(facings.At(row))
		}
		velocity := geom.Scale(b.direction, b.speed)
		if b.steering.Separation > 0 {
			push, stiffness := m.crowd.push(worker, v.Entities[row], b.position, b.steering.Separation)
			if b.mover.Speed > geom.Far {
				velocity = geom.Add(velocity, b.giveWay(push, stiffness))
			} else {
				velocity = geom.Limit(geom.Add(velocity, geom.Scale(push, b.mover.Speed)), max(b.mover.Speed, b.speed))
				if stiffness > 0 && !velocities.Absent() {
					velocity = b.ease(*velocities.At(row), velocity, stiffness)
				}
			}
		}
		if !velocities.Absent() {
			velocity = b.accelerate(*velocities.At(row), velocity)
		}
		*positions.At(row), velocity = b.advance(velocity)
		if !velocities.Absent() {
			*velocities.At(row) = velocity
		}
	}
}

// body is one agent on its way through a step.
type body struct {
	terrain nav.Terrain
	seconds float64
	cone    geom.Cone

	position components.Vec2
	mover    components.MoverData
	steering components.SteeringData

	direction components.Vec2 // in which it wants to go or look; zero if neither
	speed     float64
	room      float64 // how far it may go along direction before it overshoots
}

func (b *body) aim(intent *components.IntentData) {
	b.direction, b.speed, b.room = components.Vec2{}, 0, math.Inf(1)
	if !intent.Move && !intent.Face {
		return
	}
	direction, distance := geom.Direction(geom.Sub(intent.Destination, b.position))
	if b.direction = direction; !intent.Move {
		return
	}
	remaining := distance - max(intent.StopDistance, 0)
	leg := remaining
	if b.terrain.Paths != nil && remaining > 0 {
		waypoint, route := b.terrain.Paths.Next(b.position, intent.Destination, b.mover.Radius)
		if route != nav.Found {
			b.direction = components.Vec2{}
			return
		}
		if waypoint != intent.Destination {
			b.direction, leg = geom.Direction(geom.Sub(waypoint, b.position))
			remaining = math.Inf(1)
		}
	}
	top := b.mover.Speed
	if intent.Pace != 0 {
		top = float64(top * float64(intent.Pace))
	}
	if !(leg > 0 && top > 0) { // or NaN
		b.room = 0
		return
	}
	b.speed, b.room = min(top, leg/b.seconds), remaining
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

// ease takes up a new velocity the more slowly, the more a step would change the push.
// Otherwise agents in a crush overshoot their balance in every frame, and shake.
func (b *body) ease(from, wanted components.Vec2, stiffness float64) components.Vec2 {
	share := 1 / (1 + float64(2*stiffness*float64(max(b.mover.Speed, 0)*b.seconds)))
	return geom.Add(from, geom.Scale(geom.Sub(wanted, from), share))
}

// giveWay is what a push comes to for an agent of unlimited speed: it does its half of making room in one step.
func (b *body) giveWay(push components.Vec2, stiffness float64) components.Vec2 {
	if b.steering.Separation > geom.Far { // nowhere has that much room
		return components.Vec2{}
	}
	return geom.Scale(push, 1/(2*max(stiffness, firmness/b.steering.Separation)*b.seconds))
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
	if b.terrain.Walls == nil {
		return to, velocity
	}
	slid := b.terrain.Walls.Slide(b.position, to, b.mover.Radius)
	if slid == to {
		return to, velocity
	}
	// Being put out of a door that has closed is a jump, and gives no speed.
	return slid, geom.Limit(geom.Scale(geom.Sub(slid, b.position), 1/b.seconds), geom.Length(velocity))
}
