// Package step moves agents from cell to cell. It takes the place of steering and moving, in a turn and on a grid that has Moves.
package step

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/nav"
)

// Walker is one agent on a world's grid.
type Walker struct {
	nav.Stepper
	world    *world.World
	grid     *nav.Grid
	entity   donburi.Entity
	position components.Vec2
}

// At returns the walker of an entity that is at some position.
func At(w *world.World, e donburi.Entity, position components.Vec2) Walker {
	s := Walker{nav.Stepper{At: w.Ground.Grid.CellAt(position), Crowd: (*crowd)(w)}, w, w.Ground.Grid, e, position}
	if s.grid.HasLinks() {
		s.Keys = w.KeysOf(e)
	}
	return s
}

// crowd is a world, as those who are in a stepper's way.
type crowd world.World

// Taken is for nav.Crowd.
func (c *crowd) Taken(cell nav.Cell) bool { return c.occupant(cell) != donburi.Null }

func (c *crowd) occupant(cell nav.Cell) donburi.Entity {
	x, y := c.Ground.Grid.Coordinates(cell)
	return (*world.World)(c).Occupants().In(world.Square{X: int32(x), Y: int32(y)})
}

// Progress is Found at the end of a walk, and Pending if there is a way on. A walk ends in the goal's cell, within stop of it
// with no wall between, or next to it if it is a wall or somebody's.
func (s *Walker) Progress(goal components.Vec2, stop float64) nav.Route {
	switch to := s.grid.CellAt(goal); {
	case to == 0 || s.At == 0:
		return nav.Unreachable
	case s.arrived(to, stop):
		return nav.Found
	case s.grid.StepsLeadTo(&s.Stepper, to):
		return nav.Pending
	}
	return nav.Unreachable
}

func (s *Walker) arrived(to nav.Cell, stop float64) bool {
	if to == s.At || s.grid.Adjacent(s.At, to) && (s.grid.Wall(to) || s.Crowd.Taken(to)) {
		return true
	}
	if !(stop > 0) {
		return false
	}
	here, there := s.grid.Middle(s.At), s.grid.Middle(to)
	return geom.DistanceSquared(here, there) <= float64(stop*stop)*(1+1e-9) && s.grid.Sees(here, there)
}

// Away returns the middle of the next cell on the best way from a threat, or false if the walker is best off where it is.
func (s *Walker) Away(threat components.Vec2) (components.Vec2, bool) {
	to := s.grid.StepAway(&s.Stepper, s.grid.CellAt(threat))
	return s.grid.Middle(to), to != 0
}

// Any returns the middle of one of the free neighbours, by a number in [0, 1), or false if there is none.
func (s *Walker) Any(chance float64) (components.Vec2, bool) {
	var buffer [12]nav.Step
	free := buffer[:0]
	if s.At != 0 {
		free = slices.DeleteFunc(s.grid.FreeSteps(free, &s.Stepper), func(step nav.Step) bool { return step.Link != nil })
	}
	// It keeps to the cheapest ground, so that nobody strays into lava.
	if free = nav.Cheapest(free); len(free) == 0 {
		return s.position, false
	}
	return s.grid.Middle(free[int(chance*float64(len(free)))].To), true
}

// next returns the step towards a goal, or false if the walker is there, has no way, or has to wait.
func (s *Walker) next(goal components.Vec2, stop float64) (step nav.Step, ok bool) {
	to, stride := s.grid.CellAt(goal), s.world.Strides.Of(s.entity)
	if to == 0 || s.At == 0 || s.arrived(to, stop) {
		return step, false
	}
	if s.grid.Adjacent(s.At, to) {
		return nav.Step{To: to}, true
	}
	if !s.grid.StepsLeadTo(&s.Stepper, to) {
		return step, false
	}
	if step, ok = s.grid.StepToward(&s.Stepper, to, &stride.Wait); !ok {
		return s.giveWay(stride, s.grid.InTheWay(&s.Stepper, to))
	}
	if stride.Blocker = donburi.Null; stride.Yields != donburi.Null {
		if at, there := s.world.PositionOf(stride.Yields); !there || geom.Length(geom.Sub(at, s.position)) > 3*s.grid.CellSize() {
			stride.Yields = donburi.Null
		}
	}
	return step, true
}

// standoff is for how many turns two who meet in a corridor wait before the younger backs out. The older does after twice as many.
const standoff = 3

// giveWay backs away from one who is waiting for this very walker, or who is backing away itself and has no room to.
func (s *Walker) giveWay(stride *world.Stride, cell nav.Cell) (step nav.Step, ok bool) {
	w := s.world
	if stride.Blocker = (*crowd)(w).occupant(cell); stride.Blocker == donburi.Null {
		return step, false
	}
	other, patience := w.Strides.Of(stride.Blocker), uint32(standoff)
	if w.Compare(s.entity, stride.Blocker) < 0 {
		patience *= 2
	}
	meets := other.Blocker == s.entity && stride.Wait.Turns > patience && other.Yields != s.entity
	pushed := other.Yields != donburi.Null && other.Yields != s.entity && other.Wait.Turns > 0
	if !meets && !pushed && stride.Yields != stride.Blocker {
		return step, false
	}
	var buffer [12]nav.Step
	step, ok = nav.StepTo(s.grid.FreeSteps(buffer[:0], &s.Stepper), s.grid.StepAway(&s.Stepper, cell))
	if stride.Yields = stride.Blocker; ok {
		stride.Wait = nav.Wait{}
	} else if stride.Wait.Turns > 4*standoff { // it is cornered, so the other has to
		stride.Yields = donburi.Null
	}
	return step, ok
}

// Outcome is what became of a wish to step.
type Outcome uint8

// The outcomes.
const (
	Stood Outcome = iota
	// Paused is at a link, for the tree to have its say first.
	Paused
	Stepped
)

// aim returns where the next step leads. It keeps the body's place within its cell.
func (s *Walker) aim(intent *components.IntentData) (components.Vec2, Outcome) {
	w := s.world
	w.Strides.Cover(w.Entities)
	step, ok := s.next(intent.Destination, intent.StopDistance)
	if !ok {
		return s.position, Stood
	}
	if step.Link != nil {
		if w.Passages.Cover(w.Entities); w.Passages.Of(s.entity).Arrive(*step.Link, w.Frame) {
			return s.position, Paused
		}
	}
	if passage := w.Passages.Find(s.entity); passage != nil {
		passage.Leave()
	}
	to := geom.Add(s.position, geom.Sub(s.grid.Middle(step.To), s.grid.Middle(s.At)))
	if s.grid.CellAt(to) != step.To {
		to = s.grid.Middle(step.To)
	}
	return to, Stepped
}
