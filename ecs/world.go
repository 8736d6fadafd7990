package ecs

import (
	"cmp"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/jobs"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/saves"
)

// Options configures a [World]. The zero value works.
type Options struct {
	// Seed decides every agent's random numbers.
	Seed uint64
	// Workers is the most goroutines that a system uses. Small worlds use one whatever it says, and no result depends on it.
	// Setting it also allows the game's own functions to be called from them: one-line leaves, those of [PositionIn], the Resolver,
	// and walls and paths of the game's own types. With 0, those stay on the caller's goroutine, and the rest uses GOMAXPROCS.
	Workers int
	// Dense keeps agents' components side by side in arrays, which makes large worlds two to three times as fast. It moves
	// the stock components, and those that leaves name or ask for with [Need], and points donburi at the new places.
	// So a pointer to one of them is good only until the next system runs. No result depends on it.
	Dense bool
	// Local is the components whose values belong to this machine, such as a camera or a connection.
	// [World.Restore] leaves them as they are, and [World.Hash] leaves them out.
	Local []donburi.IComponentType
	// MaxAsync is the most work of asynchronous actions that runs at once; the rest waits its turn. 0 means 256.
	MaxAsync int
	// Positions says where the game keeps its positions: see [PositionIn]. The default is components.Position.
	// An entity without that component neither senses nor is sensed, and does not move.
	Positions PositionSource
	// Resolver finds the entity that a name in a tree stands for, from Tiled ids or network ids, say. nil means the
	// Name component. It is asked once a tick for each name in use, one call at a time, and must not change the world.
	Resolver func(name string) (donburi.Entity, bool)
	// OnFault is told of each panic in a leaf, a hook, a scorer, a command's handler or a Discard. The leaf has failed for
	// that agent, and the frame has gone on. It is called on the world's goroutine when the tick is over, so it may do anything.
	// nil makes the tick panic with the first fault.
	OnFault func(fault *LeafPanic)
}

// World is the AI of one donburi world: its clock, its agents' running state and its world-wide
// variables, for which it is a [bt.Blackboard]. Use it from the goroutine that owns the donburi world.
// Most games get theirs from systems.New.
type World struct {
	board
	jobs      *jobs.Queue
	core      *world.World
	resources []any // pointers
	handlers  []any // a *handlerList[T] for each kind of command
	workers   []*worker
	post      post
	parallel  parallelChunks
	tokens    *tokenRound // nil while no tree has a Token
	names     names
	ebbs      ebbs
	stateAt   func(chunk int) *bt.Chunk // made once, so that a tick allocates nothing
	hasher    *saves.Hasher             // made on first use
	reloaded  map[string]*bt.Tree       // world.Replacements, but never put back by a Restore
	misfits   []string                  // the latest values of events that did not fit

	onFault    func(*LeafPanic)
	lateFaults lateFaults

	ticking bool
	inTrees bool // ticking, and not yet running commands
}

type board = bt.Blackboard

// NewWorld attaches AI to a donburi world, which may already have entities. Attach only one at a time.
func NewWorld(entities donburi.World, options Options) *World {
	w := &World{core: world.New(entities, world.Options{Workers: options.Workers, Positions: options.Positions.positions, Dense: options.Dense, Local: slices.Clone(options.Local)})}
	w.board, w.core.Seed, w.onFault = &w.core.Board, options.Seed, options.OnFault
	w.stateAt = func(chunk int) *bt.Chunk { return w.core.Chunks[chunk].State }
	w.jobs = jobs.NewQueue(cmp.Or(max(options.MaxAsync, 0), 256))
	w.workers = make([]*worker, w.core.Pool.Workers())
	w.names.resolver, w.names.entities = options.Resolver, map[string]donburi.Entity{}
	SetResource(w, w.core)
	SetResource(w, &w.core.Rate)
	signals.Handle(w, func(_ donburi.Entity, s signal) { w.SignalWith(s.to, s.event, s.value) })
	return w
}

// Donburi returns the donburi world.
func (w *World) Donburi() donburi.World { return w.core.Donburi }

// Now returns the world's clock: the sum of all time steps so far.
func (w *World) Now() time.Duration { return w.core.Now }

// Alive reports whether an entity exists. Unlike donburi's Valid, it is safe with any value.
func (w *World) Alive(e donburi.Entity) bool { return w.core.Lookup(e) != nil }

// Entry returns an entity's entry, or nil if it does not exist. Unlike donburi's Entry,
// it is safe with a stale entity and in parallel leaves.
func (w *World) Entry(e donburi.Entity) *donburi.Entry {
	w.core.Disturb()
	return w.core.Lookup(e)
}

// Position returns where an entity is, or false if it does not exist or has no position.
func (w *World) Position(e donburi.Entity) (components.Vec2, bool) { return w.core.PositionOf(e) }

// Close halts every running action and runs the commands that the hooks defer. After it, no system does anything,
// and Save and Snapshot fail.
// It waits for cancelled asynchronous work to return, so it leaves no goroutine behind.
// It may be called again, but not from a leaf or a command.
func (w *World) Close() {
	if !w.core.Closed {
		met := w.haltAll("Close")
		w.jobs.Wait()
		w.core.Release()
		w.report(met)
	}
}

// haltAll leaves the world closed, so that no hook or command can start an agent again.
func (w *World) haltAll(caller string) []*LeafPanic {
	return w.between(caller, func() {
		w.core.Closed = true
		w.jobs.Hold() // or else each job that is cancelled would make way for one that is about to be
		defer w.jobs.Resume()
		for _, c := range w.core.Chunks {
			w.worker(0).retire(c, c.State.Agents())
		}
		w.core.DropEmptyChunks()
	})
}
