package ecs

import (
	"fmt"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/host"
	"github.com/thicket/thicket/internal/world"
)

// Mistakes returns, sorted, a sentence for each mistake in the game's set-up that would otherwise be silent:
//
//   - an Intent that nothing moves: it has no Mover, no position or no speed, or the movement system is never run;
//   - a Sensor, Sensed or Hearing with no position, and a Sensor with no Target;
//   - positions kept in a component that [Options.Positions] does not name;
//   - a leaf that needs a component which some of its agents lack;
//   - an entity that a leaf takes for a place, but that has no position;
//   - an Attack whose hits nothing handles;
//   - the value of an event that did not fit its variable;
//   - the names of [World.Unresolved].
//
// What depends on the movement system shows only once a few frames have run. A game that moves its agents
// itself gives them no Mover. Mistakes changes nothing, but looks at every agent, so do not call it in every frame.
func (w *World) Mistakes() (all []string) {
	a := audit{World: w, found: map[mistake]tally{}}
	for g := range w.groups {
		a.checkSenses(g)
		a.checkMovement(g)
		a.checkPositions(g)
		a.checkNeeds(g)
	}
	if a.anyPlaced || a.found[allAtOrigin].count < 2 {
		delete(a.found, allAtOrigin)
	}
	for m, t := range a.found {
		all = append(all, fmt.Sprintf("%s (%v): %s", m.what, t, m.remedy))
	}
	for _, name := range w.Unresolved() {
		all = append(all, fmt.Sprintf("nothing has the name %q", name))
	}
	for _, e := range w.core.Unplaced() {
		who := fmt.Sprintf("entity %d", e.Id())
		if name := world.Find(w.core, e, components.Name); name != nil {
			who = fmt.Sprintf("%q", *name)
		}
		all = append(all, fmt.Sprintf("a leaf takes %s for a place, but it has no position: %s", who, a.adding(w.core.Positions.Component)))
	}
	if w.core.UnhandledHits.Load() {
		all = append(all, "agents Attack, but nothing handles their hits: call leaves.Hits.Handle")
	}
	all = append(all, w.misfits...)
	slices.Sort(all)
	return all
}

type mistake struct{ what, remedy string }

var (
	noTarget    = mistake{"a Sensor has no Target to fill", "add components.Target"}
	noMover     = mistake{"an Intent has no Mover to carry it out", "add components.Mover"}
	noSpeed     = mistake{"an Intent asks to move, but its Mover has no speed", "set Mover.Speed above 0"}
	noMovement  = mistake{"an Intent asks to move, but the movement system has never run", "run Systems.Step or Systems.Movement, or leave out the Mover if the game moves it"}
	inTransform = mistake{"a Transform is not where positions are read from", "set Options.Positions to ecs.PositionInTransform()"}
	allAtOrigin = mistake{"every agent that senses or moves is at the origin", "set their Position, or name the game's own component in Options.Positions"}
)

// patience is how many frames may be ticked before the movement system is missed.
const patience = 3

// audit is one call of Mistakes.
type audit struct {
	*World
	found     map[mistake]tally
	anyPlaced bool // an agent that senses or moves is away from the origin
}

func (a *audit) note(m mistake, t tally) {
	if t.count > 0 {
		a.found[m] = a.found[m].plus(t)
	}
}

func (a *audit) defaultPositions() bool { return a.core.Positions.Read == nil }

// adding is the remedy for a missing component.
func (a *audit) adding(c donburi.IComponentType) string {
	if c == components.Position && a.defaultPositions() {
		return "add components.Position, or name the game's own component in Options.Positions"
	}
	return "add the component " + c.Name()
}

func (a *audit) requirePosition(g group, what string) {
	if position := a.core.Positions.Component; !g.has(position) {
		a.note(mistake{what, a.adding(position)}, g.all())
	}
}

func (a *audit) checkSenses(g group) {
	if g.has(components.Sensor) {
		a.requirePosition(g, "a Sensor has no position to look from")
		if !g.has(components.Target) {
			a.note(noTarget, g.all())
		}
	}
	if g.has(components.Sensed) {
		a.requirePosition(g, "a Sensed has no position to be found at")
	}
	if g.has(components.Hearing) {
		a.requirePosition(g, "a Hearing has no position to listen from")
	}
}

func (a *audit) checkMovement(g group) {
	if !g.has(components.Intent) || !g.has(components.Mover) && !a.core.Moved { // the game may read Intent itself
		return
	}
	a.requirePosition(g, "an Intent has no position to move")
	// Only the wish to move counts: components.Agent gives a Mover to agents that never do, and a turret has no speed.
	wishes := func(row int) bool { return heldBy(g, row, components.Intent).Move }
	switch {
	case !g.has(components.Mover):
		a.note(noMover, g.all())
	case a.core.Moved:
		a.note(noSpeed, g.where(func(row int) bool { return wishes(row) && !(heldBy(g, row, components.Mover).Speed > 0) }))
	case a.core.HasTicked(patience):
		a.note(noMovement, g.where(wishes))
	}
}

func (a *audit) checkPositions(g group) {
	senses, moves := g.has(components.Sensor), g.has(components.Intent) && g.has(components.Mover)
	switch {
	case !a.defaultPositions():
	case g.has(transform.Transform):
		if (senses || moves || g.has(components.Sensed)) && !g.mirrorsTransform() {
			a.note(inTransform, g.all())
		}
	case !a.anyPlaced && g.has(components.Brain) && g.has(components.Position):
		a.note(allAtOrigin, g.where(func(row int) bool {
			busy := senses && heldBy(g, row, components.Sensor).Range > 0 || moves && heldBy(g, row, components.Intent).Move
			a.anyPlaced = a.anyPlaced || busy && *heldBy(g, row, components.Position) != components.Vec2{}
			return busy
		}))
	}
}

// mirrorsTransform reports whether the game evidently copies between Position and Transform.
func (g group) mirrorsTransform() (evident bool) {
	if !g.has(components.Position) {
		return false
	}
	for row := range g.entities {
		position := *heldBy(g, row, components.Position)
		if position != heldBy(g, row, transform.Transform).LocalPosition {
			return false
		}
		evident = evident || position != components.Vec2{}
	}
	return evident
}

// checkNeeds names only the first node of a tree that needs a component, since the remedy is the same for all.
func (a *audit) checkNeeds(g group) {
	for _, agents := range g.byTree() {
		tree := agents.tree
		var named []donburi.IComponentType
		for i := range tree.Len() {
			for _, wanted := range host.Needs(tree.Node(i)) {
				if c, lacking := a.lacks(g.first, wanted); lacking && !slices.Contains(named, c) {
					named = append(named, c)
					what := fmt.Sprintf("tree %q: node %s needs the component %s, which an agent lacks", tree.Name(), tree.Node(i).Path(), c.Name())
					a.note(mistake{what, a.adding(c) + ", or take the node out"}, agents.tally)
				}
			}
		}
	}
}
