package steer

import (
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/world"
)

const (
	// touch is how near a neighbour must be to be in an agent's way, in multiples of the room that they need.
	touch = 1.5
	// slow is the share of its speed under which an agent counts as stuck.
	slow = 0.2
	// mostPatience is how many times its patience an agent can count as stuck for.
	mostPatience = 8
)

// neighbourhood is one agent's neighbours, for one step.
type neighbourhood struct {
	crowdState *world.CrowdState // nil if the agent keeps no distance
	resting    bool              // the crowd at its goal lets it get no nearer
	// patience is how long it takes being stuck before it does something about it, in seconds.
	patience float64
	room     float64 // that it needs from one like itself
	yields   bool
	holds    bool    // it keeps to its last choice
	elapsed  float64 // seconds since it last chose its velocity

	crowd *crowd
	near  []neighbour
	spacing
}

// meet finds the neighbours.
func (c *neighbourhood) meet(b *body) {
	if !(b.steering.Separation > 0) && b.avoidance == nil {
		return
	}
	c.crowdState = b.world.CrowdStates.Of(b.entity)
	c.elapsed, c.crowdState.Held = b.System.seconds+c.crowdState.Held, 0
	room := b.steering.Separation
	if reach := room; room > 0 {
		if c.crowdState.Settled { // at rest, those who keep it from its goal no longer push it
			reach *= touch
		}
		c.crowd, c.near = &b.spaced, b.spaced.grid.Closest(&b.ranking, b.near[:0:mostPushers], b.position, reach, 0, b.entity)
		c.spacing = c.pushOn(b)
	}
	if b.avoidance != nil {
		b.lookOut()
		c.crowd, c.near, room = &b.solid, b.solid.around(b, b.lookAhead), 2*b.radius
	}
	if c.room, c.patience = room, 0.25; b.mover.Speed > 0 && room < geom.Far {
		c.patience = max(c.patience, room/b.mover.Speed)
	}
	c.settle(b)
}

// roomFor returns how far apart the agent and a neighbour want to be.
func (c *neighbourhood) roomFor(b *body, other *member) float64 {
	if b.avoidance != nil {
		return b.radius + other.radius
	}
	return b.steering.Separation
}

// settle decides whether an agent has come as near to its goal as it can: it is stuck behind one who
// has the place, or behind one who has settled on the way to the same goal.
func (c *neighbourhood) settle(b *body) {
	j, walks := c.crowdState, b.intent.Move
	if walks {
		stop := max(b.intent.StopDistance, 0)
		if stop < j.Stop || geom.DistanceSquared(j.Goal, b.intent.Destination) > b.ground.Arrived*b.ground.Arrived {
			j.Settled, j.Touches = false, false
		}
		j.Goal, j.Stop = b.intent.Destination, stop
	}
	if !j.Settled && (!walks || j.Stuck < c.patience) {
		return
	}
	left, was := geom.Length(geom.Sub(j.Goal, b.position)), j.Settled
	j.Settled, j.Touches = false, false
	for _, n := range c.near {
		other := &c.crowd.members[n.Item]
		room, theirs := c.roomFor(b, other), geom.Length(geom.Sub(j.Goal, other.position))
		reach := touch * room
		if was {
			reach *= 1.2
		}
		rival := geom.DistanceSquared(other.goal, j.Goal) < room*room/4
		// One who only happens to stand there is asked to step aside first.
		belongs := geom.DistanceSquared(other.goal, j.Goal) < room*room || other.stands() && (other.fixed || theirs < b.ground.Arrived || was || j.Stuck >= mostPatience*c.patience)
		taken := left < j.Stop+reach && theirs < j.Stop+room && belongs
		if n.Squared < reach*reach && (taken || theirs < left && (rival && other.settled || !walks)) &&
			(was || b.ground.Sees(b.position, other.position)) {
			if j.Settled, j.Touches = true, taken && other.fixed && theirs < other.radius; j.Touches {
				break
			}
		}
	}
	c.resting = j.Settled && left >= j.Stop+b.ground.Arrived
}

// record takes the speed that the agent wished for, the velocity that it would have had alone, and the one that it had.
func (c *neighbourhood) record(b *body, wish float64, alone, velocity components.Vec2) {
	j := c.crowdState
	j.Velocity, j.Left = velocity, geom.Length(geom.Sub(j.Goal, b.position))
	if j.Left < j.Stop+b.ground.Arrived && (b.intent.Move || j.Settled) {
		j.Settled = true
	}
	if b.avoidance == nil {
		if j.Heading = (components.Vec2{}); wish > 0 {
			j.Heading = b.direction
		}
	} else {
		wish = min(wish, geom.Dot(alone, b.direction))
	}
	seconds := b.seconds
	if b.avoidance != nil { // which goes in one leg
		seconds = c.elapsed
	}
	if b.guided && geom.Dot(b.real, b.direction) < geom.Dot(velocity, b.direction) {
		velocity = b.real
	}
	// One who is pushed to and fro has speed, but gets nowhere.
	leash := 2 * c.room
	if j.Lingered += seconds; !(wish > 0 && geom.DistanceSquared(j.Anchor, b.position) < leash*leash) {
		j.Anchor, j.Lingered = b.position, 0
	}
	held := wish > 0 && len(c.near) > 0 && (geom.Dot(velocity, b.direction) < slow*wish || j.Lingered*slow*wish > leash)
	switch j.Presses = held || c.yields; {
	case held:
		j.Stuck = min(j.Stuck+seconds, mostPatience*c.patience)
	case wish > 0:
		j.Stuck = max(j.Stuck-seconds, 0)
	default:
		j.Stuck = 0
	}
}
