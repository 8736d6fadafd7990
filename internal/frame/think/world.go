// Package think is the second stage of a frame: it ticks the trees, calls the game's leaves, and runs the commands that they send.
package think

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/jobs"
	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/saves"
)

// World ticks the trees of one world. ecs.World is defined as this type, so it has no exported field.
type World struct {
	board
	state    *world.World
	jobs     *jobs.Queue
	handlers []any // a *handlerList[T] for each kind of command
	workers  []*worker
	order    commandOrder
	closing  []func(*World) // see AfterCommands
	orderUse world.ShrinkTimer
	parallel parallelChunks
	tokens   *tokenRound                 // nil while no tree has a Token
	stateAt  func(chunk int) *eval.Chunk // made once, so that a tick allocates nothing
	hasher   *saves.Hasher               // made on first use
	reloaded map[string]*eval.Tree       // state.Replacements, but never put back by a Restore

	leavers   []leaver
	keepsakes map[donburi.Entity]any

	faults     FaultHandler
	lateFaults lateFaults
	log        journal

	inTrees bool // ticking, and not yet running commands
}

type board = eval.Blackboard

// NewWorld takes the most asynchronous work that may run at once, or 0. logger may be nil.
func NewWorld(state *world.World, maxAsync int, faults FaultHandler, logger *slog.Logger) *World {
	w := &World{board: &state.Board, state: state, faults: faults, workers: make([]*worker, state.Pool.Workers())}
	w.stateAt = func(chunk int) *eval.Chunk { return state.Chunks[chunk].State }
	w.jobs = jobs.NewQueue(cmp.Or(max(maxAsync, 0), 256), logger)
	w.log.logger = logger
	return w
}

// State returns what the trees work on.
func (w *World) State() *world.World { return w.state }

func (w *World) Close(ctx context.Context) (err error) {
	if w.state.Closed {
		return nil
	}
	met := w.haltAll("Close")
	w.stopMovers()
	if err = w.jobs.Wait(ctx); err != nil {
		err = fmt.Errorf("thicket: the world is closed, but %w", err)
	}
	w.state.Release()
	w.state.Lease.End()
	w.Report(met)
	return err
}

// Async returns how much asynchronous work is running, and how much waits for its turn.
func (w *World) Async() (running, waiting int) { return w.jobs.Count() }

// stopMovers zeroes the Velocity that movement has written, since no frame will do so again.
func (w *World) stopMovers() {
	if !w.state.Moved {
		return
	}
	for v := range w.state.Each(components.Mover, components.Intent, components.Velocity, w.state.Positions.Component) {
		simd.Clear(v.Rows, world.Column(v, components.Velocity))
	}
}

// haltAll leaves the world closed, so that no hook or command can start an agent again.
func (w *World) haltAll(caller string) []*Fault {
	return w.Turn(caller, func() {
		w.state.Closed = true
		w.jobs.Hold() // or else each job that is cancelled would make way for one that is about to be
		defer w.jobs.Resume()
		for _, c := range w.state.Chunks {
			w.worker(0).retire(c, c.State.Agents())
		}
		w.state.DropEmptyChunks()
	})
}
