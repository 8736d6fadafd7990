package steer

import (
	"math"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/world"
)

// Most of a crowd's cost is in choosing velocities, and most choices hold for a while. So an agent with Avoidance holds
// its choice for a few frames, in which it minds only the rule that is never given up: to take no more than its half of each gap.
// For as long as its velocity is sure to keep that rule it coasts, and looks at nobody. Neighbours take what it has
// claimed off their gaps, so bodies keep apart just as if all chose in every frame.

const (
	longestHold = 0.105 // seconds
	// One whose velocity the crowd changes by more than mostSwerve of its speed is in a jam, where things change sooner.
	jamHold, mostSwerve = 0.055, 0.12
	// goalDrift is how far a goal may move under one who holds its choice, as a share of the way left.
	goalDrift = 0.15
)

// stillChosen reports whether nothing has happened that calls for a new choice.
func (m *System) stillChosen(j *world.CrowdState, intent *components.IntentData, mover *components.MoverData) bool {
	drift := float64(goalDrift * j.Left)
	return j.Hold >= m.seconds && wishOf(intent, mover) == j.Wish &&
		(!intent.Move || intent.StopDistance <= j.Stop && geom.DistanceSquared(intent.Destination, j.Goal) <= drift*drift)
}

// coast moves an agent on, if it can without a look at its neighbours.
func (m *System) coast(j *world.CrowdState, position *components.Vec2, intent *components.IntentData, mover *components.MoverData) bool {
	if j.Coast < m.seconds || *position != j.At || !m.stillChosen(j, intent, mover) {
		return false
	}
	to := geom.Add(*position, geom.Scale(j.Velocity, m.seconds))
	if m.ground.Slide(*position, to, mover.Radius) != to {
		return false
	}
	*position, j.At, j.Coast, j.Hold, j.Held = to, to, j.Coast-m.seconds, j.Hold-m.seconds, j.Held+m.seconds
	return true
}

// hold moves an agent on as near to its last choice as its neighbours let it, if that choice still stands.
func (b *body) hold() bool {
	j, radius := b.world.CrowdStates.Of(b.entity), b.radius
	if !b.stillChosen(j, b.intent, &b.mover) || b.velocity != nil && *b.velocity != j.Velocity || !(geom.DistanceSquared(b.position, j.At) <= radius*radius) {
		return false
	}
	b.seconds = b.System.seconds
	velocity, top := j.Chosen, max(j.Wish, 0)
	c := neighbourhood{crowdState: j, crowd: &b.solid, holds: true}
	if c.near = b.solid.around(b, float64(2*top*b.seconds)+b.solid.claimed); len(c.near) > 0 {
		if inside(c.near[0].Squared, c.roomFor(b, &b.solid.members[c.near[0].Item])) {
			return false
		}
		b.lookOut()
		velocity = c.nearestClear(b, velocity, top)
	}
	if b.position, j.Velocity = b.advance(velocity); b.velocity != nil {
		*b.velocity = j.Velocity
	}
	j.At, j.Coast, j.Hold, j.Held = b.position, 0, j.Hold-b.seconds, j.Held+b.seconds
	if j.Velocity != velocity { // a wall is in the way
		j.Hold = 0
	}
	b.path.Follow(b.from, b.position)
	return true
}

// wishOf returns the speed that an agent wants, or a negative number if it only wants to turn.
func wishOf(intent *components.IntentData, mover *components.MoverData) float64 {
	switch {
	case intent.Move:
		return topSpeed(intent, mover)
	case intent.Face:
		return -1
	}
	return 0
}

// planHold follows a step in which the agent chose velocity, and would have gone at free with nobody about.
func (c *neighbourhood) planHold(b *body, free, velocity components.Vec2) {
	j := c.crowdState
	longest, wish := longestHold, wishOf(b.intent, &b.mover)
	swerves := geom.DistanceSquared(velocity, free) > mostSwerve*mostSwerve*wish*wish
	if swerves || b.waits {
		longest = jamHold
	}
	// Those who set off together must not all choose again in the same frame.
	if j.Wish != wish || j.Hold >= b.seconds {
		longest = float64(longest * float64(1+b.world.Serial(b.entity)%7) / 7)
	}
	j.At, j.Wish, j.Hold, j.Coast = b.position, wish, 0, 0
	cruises := b.intent.Move && b.speed == wish && free == geom.Scale(b.direction, wish) && !j.Settled && (b.facing == nil || *b.facing == b.direction)
	stands := velocity == components.Vec2{} && (wish == 0 || b.waits)
	if !cruises && !stands || b.steering.Separation > 0 {
		return
	}
	if cruises {
		ahead := b.leg
		if a := b.steering.Acceleration; a > 0 {
			ahead = min(ahead, b.room-float64(wish*wish)/a) // twice the way to brake
		}
		longest = min(longest, ahead/wish, b.lookAhead/(2*wish))
	}
	if !(longest >= 2*b.seconds) {
		return
	}
	coast := longest
	for _, n := range c.near {
		other := &c.crowd.members[n.Item]
		room := c.roomFor(b, other)
		if other.undriven || inside(n.Squared, room) || !cruises && n.Squared < touch*touch*room*room && other.velocity != velocity {
			return
		}
		if swerves {
			continue
		}
		distance := math.Sqrt(n.Squared)
		toward := geom.Scale(geom.Sub(other.position, b.from), 1/distance)
		if closing := geom.Dot(velocity, toward); closing > 0 {
			if seconds := other.unclaimed(distance-float64(room*(1-give)), toward) / (2 * closing); seconds < coast {
				coast = seconds
			}
		}
	}
	if j.Hold = longest - b.seconds; coast >= 2*b.seconds && !swerves && !b.guided {
		j.Coast = coast - b.seconds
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
