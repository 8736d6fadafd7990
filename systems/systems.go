package systems

import (
	"cmp"
	"time"

	"github.com/yohamta/donburi"

	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/internal/base/clock"
	"github.com/thicket/thicket/internal/world"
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
}

// Systems is the AI of one donburi world. Add its Update to donburi's ECS, or call Step.
// To run your own code in between, or to leave a system out, use the three fields one by one instead.
type Systems struct {
	*btecs.World
	Perception, Behaviour, Movement *System
}

// New attaches the three systems to a world. Close them when the world is done with, to halt running actions.
func New(entities donburi.World, options Options) *Systems {
	w := btecs.NewWorld(entities, options.World)
	shared := btecs.Resource[world.World](w)
	step := cmp.Or(options.TimeStep, time.Second/60)
	btecs.SetResource(w, &options.Terrain)
	perception, movement, stop := newPerception(w, shared), newMovement(shared), new(hitStop)
	system := func(run func(*nav.Terrain, time.Duration)) *System {
		return &System{timeStep: step, hitStop: stop, run: func(dt time.Duration) {
			if !shared.Closed {
				run(cmp.Or(btecs.Resource[nav.Terrain](w), &openGround), dt)
			}
		}}
	}
	think := func(terrain *nav.Terrain, dt time.Duration) {
		if terrain.Paths != nil { // here and not in movement, which a game with its own physics leaves out
			terrain.Paths.Plan()
		}
		w.Tick(dt)
	}
	return &Systems{World: w, Perception: system(perception.step), Behaviour: system(think), Movement: system(movement.step)}
}

// openGround is the terrain of a world that has removed its own.
var openGround nav.Terrain

// Step runs one frame that stands for dt of game time. A step that [btecs.World.Tick] refuses changes nothing.
func (s *Systems) Step(dt time.Duration) {
	clock.Check(s.Now(), dt)
	s.frame(func(system *System) { system.Step(dt) })
}

// frame finishes also if the trees' turn ends in a fault that has no handler.
func (s *Systems) frame(run func(*System)) {
	run(s.Perception)
	before, returned := s.Frame(), false
	defer func() {
		if returned || s.Frame() != before {
			run(s.Movement)
		}
	}()
	run(s.Behaviour)
	returned = true
}

// System is one stage of the frame.
type System struct {
	run      func(dt time.Duration)
	timeStep time.Duration
	hitStop  *hitStop
	warned   bool // of Systems.Tick
}

// Step runs the system once, for dt of game time. It panics if dt is negative.
func (s *System) Step(dt time.Duration) {
	if dt < 0 {
		panic("thicket: the time step is negative")
	}
	s.run(dt)
}
