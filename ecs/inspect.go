package ecs

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/world/audit"
)

// Action returns the type of the leaf that an entity is running, or "" if there is none. Under a Parallel it is the first.
// For labels, see [World.Running].
func (w *World) Action(e donburi.Entity) string { return w.state().Action(e) }

// Running lists all nodes that an entity is running, parents before children, each by its label or else its type.
func (w *World) Running(e donburi.Entity) (nodes []string) { return w.state().Running(e) }

// Result returns what an entity's tree returned in its latest tick, or false if it has had none, or has been halted since.
func (w *World) Result(e donburi.Entity) (result bt.Status, ok bool) { return w.state().Result(e) }

// Peek returns an entity's value of a variable, or false if it has none. For a world-wide variable any entity will do.
func Peek[T any](w *World, e donburi.Entity, v bt.Var[T]) (value T, ok bool) {
	held, ok := v.Lookup(w.state().Blackboard(e, false))
	if !ok {
		held, ok = v.Lookup(w)
	}
	if ok {
		value = *held
	}
	return value, ok
}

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
	for _, m := range audit.Mistakes(w.state()) {
		all = append(all, m.String())
	}
	return all
}

// Unresolved returns, sorted, the names in agents' params and variables that no entity has now.
// It looks at every agent, so call it after loading a level and not in every frame.
func (w *World) Unresolved() []string { return audit.Unresolved(w.state()) }
