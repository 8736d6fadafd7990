package systems

import (
	"cmp"
	"time"

	"github.com/yohamta/donburi"

	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/ecs/spatial"
	"github.com/thicket/thicket/internal/base/clock"
	"github.com/thicket/thicket/internal/frame"
	"github.com/thicket/thicket/internal/frame/think"
)

// Options configures [New]. The zero value works.
type Options struct {
	// World holds the seed, the number of workers and the like.
	World btecs.Options
	// TimeStep is the game time that one Update stands for. 0 means a sixtieth of a second, Ebitengine's default.
	// After ebiten.SetTPS(n), give time.Second/n, or else the AI runs too fast or too slowly.
	TimeStep time.Duration
	// Terrain is the walls that block sight and movement, and the paths around them. A nav.Grid can be both.
	Terrain nav.Terrain
	// OwnCollisions is for a game that moves its bodies itself. Step and Update then run Steering in place of Movement.
	OwnCollisions bool
}

// Systems is the AI of one donburi world. Add its Update to donburi's ECS, or call Step.
// To run your own code in between, or to leave a system out, use the fields one by one instead.
type Systems struct {
	*btecs.World
	Perception, Behaviour, Movement *System
	// Steering is for a game with collisions of its own. Run it in place of Movement: it writes each agent's Velocity, with paths,
	// acceleration and avoidance, and leaves its position alone. Progress and arrival go by where the game then puts the body.
	Steering *System

	stages *frame.Frame
	pace   *pace
}

// New attaches the three systems to a world. Close them when the world is done with, to halt running actions.
func New(entities donburi.World, options Options) *Systems {
	w := btecs.NewWorld(entities, options.World)
	state, stages := (*think.World)(w).State(), frame.New((*think.World)(w), !options.OwnCollisions)
	btecs.SetResource(w, &options.Terrain)
	btecs.SetResource(w, (*spatial.Grid)(&state.Sensed))
	if grid, ok := options.Terrain.Paths.(interface{ Prepare(radii ...float64) }); ok { // a Grid, or a type that embeds one
		grid.Prepare()
	}
	pace := &pace{step: cmp.Or(options.TimeStep, time.Second/60)}
	return &Systems{w, &System{stages.Sense, pace}, &System{stages.Think, pace}, &System{stages.Move, pace}, &System{stages.Steer, pace}, stages, pace}
}

// Step runs one frame that stands for dt of game time. A step that [btecs.World.Tick] refuses changes nothing.
func (s *Systems) Step(dt time.Duration) {
	clock.Check(s.Now(), dt)
	s.stages.Run(func() (time.Duration, bool) { return dt, true })
}

// Act gives one agent its turn, in a game that takes turns: it senses, thinks, steps and has its commands run, on the world as it is now.
// Nobody else moves, and no time passes.
//
// Act reports whether the turn was used. One step uses it, and so does a hit or one of the game's actions, unless that fails or is
// [btecs.Free]. A second such action waits for the next turn. Act returns false for an entity that is removed, asleep or has no tree.
// It panics if a leaf or a command calls it.
func (s *Systems) Act(e donburi.Entity) (used bool) { return s.stages.Act(e) }

// EndRound says that a round of turns has passed. It counts as a second, so a Cooldown of 3s lasts for three rounds.
func (s *Systems) EndRound() { s.stages.EndRound() }

// System is one stage of the frame.
type System struct {
	run  func(dt time.Duration)
	pace *pace
}

// Step runs the system once, for dt of game time. It panics if dt is negative.
func (s *System) Step(dt time.Duration) {
	if dt < 0 {
		panic("thicket: the time step is negative")
	}
	s.run(dt)
}
