package ecs

import (
	"context"
	"fmt"
	"log/slog"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/frame"
	"github.com/thicket/thicket/internal/frame/think"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
)

// Options configures a [World]. The zero value works.
type Options struct {
	// Seed decides every agent's random numbers.
	Seed uint64
	// Workers is the most goroutines that a system uses. Small worlds use one whatever it says, and no result depends on it.
	// Setting it also allows the game's own functions to be called from them: one-line leaves, those of [PositionIn], the Resolver,
	// and walls and paths of the game's own types. With 0, those stay on the caller's goroutine, and the rest uses GOMAXPROCS.
	Workers int
	// Dense keeps agents' components side by side in arrays, which pays from a few thousand agents. It moves
	// the stock components, and those that leaves name or ask for with [Need], and points donburi at the new places.
	// So a pointer to one of them is good only until the next system runs: see [Pin]. No result depends on it.
	Dense bool
	// Unit is the length of one step of a person, in the game's own units: 16, say, for a game in pixels. Stock leaves give their
	// default distances in it, and an agent has arrived within a tenth of it. 0 means a cell of the terrain's grid, or else 1.
	Unit float64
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
	// Without it or a Logger, the tick panics with the first fault.
	OnFault func(fault *LeafPanic)
	// Logger is told of faults and of [World.Mistakes], as structured values and without flooding it.
	// Without one, only the panics of asynchronous work that nothing handles are logged, to slog's default.
	Logger *slog.Logger
}

// World is the AI of one donburi world: its clock, its agents' running state and its world-wide
// variables, for which it is a [bt.Blackboard]. Use it from the goroutine that owns the donburi world.
// Most games get theirs from systems.New.
type World think.World

func (w *World) engine() *think.World { return (*think.World)(w) }

func (w *World) state() *world.World { return w.engine().State() }

// Pin keeps [Options.Dense] from moving a component, in all worlds, so that the game can hold pointers to it. It returns the component.
func Pin[T any](c *donburi.ComponentType[T]) *donburi.ComponentType[T] {
	world.Pin(c)
	return c
}

// worldIDs guards the counter from which donburi numbers its worlds.
var worldIDs sync.Mutex

// NewDonburi is donburi.NewWorld, but any number of goroutines may call it at once.
func NewDonburi() donburi.World {
	worldIDs.Lock()
	defer worldIDs.Unlock()
	return donburi.NewWorld()
}

// NewWorld attaches AI to a donburi world, which may already have entities. Attach only one at a time.
// It panics if the Unit is negative or not finite.
func NewWorld(entities donburi.World, options Options) *World {
	if !(options.Unit >= 0 && options.Unit <= math.MaxFloat64) {
		panic(fmt.Sprintf("thicket: Options.Unit is %v: want a length, or 0", options.Unit))
	}
	state := world.New(entities, world.Options{
		Seed: options.Seed, Workers: options.Workers, Dense: options.Dense, Local: slices.Clone(options.Local),
		Positions: options.Positions.sources, Resolver: options.Resolver, Unit: options.Unit,
	})
	return (*World)(think.NewWorld(state, options.MaxAsync, faultHandler(options), options.Logger))
}

// Tick is the behaviour system. It advances the clock by dt, halts agents that are gone, starts new ones,
// ticks every tree, and then runs the deferred commands. Faults come last: see [LeafPanic].
// It panics if dt is negative or over half of what is left of the clock's 292 years, or if a leaf or a command calls it.
func (w *World) Tick(dt time.Duration) { frame.Trees(w.engine(), dt) }

// Close halts every running action and runs the commands that the hooks defer. After it, no system does anything,
// and Save and Snapshot fail.
// It waits for cancelled asynchronous work to return, so it leaves no goroutine behind.
// It may be called again, but not from a leaf or a command.
func (w *World) Close() { _ = w.Shutdown(context.Background()) }

// Shutdown is [World.Close] with a deadline. If ctx ends first, it leaves behind the asynchronous work that ignores its own context,
// and returns an error that wraps ctx's. The world is closed all the same.
func (w *World) Shutdown(ctx context.Context) error { return w.engine().Close(ctx) }

// Donburi returns the donburi world.
func (w *World) Donburi() donburi.World { return w.state().Donburi }

// Now returns the world's clock: the sum of all time steps so far.
func (w *World) Now() time.Duration { return w.state().Now }

// Alive reports whether an entity exists. Unlike donburi's Valid, it is safe with any value.
func (w *World) Alive(e donburi.Entity) bool { return w.state().Lookup(e) != nil }

// Entry returns an entity's entry, or nil if it does not exist. Unlike donburi's Entry,
// it is safe with a stale entity and in parallel leaves.
func (w *World) Entry(e donburi.Entity) *donburi.Entry {
	w.state().Disturb()
	return w.state().Lookup(e)
}

// Position returns where an entity is, or false if it does not exist or has no position.
func (w *World) Position(e donburi.Entity) (components.Vec2, bool) { return w.state().PositionOf(e) }

// Frame returns how many times the world has been ticked.
func (w *World) Frame() uint64 { return w.state().Frame }

// Resolve returns the entity that a reference stands for, or false if there is none.
// During a tick, a name keeps the meaning that it had when first asked for, unless its entity is removed.
func (w *World) Resolve(ref Ref) (donburi.Entity, bool) {
	return w.state().Resolve(ref.Name, ref.Entity)
}

// Reload replaces trees by name, between two ticks, and changes only what was edited. A node that the new tree still has
// goes on running, with its timers, and with its new params from the next tick; an action that is gone is halted.
// Variables keep their values, but one that still holds its old default or argument takes the new one.
// Brains that are given an old tree later run the new one too. A kind of a tree brings that tree with it, and follows its edits.
//
// Reload returns an error, and replaces no tree, if one adds a leaf that needs a component which some of its agents lack,
// or disagrees with the world about the type of a world-wide variable.
func (w *World) Reload(trees ...*bt.Tree) error { return w.engine().Reload(engineTrees(trees)) }

func engineTrees(trees []*bt.Tree) []*eval.Tree {
	all := make([]*eval.Tree, len(trees))
	for i, tree := range trees {
		all[i] = (*eval.Tree)(tree)
	}
	return all
}

// SetResource stores the world's one value of type T, such as a map that leaves consult. nil removes it.
// Do not call it from a parallel leaf.
func SetResource[T any](w *World, resource *T) { world.SetResource(w.state(), resource) }

// Resource returns the world's value of type T, or nil if it has none.
func Resource[T any](w *World) *T { return world.Resource[T](w.state()) }
