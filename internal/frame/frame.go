// Package frame is the order of a frame. Read this file from top to bottom to follow an agent through one:
//
//	sense   Position, Sensor, Sensed -> Target
//	think   Brain, and what its leaves read -> Intent
//	steer   Intent, paths and neighbours -> Velocity
//	move    Velocity and walls -> Position
package frame

import (
	"runtime/debug"
	"time"

	"github.com/thicket/thicket/internal/base/clock"
	"github.com/thicket/thicket/internal/frame/move"
	"github.com/thicket/thicket/internal/frame/sense"
	"github.com/thicket/thicket/internal/frame/steer"
	"github.com/thicket/thicket/internal/frame/step"
	"github.com/thicket/thicket/internal/frame/think"
	"github.com/thicket/thicket/internal/world"
)

// Frame is the stages of one world.
type Frame struct {
	world    *world.World
	senses   *sense.System
	trees    *think.World
	steering *steer.System
	movement *move.System
	steps    step.System
	moves    bool // or else the game does
}

// New adds the other stages to a world's trees.
func New(trees *think.World, moves bool) *Frame {
	w := trees.State()
	steering := steer.New(w)
	return &Frame{world: w, senses: sense.New(w), trees: trees, steering: steering, movement: move.New(w, steering), moves: moves}
}

// Run is a whole frame. Before each stage it asks for the time step, or for false to leave the stage out.
func (f *Frame) Run(next func() (time.Duration, bool)) {
	// The stages share what they find out about donburi's tables, unless game code runs in between.
	f.world.Enter()
	defer f.world.Leave()

	if dt, ok := next(); ok {
		f.Sense(dt)
	}
	before, thought := f.world.Frame, false
	defer func() { // so that everyone moves, also if a leaf's fault has no handler and comes out of Think as a panic
		if dt, ok := next(); ok && (thought || f.world.Frame != before) {
			f.steer(dt, f.moves)
		}
	}()
	if dt, ok := next(); ok {
		f.Think(dt)
	}
	thought = true
}

// Sense gives each Sensor its Target.
func (f *Frame) Sense(time.Duration) {
	if f.world.Closed {
		return
	}
	f.world.Enter()
	defer f.world.Leave()
	f.world.ReadTerrain()
	defer f.world.Stopwatch.Stop(world.Sensing, f.world.Stopwatch.Start())
	f.senses.Hear() // first, so that what is seen overwrites what was heard
	f.senses.Index()
	f.senses.Look()
}

// Think plans paths and ticks the trees. Paths are planned here, since a game with its own physics leaves Move out.
func (f *Frame) Think(dt time.Duration) {
	f.world.ReadTerrain()
	if ground := &f.world.Ground; ground.Paths != nil && !f.world.Closed {
		if !f.holdGrid() {
			return
		}
		defer f.world.Lease.Leave()
		if f.plan(); !ground.Bare {
			f.world.Disturb()
		}
	}
	Trees(f.trees, dt)
}

func (f *Frame) plan() {
	defer f.world.Stopwatch.Stop(world.Planning, f.world.Stopwatch.Start())
	f.world.Ground.Paths.Plan()
}

// holdGrid reports a fault, and returns false, if another world is stepping the same grid.
func (f *Frame) holdGrid() bool {
	err := f.world.Lease.Enter(f.world.Ground.Grid)
	if err != nil {
		f.trees.Report([]*think.Fault{{Value: err, Stack: debug.Stack()}})
	}
	return err == nil
}

// Trees is the part of Think that a world has even without the other stages.
func Trees(trees *think.World, dt time.Duration) {
	w := trees.State()
	if clock.Check(w.Now, dt); w.Closed {
		return
	}
	defer w.Stopwatch.Stop(world.Thinking, w.Stopwatch.Start())
	faults := trees.Turn("Tick", func() {
		w.ReadTerrain()
		w.Advance(dt)
		trees.Admit()     // halts agents that are gone, and starts new Brains
		trees.TickTrees() // which goes on in eval.Evaluator.Tick, and from there to each node's file
	}) // and then the commands that leaves have sent
	trees.Report(append(faults, trees.SeeOff()...))
}

// steeringWork is how many agents could go straight in the time that one takes to steer.
const steeringWork = 8

// Steer gives each agent its Velocity, for a game that moves the bodies itself.
func (f *Frame) Steer(dt time.Duration) { f.steer(dt, false) }

// Move steers each agent and moves it.
func (f *Frame) Move(dt time.Duration) { f.steer(dt, true) }

func (f *Frame) steer(dt time.Duration, moves bool) {
	f.world.Moved, f.world.Steered = f.world.Moved || moves && !f.world.Closed, f.world.Steered || !moves
	if f.world.ReadTerrain(); f.world.Closed || dt == 0 || !f.holdGrid() {
		return
	}
	defer f.world.Lease.Leave()
	f.world.Enter()
	defer f.world.Leave()
	defer f.world.Stopwatch.Stop(world.Moving, f.world.Stopwatch.Start())
	if f.world.BySteps() {
		f.steps.Run(f.world, dt.Seconds(), moves)
		return
	}
	work := f.movement.Find()
	if busy := f.steering.Prepare(dt.Seconds(), moves); busy {
		work *= steeringWork
	}
	f.movement.Run(dt.Seconds(), work)
}
