package steer

import (
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/nav"
)

const (
	// One who waits for the way asks in each of its first few steps, and then after as many again.
	askSteps = 6
	// exitPatience is for how many seconds it waits for a link's far end to be clear.
	exitPatience = 1
)

// followLinks reports whether the agent is crossing a link, which needs no other steering. Otherwise it may send it to the start of one.
func (b *body) followLinks() (crossing bool) {
	p := b.world.Passages.Of(b.entity)
	if p.Phase == world.Crossing && b.cross(p) {
		return true
	}
	if !b.intent.Move {
		p.Asks = 0
		return p.Phase == world.AtLink && b.takenAcross(p)
	}
	if !b.ground.Grid.HasLinks() {
		p.Leave()
		return false
	}
	b.chooseLink(p)
	if p.Phase == world.Walking && p.Link == (nav.Crossing{}) {
		return false
	}
	b.toLink = components.IntentData{Destination: p.Link.From, Pace: b.intent.Pace, Move: p.Phase == world.Walking}
	b.intent = &b.toLink
	switch {
	case p.Phase == world.Walking && b.isAt(p.Link.From, 1):
		p.Arrive(p.Link, b.world.Frame)
	case p.Phase == world.AtLink && b.maySetOut(p):
		_, length := geom.Direction(geom.Sub(p.Exit, b.position))
		p.Phase, p.Speed, p.At = world.Crossing, b.topSpeed(), b.position
		p.Seconds = 1 + 2*length/p.Speed
		return b.cross(p)
	}
	return false
}

// takenAcross reports whether the game is moving the body through a wall, which then does not push it out. If the game leaves off, the crossing is finished for it.
func (b *body) takenAcross(p *world.Passage) bool {
	if b.ground.Slide(b.position, b.position, b.mover.Radius) == b.position {
		p.At = b.position
		return false
	}
	if p.Seconds += b.System.seconds; p.At != b.position {
		p.At, p.Seconds = b.position, 0
	}
	if p.Seconds > exitPatience && b.mover.Speed > 0 {
		p.Phase, p.Speed, p.Exit = world.Crossing, b.mover.Speed, b.ground.Slide(p.Link.To, p.Link.To, b.mover.Radius)
	}
	return true
}

// chooseLink asks the way again when something has changed. Until it is known, the agent keeps to the last, or walks if it can.
func (b *body) chooseLink(p *world.Passage) {
	grid, goal, keys := b.ground.Grid, b.intent.Destination, b.world.KeysOf(b.entity)
	cell, changed := grid.CellSize(), p.Edits != grid.Edits() || p.Keys != keys
	drift, leap := geom.DistanceSquared(p.Goal, goal), 2*(cell+float64(b.topSpeed()*b.System.seconds))
	if p.Link != (nav.Crossing{}) && changed && !grid.Offers(p.Link, keys) || drift > 16*cell*cell || geom.DistanceSquared(p.At, b.position) > leap*leap ||
		p.Phase == world.AtLink && !b.isAt(p.Link.From, 3) && b.ground.Sees(b.position, b.position) { // it has been pushed off, or the game has taken it across
		p.Link, p.Phase, p.Goal, p.Asks = nav.Crossing{}, world.Unasked, goal, 0
	}
	moved := drift > cell*cell/4 && (drift > 4*cell*cell || 64*drift > geom.DistanceSquared(b.position, goal))
	if p.At = b.position; p.Asks == 0 {
		if p.Phase != world.Unasked && !moved && (p.Phase == world.AtLink || !changed) {
			return
		}
		p.From, p.To = b.position, goal
	}
	if p.Asks++; p.Asks > askSteps && p.Asks%askSteps != 0 {
		return
	}
	lead, walks := grid.Via(p.From, p.To, b.mover.Radius, b.intent.StopDistance, keys)
	if lead.Status == nav.Pending {
		if p.Phase == world.Unasked && walks && p.Asks >= askSteps {
			p.Phase = world.Walking
		}
		return
	}
	// An answer is shared with neighbours, who may be on the other side of the link that it has just crossed.
	if p.Crossed && walks && lead.First.From == p.Behind && b.isAt(lead.First.To, 3) {
		lead.First = nav.Crossing{}
	}
	if lead.First != p.Link || p.Phase == world.Unasked {
		p.Link, p.Phase = lead.First, world.Walking
	}
	p.Goal, p.Edits, p.Keys, p.Asks, p.Crossed = p.To, lead.Edits, keys, 0, false
}

// isAt reports whether the body is as near to a link's end as it needs to be, or within so many times that.
func (b *body) isAt(end components.Vec2, times float64) bool {
	near := b.ground.Arrived
	if b.avoidance != nil || b.guided || b.steering.Separation > 0 {
		near = max(near+b.radius, b.steering.Separation/2)
	}
	near = float64(near * times)
	if gap := geom.Length(geom.Sub(end, b.position)); gap > near+b.radius+b.ground.Grid.CellSize() {
		return false
	}
	end = b.ground.Slide(end, end, b.mover.Radius) // where the body fits
	return geom.DistanceSquared(end, b.position) <= near*near && b.ground.Sees(b.position, end)
}

// maySetOut waits for the agent's tree to have had its say, and a little for those who are in the way at the far end.
func (b *body) maySetOut(p *world.Passage) bool {
	if brain := world.Find(b.world, b.entity, components.Brain); brain != nil && brain.Tree() != nil && b.world.Frame < p.Frame+uint64(max(brain.Interval, 1)) {
		return false
	}
	p.Exit, p.Seconds = b.ground.Slide(p.Link.To, p.Link.To, b.mover.Radius), p.Seconds+b.System.seconds
	if b.avoidance != nil && p.Seconds < exitPatience {
		from := b.position
		b.position = p.Exit
		near := b.solid.around(b, 0)
		b.position = from
		for _, n := range near {
			if other := &b.solid.members[n.Item]; inside(n.Squared, b.radius+other.radius) && (p.Link.Instant || other.velocity == components.Vec2{}) {
				return false
			}
		}
	}
	return b.topSpeed() > 0
}

// cross goes on to the far end whatever has become of the agent's wish or of the link, so that nobody is left inside a wall.
// It returns false if the crossing is over without a move.
func (b *body) cross(p *world.Passage) bool {
	seconds := b.System.seconds
	direction, left := geom.Direction(geom.Sub(p.Exit, b.position))
	stride, cell := float64(p.Speed*seconds), b.ground.Grid.CellSize()
	if p.Link.Instant && !b.guided {
		stride = left
	}
	shoved := geom.DistanceSquared(b.position, p.At) > 4*(cell*cell+float64(stride*stride))
	if p.Seconds -= seconds; shoved || b.guided && (p.Seconds < 0 || b.isAt(p.Exit, 0.5)) {
		*p = world.Passage{Arrivals: p.Arrivals, Behind: p.Link.From, Crossed: true}
		return false
	}
	velocity := geom.Scale(direction, min(p.Speed, left/seconds))
	if b.velocity != nil {
		*b.velocity = velocity
	}
	if b.facing != nil && left > 0 && !p.Link.Instant {
		*b.facing = direction
	}
	switch {
	case b.guided:
		*b.world.Guides.Of(b.entity), p.At = world.Guide{}, b.position
	case stride < left:
		b.position = geom.Add(b.position, geom.Scale(direction, stride))
		p.At = b.position
	default:
		b.position, *p = p.Exit, world.Passage{Arrivals: p.Arrivals, Behind: p.Link.From, Crossed: true}
	}
	if j := b.world.CrowdStates.Find(b.entity); j != nil {
		*j = world.CrowdState{Velocity: velocity, Heading: direction}
	}
	if t := b.world.PathCaches.Find(b.entity); t != nil {
		*t = world.PathCache{}
	}
	return true
}
