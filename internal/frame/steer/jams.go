package steer

import (
	"math"
	"slices"
	"time"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/world"
)

// mostHops is how many can pass on a right of way, which ends one that goes round in a ring.
const mostHops = 24

// swerve is the turn of an agent that is stuck. As all bear the same way, a knot starts to go round.
const swerve = 40

// detour turns the velocity that an agent wants, once it is held up: past those who stand, or else a little to one side.
func (c *neighbourhood) detour(b *body, wanted components.Vec2) components.Vec2 {
	j := c.crowdState
	if j.Stuck == 0 && j.Hand == 0 {
		return wanted
	}
	right, left := c.pastStanders(b, 1), c.pastStanders(b, -1)
	switch {
	case right == b.direction || right == components.Vec2{} && left == components.Vec2{}:
		j.Hand = 0
		if turn := geom.Turn(min(j.Stuck/c.patience, 1) * swerve); c.facesSomebody(b) && b.hasRoom(geom.Rotate(b.direction, turn), 2*c.room) {
			return geom.Rotate(wanted, turn)
		}
		return wanted
	case left == components.Vec2{}:
		j.Hand = 1
	case right == components.Vec2{}:
		j.Hand = -1
	case j.Hand == 0:
		j.Hand = math.Copysign(1, geom.Dot(right, b.direction)-geom.Dot(left, b.direction))
	}
	if j.Hand < 0 {
		return geom.Scale(left, b.speed)
	}
	return geom.Scale(right, b.speed)
}

func (c *neighbourhood) facesSomebody(b *body) bool {
	return slices.ContainsFunc(c.near, func(n neighbour) bool {
		other := &c.crowd.members[n.Item]
		offset := geom.Sub(other.position, b.position)
		return geom.Dot(offset, b.direction) > 0 && math.Abs(geom.Cross(b.direction, offset)) < touch*c.roomFor(b, other)
	})
}

// pastStanders returns the first direction on one hand that clears all who stand, or zero if there is none or a wall is there.
func (c *neighbourhood) pastStanders(b *body, hand float64) components.Vec2 {
	way, left := b.direction, geom.Length(geom.Sub(b.intent.Destination, b.position))
	polite := c.crowdState.Stuck < 4*c.patience // after that it asks those who can move to do so
	for range len(c.near) + 1 {
		clear := true
		for _, n := range c.near {
			other := &c.crowd.members[n.Item]
			offset, room := geom.Sub(other.position, b.position), c.roomFor(b, other)
			if along := geom.Dot(offset, way); other.stands() && (other.fixed || polite) && along > 0 && along < left && math.Abs(geom.Cross(way, offset)) < room*(1-give) &&
				geom.DistanceSquared(other.position, b.intent.Destination) > room*room {
				way, _ = geom.Direction(geom.Rotate(offset, components.Vec2{X: math.Sqrt(max(n.Squared-float64(room*room), 0)), Y: hand * room}))
				clear = false
			}
		}
		if clear && (way == b.direction || geom.Cross(b.direction, way)*hand > 0 && b.hasRoom(way, c.room)) {
			return way
		}
	}
	return components.Vec2{}
}

// hasRoom reports whether walls let an agent go most of some distance.
func (b *body) hasRoom(direction components.Vec2, distance float64) bool {
	return geom.Dot(geom.Sub(b.stepTo(direction, distance), b.position), direction) >= distance*0.75
}

func (b *body) stepTo(direction components.Vec2, distance float64) components.Vec2 {
	return b.ground.Slide(b.position, geom.Add(b.position, geom.Scale(direction, distance)), b.mover.Radius)
}

// rightOfWay breaks jams. One who has been stuck for long draws a ticket, and keeps it until the way is free. Those in front
// of an earlier ticket pass it on, and step aside or back unless they are going the same way.
func (c *neighbourhood) rightOfWay(b *body) (aside components.Vec2, yields bool) {
	j := c.crowdState
	if j.Free += c.elapsed; b.speed == 0 || j.Free > 2*c.patience {
		j.Own = world.RightOfWay{}
	}
	if j.Stuck > 2*c.patience {
		if j.Free = 0; j.Own.Serial == 0 {
			j.Own = world.RightOfWay{Issued: b.world.Now, Serial: b.world.Serial(b.entity)}
		}
	}
	j.Borne = j.Own
	var pusher *member
	for _, n := range c.near {
		other := &c.crowd.members[n.Item]
		if other.ticket.Serial == 0 && j.Own.Serial == 0 {
			continue
		}
		room, offset := c.roomFor(b, other), geom.Sub(b.position, other.position)
		if n.Squared > touch*touch*room*room {
			continue
		}
		if geom.Dot(offset, b.direction) < 0 && other.ticket.Serial == j.Own.Serial { // it is driving the other before it
			j.Free = 0
		}
		ahead := geom.Dot(offset, other.heading) > 0
		if !ahead && other.ticket.Serial != 0 && other.ticket.Hops == 0 && j.Own.Serial != 0 && geom.Dot(b.direction, other.heading) > 0.5 {
			// It follows in the other's wake, so that a door is not fought over anew for each.
			j.Own.Issued = min(j.Own.Issued, other.ticket.Issued+time.Duration(min(c.patience, 1e6)*float64(time.Second/16)))
		}
		inTheWay := ahead && math.Abs(geom.Cross(other.heading, offset)) < room*(1+give) && (b.speed > 0 || other.presses)
		if inTheWay && other.ticket.Hops < mostHops && other.ticket.Beats(j.Borne) && b.ground.Sees(b.position, other.position) {
			pusher, j.Borne = other, other.ticket
			j.Borne.Hops++
		}
	}
	if pusher == nil || geom.Dot(j.Heading, pusher.heading) > 0.3 {
		return aside, false
	}
	j.Heading = c.wayAside(b, pusher)
	return j.Heading, true
}

// wayAside returns the direction that takes an agent farthest from another and from its line, as walls allow.
func (c *neighbourhood) wayAside(b *body, pusher *member) (aside components.Vec2) {
	away, _ := geom.Direction(geom.Sub(b.position, pusher.position))
	most := math.Inf(-1)
	for _, turn := range [...]components.Vec2{{X: 1}, {X: 0.8, Y: 0.6}, {X: 0.8, Y: -0.6}, {X: 0.28, Y: 0.96}, {X: 0.28, Y: -0.96}} {
		to := b.stepTo(geom.Rotate(away, turn), c.room)
		offset := geom.Sub(to, pusher.position)
		if score := geom.Length(offset) + math.Abs(geom.Cross(pusher.heading, offset)); score > most {
			most = score
			aside, _ = geom.Direction(geom.Sub(to, b.position))
		}
	}
	return aside
}

// backToPost returns the velocity of one who has no wish to move: none, or back to where it stood before it made way.
func (c *neighbourhood) backToPost(b *body, top float64) components.Vec2 {
	j := c.crowdState
	if j.Displaced -= c.elapsed; b.intent.Move || j.Displaced <= 0 || j.Post == b.position {
		j.Displaced = 0
		return components.Vec2{}
	}
	if j.Displaced > (mostPatience-2)*c.patience { // the other is not past yet
		return components.Vec2{}
	}
	return geom.Limit(geom.Scale(geom.Sub(j.Post, b.position), 1/b.seconds), top/2)
}
