package steer

import (
	"math"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/frame/steer/orca"
	"github.com/thicket/thicket/internal/world"
)

const (
	// fewNeighbours is how many of its own size an agent minds.
	fewNeighbours  = 8
	mostNeighbours = 32
	// give is how much of the room between two bodies they may lose in a crush.
	give = 0.02
	// fairShare is how much of the dodging each of two does. A little over half makes up for choices that are held.
	fairShare = 0.55
	// closeBy is the gap, as a share of that room, within which one who holds its choice still looks ahead.
	closeBy = 0.15
)

// lookOut sets the horizon, which is how many seconds ahead an agent looks, and lookAhead, which is how far off a body can matter.
// To one who stands, only those who touch it do.
func (b *body) lookOut() {
	horizon, seconds, width := b.avoidance.Horizon, b.System.seconds, 2*b.radius
	if !(horizon > 0) {
		if horizon = 0.5; b.mover.Speed > 0 && width > horizon*b.mover.Speed {
			horizon = width / b.mover.Speed
		}
	}
	b.horizon, b.lookAhead = geom.Clamp(horizon, seconds, 1e6), 0
	if speed := max(b.mover.Speed, b.topSpeed()); speed > 0 {
		if seconds *= 2; b.intent.Move && b.horizon > seconds {
			seconds = b.horizon
		}
		b.lookAhead = geom.Clamp(float64(speed*seconds), width, geom.Far)
	}
}

// avoid returns the velocity nearest to the wanted one that runs into nobody.
func (c *neighbourhood) avoid(b *body, wanted components.Vec2) components.Vec2 {
	j, top := c.crowdState, max(b.mover.Speed, b.topSpeed())
	if j.Heading, j.Chosen = (components.Vec2{}), wanted; b.speed > 0 {
		j.Heading = b.direction
	}
	if j.Displaced > 0 {
		wanted = geom.Add(wanted, c.backToPost(b, top))
	}
	if len(c.near) == 0 || !(top > 0 && top < geom.Far) || !(geom.Length(wanted) < geom.Far) {
		j.Own, j.Borne = world.RightOfWay{}, world.RightOfWay{}
		return wanted
	}
	if b.avoidance.Firm && b.speed == 0 {
		j.Own, j.Borne = world.RightOfWay{}, world.RightOfWay{}
		return components.Vec2{}
	}
	if aside, yields := c.rightOfWay(b); yields {
		c.yields, wanted = true, geom.Scale(aside, top)
		if !b.intent.Move && !c.resting { // a place at the edge of a crowd is no post
			if j.Displaced == 0 {
				j.Post = b.position
			}
			j.Displaced = mostPatience * c.patience
		}
	} else if b.speed > 0 {
		top = b.topSpeed()
		wanted = c.detour(b, wanted)
	}
	if j.Chosen = wanted; wanted != (components.Vec2{}) {
		aim := wanted
		wanted = c.nearestClear(b, wanted, top)
		if j.Chosen = wanted; b.limits.Requires() { // the gaps of this step will not last
			j.Chosen = b.limits.Preferred(aim, top)
		}
	}
	return geom.Limit(geom.Add(wanted, geom.Scale(c.wayOut(b, top), top)), top)
}

func (c *neighbourhood) nearestClear(b *body, wanted components.Vec2, top float64) components.Vec2 {
	limits := &b.limits
	limits.Clear()
	c.limit(b, wanted, top)
	velocity := limits.Nearest(wanted, top)
	for tries := 0; b.ground.Walls != nil && tries < 2; tries++ {
		to := geom.Add(b.position, geom.Scale(velocity, b.seconds))
		slid := b.slide(to)
		if slid == to {
			break
		}
		out, depth := geom.Direction(geom.Sub(slid, to))
		if !(depth > 1e-4*top*b.seconds) {
			break
		}
		limits.Require(out, min(geom.Dot(geom.Sub(slid, b.position), out)/b.seconds, 0))
		velocity = limits.Nearest(wanted, top)
	}
	return velocity
}

// wayOut returns how an agent wants to get out of those that it was put on top of, in multiples of its speed.
func (c *neighbourhood) wayOut(b *body, top float64) (out components.Vec2) {
	for _, n := range c.near {
		other := &c.crowd.members[n.Item]
		if room := c.roomFor(b, other); inside(n.Squared, room) {
			away, distance := geom.Direction(geom.Sub(b.position, other.position))
			if distance == 0 {
				return b.anyWay()
			}
			out = geom.Add(out, geom.Scale(away, min(float64(4*(1-distance/room)), (room-distance)/(2*top*b.seconds))))
		}
	}
	return out
}

func inside(squared, room float64) bool {
	room *= 1 - 2*give
	return squared < room*room
}

// limit adds what each neighbour asks. Of the gap between two, neither may use more than its share in one step, and
// that is never given up. Keeping clear for longer is, where the crowd leaves no way to.
func (c *neighbourhood) limit(b *body, wanted components.Vec2, top float64) {
	limits, radius, horizon, perStep := &b.limits, b.radius, b.horizon, 1/(2*b.seconds)
	for _, n := range c.near {
		other := &c.crowd.members[n.Item]
		offset, distance, room := geom.Sub(other.position, b.position), math.Sqrt(n.Squared), radius+other.radius
		if distance == 0 {
			continue
		}
		gap, share := distance-float64(room*(1-give)), fairShare
		if other.fixed || other.stands() && gap > 0 {
			share = 1
		}
		away := geom.Scale(offset, -1/distance)
		if most := float64(other.unclaimed(gap, geom.Scale(away, -1)) * perStep); most < top {
			limits.Require(away, -most)
		}
		if inside(n.Squared, room) || c.holds && gap > closeBy*room { // see wayOut for the first
			continue
		}
		if c.crowdState.Borne.Beats(other.ticket) && !other.fixed { // the other must make way, and so must be come up to
			continue
		}
		if distance <= room {
			limits.Prefer(away, float64(geom.Dot(other.velocity, away)/2)+(room-distance)/max(2*b.seconds, horizon/4))
		} else if normal, least := orca.Clearing(offset, room, c.crowdState.Velocity, other.velocity, horizon, share); gap < room ||
			geom.Dot(wanted, normal) >= least || b.ground.Sees(b.position, other.position) { // nobody is dodged through a wall
			limits.Prefer(normal, least)
		}
	}
}
