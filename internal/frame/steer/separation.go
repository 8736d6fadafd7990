package steer

import (
	"math"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/base/rng"
)

const (
	// firmness makes a neighbour at two thirds of the distance as strong as the agent's own will to move.
	firmness = 3
	// mostPushers is how many of the nearest push an agent, so that a pile costs no more than a crowd.
	mostPushers = 12
)

// spacing is how an agent wants to get away from its neighbours, in multiples of its speed,
// and by how much that can change for each unit that it moves.
type spacing struct {
	push      components.Vec2
	stiffness float64
}

func (c *neighbourhood) pushOn(b *body) (s spacing) {
	distance := b.steering.Separation
	if len(c.near) > 0 && c.near[0].Squared == 0 { // agents on one spot have no direction between them
		return spacing{push: geom.Scale(b.anyWay(), firmness)}
	}
	for _, n := range c.near {
		away, gap := geom.Sub(b.position, c.crowd.members[n.Item].position), math.Sqrt(n.Squared)
		if gap > distance {
			break
		}
		if !b.intent.Move && !c.crowd.members[n.Item].stands() { // one who walks goes round one who stands
			continue
		}
		s.stiffness += firmness / distance
		s.push = geom.Add(s.push, geom.Scale(away, float64(firmness*(1-gap/distance))/gap))
	}
	return s
}

func (b *body) anyWay() components.Vec2 {
	return geom.Around(rng.Unit(rng.Mix(b.world.Serial(b.entity), 1)))
}

func (c *neighbourhood) keepApart(b *body, velocity components.Vec2) components.Vec2 {
	if b.mover.Speed > geom.Far {
		return geom.Add(velocity, b.giveWay(c.push, c.stiffness))
	}
	velocity = geom.Limit(geom.Add(velocity, geom.Scale(c.pushAside(b), b.mover.Speed)), max(b.mover.Speed, b.speed))
	if c.stiffness > 0 && b.velocity != nil {
		velocity = b.ease(*b.velocity, velocity, c.stiffness)
	}
	return velocity
}

// pushAside turns a push from ahead into a step to one side: the right, unless the other is plainly nearer.
// One who stays stuck all the same, as in a doorway, minds the push less and less, and squeezes by.
func (c *neighbourhood) pushAside(b *body) components.Vec2 {
	push := c.push
	if back := -geom.Dot(push, b.direction); b.speed > 0 && back > 0 {
		right := components.Vec2{X: -b.direction.Y, Y: b.direction.X}
		aside := min(back, 1) * min(max(0.5+float64(4*geom.Dot(push, right))/back, -1), 1)
		push = geom.Add(push, geom.Scale(right, float64(aside)/2))
	}
	if squeeze := c.crowdState.Stuck/c.patience - 1.5; squeeze > 0 && b.speed > 0 {
		return geom.Limit(push, b.speed/b.mover.Speed/squeeze)
	}
	return push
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
