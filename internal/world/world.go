// Package world is a world's state: which entities and agents there are, where their components lie, and what has been noted
// about them. It knows nothing of the order of a frame.
//
// donburi does not say when a row moves or a pointer is replaced, so what this package knows of its tables is only
// ever a hint. [World.Sync] makes the hints right, and [World.Disturb] says that game code has had the chance to make
// them wrong. A [View] gives the right components either way, and is quicker in between.
package world

import (
	"sync/atomic"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/clock"
	"github.com/thicket/thicket/internal/base/pool"
	"github.com/thicket/thicket/internal/world/entity"
	"github.com/thicket/thicket/internal/world/nav"
	"github.com/thicket/thicket/internal/world/neighbours"
	"github.com/thicket/thicket/internal/world/storage"
)

// World is the shared bookkeeping. A snapshot takes all of it but what is tagged otherwise: see package rewind.
type World struct {
	*entity.Entities `rewind:"follow"`
	Roster
	Health      `rewind:"-"`
	Stopwatch   *Stopwatch               `rewind:"-"` // nil until someone asks for the times
	Donburi     donburi.World            `rewind:"-"`
	Pool        *pool.Pool               `rewind:"-"`
	Positions   Positions                `rewind:"-"`
	Local       []donburi.IComponentType `rewind:"-"` // never dense, so that their values can stay where they are
	Noises      []components.Noise       // that perception has yet to deliver
	Sensed      neighbours.Grid          // as perception last saw it
	Sampled     int                      // sensors, when perception last tuned that grid
	PathCaches  Notes[PathCache]
	CrowdStates Notes[CrowdState]
	Fractions   Notes[Fraction]
	Guides      Notes[Guide]
	Passages    Notes[Passage]
	Pilots      Notes[nav.Pilot]
	Strides     Notes[Stride]
	Ground      nav.Ground            `rewind:"-"`
	unit        float64               // that the game has stated, or 0
	Choices     Notes[donburi.Entity] // the targets that sensors hold on to

	Seed      uint64
	Now       time.Duration
	Step      time.Duration // of the current or last tick
	Rate      clock.Rate    // of the current tick
	rated     time.Duration // the step that Rate is for
	Looks     uint64        // runs of perception so far
	Frame     uint64        // behaviour ticks so far
	Acts      uint64        // turns so far
	ByTurns   bool          // an agent has had a turn since perception last ran
	Turn      Turn          `rewind:"-"`
	nearby    nearby        `rewind:"-"`
	Moved     bool          // the movement system has run
	Steered   bool          // the steering system has
	Unheard   int           // behaviour ticks since perception last ran
	Round     uint64        `rewind:"-"` // counts ticks, reloads and questions about names, and is never put back
	Closed    bool          `rewind:"-"`
	Ticking   bool          `rewind:"-"` // trees, hooks or commands are running
	Resources []any         `rewind:"-"` // pointers, which a snapshot takes one by one
	names     names         `rewind:"-"`
	ticks     uint64        // Frame, but not saved
	depth     int           `rewind:"-"` // of calls to Enter
	asked     bool          // for workers, by the game

	Lease nav.Lease `rewind:"-"` // on the terrain's grid

	Selected  donburi.Entity  `rewind:"-"` // the agent that the tools show, or Null
	Watchers  []Watcher       `rewind:"-"` // changed by AddWatcher and RemoveWatcher
	observers []multiObserver `rewind:"-"` // by worker

	tables       storage.Tables          `rewind:"-"`
	shapes       donburi.StorageAccessor `rewind:"-"` // only its archetypes are used
	trusted      atomic.Bool             `rewind:"-"`
	scan         scan
	admission    admission
	entityShrink ShrinkTimer
	dense        *dense  `rewind:"follow"` // nil if components stay where donburi put them
	views        []*View `rewind:"-"`      // by worker, while a system runs
}

// Options configures [New]. The zero value works.
type Options struct {
	Seed      uint64
	Workers   int
	Resolver  func(name string) (donburi.Entity, bool)
	Positions []Source
	Dense     bool
	Unit      float64
	Local     []donburi.IComponentType
}

// New starts keeping books on a world.
func New(world donburi.World, options Options) *World {
	w := &World{
		Entities: entity.Watch(world), Donburi: world, Pool: pool.New(options.Workers),
		Local: options.Local, tables: storage.TablesOf(world), asked: options.Workers > 0,
	}
	for _, source := range options.Positions {
		w.Positions.Add(source)
	}
	if len(options.Positions) == 0 {
		w.Positions.Add(Source{Component: components.Position})
	}
	w.Seed, w.names.resolver, w.names.entities = options.Seed, options.Resolver, map[string]donburi.Entity{}
	w.unit, w.Ground = options.Unit, nav.GroundOf(nav.Terrain{}, options.Unit)
	w.init(w)
	w.Sensed.For, w.Round = w.gridFor, 1
	w.scan.world, w.admission.world, w.views = w, w, make([]*View, w.Pool.Workers())
	if options.Dense && storage.Direct {
		w.dense = newDense(w)
	}
	return w
}

// HasTicked reports whether the world has run some frames. Frame alone cannot tell, since a load sets it.
func (w *World) HasTicked(frames uint64) bool { return min(w.Frame, w.ticks) >= frames }

// Share is Pool.Run, but keeps a job that calls functions of the game's on the caller's goroutine, unless the game has asked for workers.
func (w *World) Share(job pool.Job, tasks, agents int, callsGame bool) {
	if callsGame && !w.asked {
		agents = 0
	}
	w.Pool.Run(job, tasks, agents)
}

// Disturb says that game code has run, or is about to, which may create, remove or reshape entities, or replace
// components. Any worker may call it.
func (w *World) Disturb() {
	if w.trusted.Load() {
		w.trusted.Store(false)
	}
}

// Rewound follows the restoring of a snapshot, and sees to what that leaves out.
func (w *World) Rewound() {
	w.ForgetDrafts()
	w.ForgetNames()
	w.ForgetNearby()
	w.Disturb()
	w.shapes = w.Donburi.StorageAccessor()
	w.Sensed.Build(w.Sensed.Contents())
	for _, source := range w.Positions.Sources {
		if source.Forget != nil {
			source.Forget()
		}
	}
}

// Sync begins a system that goes through some components. If they are dense, it moves them into place.
func (w *World) Sync(using ...donburi.IComponentType) {
	if w.dense != nil {
		w.scan.run(w.dense.storesOf(using), true)
	}
}

// Enter takes the world over from the game, until the matching [World.Leave]. Calls may be nested.
func (w *World) Enter() { w.depth++ }

// Leave hands the world back to the game, if it matches the outermost Enter.
func (w *World) Leave() {
	if w.depth--; w.depth > 0 {
		return
	}
	w.Disturb()
	for worker, v := range w.views {
		if v != nil {
			w.views[worker] = nil
			v.release()
		}
	}
}

// Find returns one entity's component, or nil if it does not exist or has none.
func Find[T any](w *World, e donburi.Entity, c *donburi.ComponentType[T]) *T {
	return storage.At[T](w.Component(e, c))
}

// At is a quicker [Find], for an entity whose archetype and row are known, and that has the component.
func At[T any](w *World, archetype, row int, e donburi.Entity, c *donburi.ComponentType[T]) *T {
	if all := w.tables.Table(int(c.Id())).Of(archetype); row < len(all) {
		return storage.At[T](all[row])
	}
	return Find(w, e, c)
}

// Component is [Find] without the type.
func (w *World) Component(e donburi.Entity, c donburi.IComponentType) storage.Pointer {
	if w.Alive(e) {
		if held, ok := w.tables.Find(e, int(c.Id())); ok {
			return held
		}
	}
	if entry := w.Lookup(e); entry != nil && entry.HasComponent(c) {
		return entry.Component(c)
	}
	return nil
}

// Recycle empties a list for the next frame, but lets go of one that is far larger than this frame needed.
func Recycle[T any](list []T) []T {
	if cap(list) > 1024+8*len(list) {
		return nil
	}
	clear(list)
	return list[:0]
}
