package steer

import (
	"math"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/world"
)

// Most of a crowd's cost is in choosing velocities, and most choices hold for a while. So an agent with Avoidance coasts:
// it keeps its velocity for as long as that takes no more than its half of the gap to each neighbour. Neighbours take
// what it has claimed off their gaps, so bodies keep apart just as if all chose in every frame.

const (
	longestCoast = 0.105 // seconds
	// goalDrift is how far a goal may move under one who coasts, as a share of the way left.
	goalDrift = 0.15
	// One whose velocity the crowd changes by more than this share is in a jam, which clears more slowly if it coasts.
	mostSwerve = 0.12
)

// coast moves an agent on, unless something has happened that calls for a new choice.
func (m *System) coast(j *world.CrowdState, position *components.Vec2, intent *components.IntentData, mover *components.MoverData) bool {
	if j.Coast < m.seconds || *position != j.At || wishOf(intent, mover) != j.Wish {
		return false
	}
	if drift := float64(goalDrift * j.Left); intent.Move && (intent.StopDistance > j.Stop || !(geom.DistanceSquared(intent.Destination, j.Goal) <= drift*drift)) {
		return false
	}
	to := geom.Add(*position, geom.Scale(j.Velocity, m.seconds))
	if m.ground.Slide(*position, to, mover.Radius) != to {
		return false
	}
	*position, j.At, j.Coast, j.Coasted = to, to, j.Coast-m.seconds, j.Coasted+m.seconds
	return true
}

// wishOf returns the speed that an agent wants, or a negative number if it only wants to turn.
func wishOf(intent *components.IntentData, mover *components.MoverData) float64 {
	switch {
	case intent.Move && intent.Pace != 0:
		return float64(mover.Speed * float64(intent.Pace))
	case intent.Move:
		return mover.Speed
	case intent.Face:
		return -1
	}
	return 0
}

// planCoast follows a step in which the agent went at velocity, and would have gone at free with nobody about.
func (c *neighbourhood) planCoast(b *body, free, velocity components.Vec2) {
	j := c.crowdState
	// Those who set off together must not all choose again in the same frame.
	longest, wish := longestCoast, wishOf(b.intent, &b.mover)
	if j.At != b.from || j.Wish != wish || j.Coast >= b.seconds {
		longest = float64(longest * float64(1+b.world.Serial(b.entity)%7) / 7)
	}
	j.At, j.Wish, j.Coast = b.position, wish, 0
	cruises := b.intent.Move && b.speed == wish && free == geom.Scale(b.direction, wish) && !j.Settled && (b.facing == nil || *b.facing == b.direction) &&
		geom.DistanceSquared(velocity, free) <= mostSwerve*mostSwerve*wish*wish
	// One who waits for a path stands too, for a shorter time.
	stands := velocity == components.Vec2{} && (wish == 0 || b.waits)
	if b.waits {
		longest = min(longest, longestCoast/2)
	}
	if !cruises && !stands || b.steering.Separation > 0 || b.guided {
		return
	}
	if cruises {
		ahead := b.leg
		if a := b.steering.Acceleration; a > 0 {
			ahead = min(ahead, b.room-float64(wish*wish)/a) // twice the way to brake
		}
		longest = min(longest, ahead/wish, b.lookAhead()/(2*wish))
	}
	for _, n := range c.near {
		other := &c.crowd.members[n.Item]
		room := c.roomFor(b, other)
		if other.undriven || inside(n.Squared, room) || !cruises && n.Squared < touch*touch*room*room && other.velocity != velocity {
			return
		}
		distance := math.Sqrt(n.Squared)
		toward := geom.Scale(geom.Sub(other.position, b.from), 1/distance)
		if closing := geom.Dot(velocity, toward); closing > 0 {
			if seconds := other.unclaimed(distance-float64(room*(1-give)), toward) / (2 * closing); seconds < longest {
				longest = seconds
			}
		}
	}
	if longest >= 2*b.seconds {
		j.Coast = longest - b.seconds
	}
}

// unclaimed returns what is left of the gap to a member once it has finished coasting. toward is its direction.
func (m *member) unclaimed(gap float64, toward components.Vec2) float64 {
	if closing := -geom.Dot(m.velocity, toward); closing > 0 {
		gap -= float64(closing * m.coast)
	}
	if gap > 0 {
		return gap
	}
	return 0
}
