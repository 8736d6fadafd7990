// Package audit finds what is wrong with a game's set-up and would otherwise be silent.
package audit

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/nav"
)

// Mistake is something wrong with a game's set-up. All but What may be empty.
type Mistake struct {
	What, Remedy string
	Agents       world.Tally
}

func (m Mistake) String() string {
	if m.Agents.Count > 0 {
		m.What += fmt.Sprintf(" (%v)", m.Agents)
	}
	return strings.TrimSuffix(m.What+": "+m.Remedy, ": ")
}

func (m Mistake) LogValue() slog.Value {
	attrs := []slog.Attr{slog.String("what", m.What)}
	if m.Remedy != "" {
		attrs = append(attrs, slog.String("remedy", m.Remedy))
	}
	if m.Agents.Count > 0 {
		attrs = append(attrs, slog.Int("agents", m.Agents.Count), slog.Uint64("entity", uint64(m.Agents.Example.Id())))
	}
	return slog.GroupValue(attrs...)
}

// Mistakes is ecs.World.Mistakes.
func Mistakes(w *world.World) (all []Mistake) {
	w.ReadTerrain()
	a := audit{World: w, found: map[mistake]world.Tally{}}
	for g := range w.Archetypes {
		a.checkSenses(g)
		a.checkMovement(g)
		a.checkPlatformers(g)
		a.checkPositions(g)
		a.checkNeeds(g)
	}
	if a.anyPlaced || a.found[allAtOrigin].Count < 2 {
		delete(a.found, allAtOrigin)
	}
	for m, t := range a.found {
		all = append(all, Mistake{m.what, m.remedy, t})
	}
	for _, name := range Unresolved(w) {
		all = append(all, Mistake{What: fmt.Sprintf("nothing has the name %q", name)})
	}
	for _, e := range w.Unplaced() {
		who := fmt.Sprintf("entity %d", e.Id())
		if name := world.Find(w, e, components.Name); name != nil {
			who = fmt.Sprintf("%q", *name)
		}
		all = append(all, Mistake{What: fmt.Sprintf("a leaf takes %s for a place, but it has no position", who), Remedy: a.adding(w.Positions.Component)})
	}
	if w.UnhandledHits.Load() {
		all = append(all, Mistake{What: "agents Attack, but nothing handles their hits", Remedy: "call leaves.Hits.Handle"})
	}
	if w.Gridless.Load() {
		all = append(all, Mistake{What: "agents go by cells, as with StepToward, but the world has no grid", Remedy: "give it a nav.Grid as its Terrain.Paths"})
	}
	for _, misfit := range w.Misfits {
		all = append(all, Mistake{What: misfit})
	}
	slices.SortFunc(all, func(a, b Mistake) int { return strings.Compare(a.String(), b.String()) })
	return all
}

type mistake struct{ what, remedy string }

var (
	noTarget    = mistake{"a Sensor has no Target to fill", "add components.Target"}
	noMover     = mistake{"an Intent has no Mover to carry it out", "add components.Mover"}
	noSpeed     = mistake{"an Intent asks to move, but its Mover has no speed", "set Mover.Speed above 0"}
	noMovement  = mistake{"an Intent asks to move, but the movement system has never run", "run Systems.Step, Systems.Movement or Systems.Steering"}
	noVelocity  = mistake{"an Intent asks to move, but steering has no Velocity to write", "add components.Velocity"}
	noPad       = mistake{"a Platformer has no Pad for its inputs", "add components.Pad"}
	noSideView  = mistake{"a Platformer is not in a side view", "give the level the option Moves: nav.SideView"}
	noBody      = mistake{"a Platformer's numbers make no sense", "give it a Width, Height, RunSpeed and Gravity, in the level's units and in seconds"}
	inTransform = mistake{"a Transform is not where positions are read from", "set Options.Positions to ecs.PositionInTransform()"}
	allAtOrigin = mistake{"every agent that senses or moves is at the origin", "set their Position, or name the game's own component in Options.Positions"}
)

// patience is how many frames may be ticked before the movement system is missed.
const patience = 3

// audit is one call of Mistakes.
type audit struct {
	*world.World
	found     map[mistake]world.Tally
	anyPlaced bool // an agent that senses or moves is away from the origin
}

func (a *audit) note(m mistake, t world.Tally) {
	if t.Count > 0 {
		a.found[m] = a.found[m].Plus(t)
	}
}

func (a *audit) defaultPositions() bool { return !a.Positions.Converted }

// adding is the remedy for a missing component.
func (a *audit) adding(c donburi.IComponentType) string {
	if c == components.Position && a.defaultPositions() {
		return "add components.Position, or name the game's own component in Options.Positions"
	}
	return "add the component " + c.Name()
}

func (a *audit) requirePosition(g world.Archetype, what string) {
	if position := a.Positions.Component; !g.Has(position) {
		a.note(mistake{what, a.adding(position)}, g.All())
	}
}

func (a *audit) checkSenses(g world.Archetype) {
	if g.Has(components.Sensor) {
		a.requirePosition(g, "a Sensor has no position to look from")
		if !g.Has(components.Target) {
			a.note(noTarget, g.All())
		}
	}
	if g.Has(components.Sensed) {
		a.requirePosition(g, "a Sensed has no position to be found at")
	}
	if g.Has(components.Hearing) {
		a.requirePosition(g, "a Hearing has no position to listen from")
	}
}

func (a *audit) checkMovement(g world.Archetype) {
	if !g.Has(components.Intent) || !g.Has(components.Mover) && !a.Moved { // the game may read Intent itself
		return
	}
	a.requirePosition(g, "an Intent has no position to move")
	// Only the wish to move counts: components.Agent gives a Mover to agents that never do, and a turret has no speed.
	wishes := func(row int) bool { return world.HeldBy(g, row, components.Intent).Move }
	switch {
	case !g.Has(components.Mover):
		a.note(noMover, g.All())
	case g.Has(components.Platformer) && (a.Moved || a.Steered):
	case !a.Moved && a.Steered && !g.Has(components.Velocity):
		a.note(noVelocity, g.Where(wishes))
	case a.Moved || a.Steered:
		a.note(noSpeed, g.Where(func(row int) bool { return wishes(row) && !(world.HeldBy(g, row, components.Mover).Speed > 0) }))
	case a.HasTicked(patience):
		a.note(noMovement, g.Where(wishes))
	}
}

func (a *audit) checkPlatformers(g world.Archetype) {
	switch grid := a.Ground.Grid; {
	case !g.Has(components.Platformer) || !g.Has(components.Intent):
	case grid == nil || !grid.FromTheSide():
		a.note(noSideView, g.All())
	case !g.Has(components.Pad):
		a.note(noPad, g.All())
	default:
		a.note(noBody, g.Where(func(row int) bool { return !grid.Usable(nav.Body(*world.HeldBy(g, row, components.Platformer))) }))
	}
}

func (a *audit) checkPositions(g world.Archetype) {
	senses, moves := g.Has(components.Sensor), g.Has(components.Intent) && g.Has(components.Mover)
	switch {
	case !a.defaultPositions():
	case g.Has(transform.Transform):
		if (senses || moves || g.Has(components.Sensed)) && !mirrorsTransform(g) {
			a.note(inTransform, g.All())
		}
	case !a.anyPlaced && g.Has(components.Brain) && g.Has(components.Position):
		a.note(allAtOrigin, g.Where(func(row int) bool {
			busy := senses && world.HeldBy(g, row, components.Sensor).Range > 0 || moves && world.HeldBy(g, row, components.Intent).Move
			a.anyPlaced = a.anyPlaced || busy && *world.HeldBy(g, row, components.Position) != components.Vec2{}
			return busy
		}))
	}
}

// mirrorsTransform reports whether the game evidently copies between Position and Transform.
func mirrorsTransform(g world.Archetype) (evident bool) {
	if !g.Has(components.Position) {
		return false
	}
	for row := range g.Entities {
		position := *world.HeldBy(g, row, components.Position)
		if position != world.HeldBy(g, row, transform.Transform).LocalPosition {
			return false
		}
		evident = evident || position != components.Vec2{}
	}
	return evident
}

// checkNeeds names only the first node of a tree that needs a component, since the remedy is the same for all.
func (a *audit) checkNeeds(g world.Archetype) {
	for _, agents := range g.ByTree() {
		tree := agents.Tree
		var named []donburi.IComponentType
		for i := range tree.Len() {
			for _, wanted := range tree.Node(i).Needs() {
				if c, lacking := a.Lacks(g.First, wanted); lacking && !slices.Contains(named, c) {
					named = append(named, c)
					what := fmt.Sprintf("tree %q: node %s needs the component %s, which an agent lacks", tree.Name(), tree.Node(i).Path(), c.Name())
					a.note(mistake{what, a.adding(c) + ", or take the node out"}, agents.Tally)
				}
			}
		}
	}
}
