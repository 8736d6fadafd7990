package leaves

import (
	"cmp"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/frame/step"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/nav"
)

// This file is the ways other than a plain walk: by steps, by jumps and by links.

// special is progress for an agent that steps or jumps. It returns false for one that walks.
func (g *ground) special(w walker, goal components.Vec2, stop float64) (_ bt.Status, ok bool) {
	statuses := [...]bt.Status{nav.Found: bt.Success, nav.Pending: bt.Running, nav.Unreachable: bt.Failure}
	if g.world.BySteps() {
		stepper := step.At(g.world, w.entity, w.at)
		return statuses[stepper.Progress(goal, stop)], true
	}
	if body := g.platformer(w); body != nil {
		side, pilot := g.Grid.SideFor(nav.Body(*body)), g.world.Pilots.Find(w.entity)
		if side == nil {
			return bt.Failure, true
		}
		return statuses[side.Progress(cmp.Or(pilot, g.world.Pilots.Blank()), w.at, goal, stop, g.world.KeysOf(w.entity))], true
	}
	return 0, false
}

// platformer returns nil for an agent that is none.
func (g *ground) platformer(w walker) *components.PlatformerData {
	if g.Grid == nil || !g.Grid.FromTheSide() {
		return nil
	}
	return world.Find(g.world, w.entity, components.Platformer)
}

// onLinks reports whether an agent is known to be on its way to a goal by a link.
func (g *ground) onLinks(w walker, goal components.Vec2) bool {
	p := g.world.Passages.Find(w.entity)
	return p != nil && (p.Phase == world.Crossing || p.Link != nav.Crossing{} && p.Goal == goal && p.Edits == g.Grid.Edits() && p.Keys == g.world.KeysOf(w.entity))
}

// linksLead reports whether they give a way to a goal that walking does not.
func (g *ground) linksLead(w walker, goal components.Vec2, stop float64) bool {
	return g.Grid.HasLinks() && g.Grid.LinksLeadTo(w.at, goal, w.radius, stop, g.world.KeysOf(w.entity))
}

// escape is Flee's choice of where to head, for an agent that steps or jumps.
func (s *fleeState) escape(l *locomotion, w walker, safe float64, entering bool) (found, ok bool) {
	if l.world.BySteps() {
		stepper := step.At(l.world, w.entity, w.at)
		s.Refuge, found = stepper.Away(s.Threat)
		return found, true
	}
	body := l.platformer(w)
	if body == nil {
		return false, false
	}
	// It keeps its refuge while that is the farther from the threat, so that it does not turn round in every frame.
	way, _ := l.special(w, s.Refuge, 0)
	if !entering && way == bt.Running && distanceSquared(s.Refuge, s.Threat) > distanceSquared(s.Refuge, w.at) {
		return true, true
	}
	if side := l.Grid.SideFor(nav.Body(*body)); side != nil {
		s.Refuge, found = side.Refuge(w.at, s.Threat, safe+l.Unit, l.world.KeysOf(w.entity))
	}
	return found, true
}
