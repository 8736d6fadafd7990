package steer

import (
	"slices"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/nav"
)

const (
	// In cells: how far along its path a bypass joins it again, and how far off a body can be in its way.
	bypassLength, bypassReach = 32, 160
	// bypassPause is how many seconds an agent waits between two searches for another way, and bypassCells how many each may take.
	bypassPause, bypassCells = 3, 1 << 14
)

// bypass leads an agent round bodies that will not make way, when they plug a gate on its path.
// It returns the point to head for, or false if the agent is to follow its path.
func (c *neighbourhood) bypass(b *body) (waypoint components.Vec2, ok bool) {
	j := c.crowdState
	if j == nil || j.Stuck < c.patience && !j.Bypass.Active || b.avoidance == nil || b.ground.Grid == nil {
		return waypoint, false
	}
	p, cell := &j.Bypass, b.ground.Grid.CellSize()
	if p.Active && geom.DistanceSquared(p.Goal, b.intent.Destination) > 16*cell*cell {
		*p = world.Bypass{}
	}
	// It searches again now and then, since the plug may have gone, or another come.
	p.Pause -= c.elapsed
	retry := p.Pause <= 0 && (p.Active || j.Stuck >= 2*c.patience &&
		slices.ContainsFunc(c.near, func(n neighbour) bool { return c.crowd.members[n.Item].fixed }))
	if retry && !p.Active {
		p.Goal = b.intent.Destination
		p.Rejoin, p.Active = b.beyondThePlug()
	}
	if retry || p.Active && (geom.DistanceSquared(b.position, p.Via) < cell*cell/16 || !b.ground.Grid.Sees(b.position, p.Via)) {
		if p.Pause = bypassPause; p.Active {
			p.Via, p.Active = b.ground.Grid.Detour(b.position, p.Rejoin, b.mover.Radius, b.plugs(p.Rejoin), bypassCells)
		}
		if p.Via == p.Rejoin && geom.DistanceSquared(b.position, p.Via) < cell*cell {
			p.Active = false
		}
		if b.path != nil {
			b.path.Age = 0
		}
	}
	return p.Via, p.Active
}

// beyondThePlug returns a point well along the agent's path.
func (b *body) beyondThePlug() (_ components.Vec2, ok bool) {
	end, _ := b.ground.Grid.Reach(b.position, b.intent.Destination, b.mover.Radius, b.intent.StopDistance)
	path := b.ground.Grid.PathOf(nil, b.position, end, b.mover.Radius)
	if len(path) == 0 {
		return end, false
	}
	return path[min(bypassLength, len(path)-1)], true
}

// plugs lists the room that bodies which do not make way deny an agent, but for those on the very place that it is bound for.
func (b *body) plugs(goal components.Vec2) (discs []nav.Disc) {
	reach := bypassReach * b.ground.Grid.CellSize()
	for i := range b.solid.members {
		other := &b.solid.members[i]
		if room := other.radius + b.radius; other.fixed && b.solid.items[i].Entity != b.entity &&
			geom.DistanceSquared(other.position, b.position) < reach*reach && geom.DistanceSquared(other.position, goal) > room*room {
			discs = append(discs, nav.Disc{Center: other.position, Radius: room * (1 - give)})
		}
	}
	return discs
}
