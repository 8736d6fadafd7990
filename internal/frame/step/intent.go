package step

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/world"
)

// InTurn carries out the Intent of the agent whose turn it is, and clears it. It reports whether that was a step.
// Without a grid, a step is as far as the agent goes in a second.
func InTurn(w *world.World) (stepped bool) {
	turn, e := &w.Turn, w.Turn.Agent
	held := world.Find(w, e, components.Intent)
	if held == nil || !held.Move && !held.Face {
		return false
	}
	intent := *held
	*held = components.IntentData{}
	from, placed := w.PositionOf(e)
	if !placed {
		return false
	}
	if !intent.Move {
		face(w, e, geom.Sub(intent.Destination, from))
		return false
	}
	to, outcome := from, Stood
	if mover := world.Find(w, e, components.Mover); turn.Used || mover != nil && !(mover.Speed > 0) {
		return false
	} else if w.Ground.Grid != nil {
		walker := At(w, e, from)
		to, outcome = walker.aim(&intent)
	} else if direction, distance := geom.Direction(geom.Sub(intent.Destination, from)); mover != nil && distance > intent.StopDistance {
		to, outcome = w.Ground.Slide(from, geom.Add(from, geom.Scale(direction, min(mover.Speed, distance-intent.StopDistance))), mover.Radius), Stepped
	}
	if turn.Paused = outcome == Paused; outcome == Stepped {
		turn.Used = true
		w.Place(e, from, to)
		face(w, e, geom.Sub(to, from))
	}
	return outcome == Stepped
}

func face(w *world.World, e donburi.Entity, way components.Vec2) {
	if facing := world.Find(w, e, components.Facing); facing != nil && way != (components.Vec2{}) {
		*facing, _ = geom.Direction(way)
	}
}

// System moves the agents of a game that has cells and frames. Each steps as often as its speed allows, the oldest first.
type System struct{ movers []donburi.Entity }

// mostSteps bounds those of one agent in one frame.
const mostSteps = 64

// Run writes each agent's Velocity, and its position too if moves is set.
func (s *System) Run(w *world.World, seconds float64, moves bool) {
	s.movers = world.Recycle(s.movers)
	for v := range w.Each(components.Mover, components.Intent, w.Positions.Component) {
		for _, row := range v.Rows {
			s.movers = append(s.movers, v.Entities[row])
		}
	}
	slices.SortFunc(s.movers, w.Compare)
	w.Strides.Cover(w.Entities)
	w.ForgetPlaces()
	for _, e := range s.movers {
		intent, stride := world.Find(w, e, components.Intent), w.Strides.Of(e)
		from, _ := w.PositionOf(e)
		at := from
		if pace := float64(cmp.Or(intent.Pace, 1)) * world.Find(w, e, components.Mover).Speed / w.Ground.Grid.CellSize(); intent.Move && pace > 0 {
			stride.Earned = min(stride.Earned+float64(pace*seconds), mostSteps)
		} else if intent.Face {
			face(w, e, geom.Sub(intent.Destination, from))
		}
		for outcome := Stepped; intent.Move && stride.Earned > 1-1e-6 && outcome == Stepped && (moves || at == from); stride.Earned-- {
			walker := At(w, e, at)
			if at, outcome = walker.aim(intent); outcome == Stepped && moves {
				w.Place(e, walker.position, at)
			} else if outcome == Stepped {
				w.Occupants().Claim(e, at)
			}
		}
		face(w, e, geom.Sub(at, from))
		if velocity := world.Find(w, e, components.Velocity); velocity != nil {
			*velocity = geom.Scale(geom.Sub(at, from), 1/seconds)
		}
	}
	w.ForgetPlaces()
}
