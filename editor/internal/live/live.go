// Package live is the game's side of the debugger. Requests arrive on any goroutine and wait in a queue;
// the world is touched only in [Debugger.SyncWorld], on its own.
package live

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/editor/internal/files"
	"github.com/thicket/thicket/internal/frame/think"
	"github.com/thicket/thicket/internal/tree/eval"
)

const (
	queueLength    = 32
	requestTimeout = 2 * time.Second // of a request, with a game that does not call Sync
)

// ErrNoAnswer is the result of a request that the game did not take up in time. It had no effect.
var ErrNoAnswer = errors.New("the game does not answer: it is stopped, or does not call Sync in every frame")

var (
	errClosed  = errors.New("the game has closed its debugger")
	errNoWorld = errors.New("the game has no world to show now")
)

// Options configures [New].
type Options struct {
	// World may be nil.
	World *ecs.World
	// Catalog names the types of variables.
	Catalog *bt.Catalog
	// Folder, if not nil, is the files that the game's trees are compared with.
	Folder *files.API
	// Await is the longest that the first frame waits for a page.
	Await time.Duration
}

// Debugger connects browsers to one world at a time.
type Debugger struct {
	options  Options
	calls    chan *call
	presence presence
	digests  digests
	game     atomic.Bool // it has, or has had, a world
	closed   chan struct{}
	closing  sync.Once
	faults   sync.Map // by room's world, an *atomic.Int64 that its goroutine keeps
	servers  sync.Map // by *http.Server, a context that ends when it shuts down

	mu       sync.Mutex                // held in Sync, so that a turn to another world falls between two
	world    atomic.Pointer[ecs.World] // nil if there is none; changed only under mu
	session  *session                  // nil while no browser is attached
	released *release                  // for the next session to tell of
	awaiting bool
	began    time.Time // the wait
	rooms    map[int]room
	lastRoom int
}

// release is the end of a pause that nobody was looking at.
type release struct {
	Frame uint64 `json:"frame"`
}

// call is work for the world's goroutine.
type call struct {
	work    func()
	claimed atomic.Bool // by Sync to do it, or by the caller to give up
	done    chan struct{}
}

// New returns a debugger.
func New(options Options) *Debugger {
	d := &Debugger{options: options, calls: make(chan *call, queueLength), closed: make(chan struct{}), awaiting: options.Await > 0, rooms: map[int]room{}}
	d.presence.pages = map[string]*page{}
	d.SetWorld(options.World)
	return d
}

// HasGame reports whether the debugger has ever been given a world.
func (d *Debugger) HasGame() bool { return d.game.Load() }

// Sync is [Debugger.SyncWorld] for whichever world is being debugged.
func (d *Debugger) Sync() bool { return d.SyncWorld(d.world.Load()) }

// SyncWorld does the waiting work if world is the one being debugged, and reports whether it is to run a frame.
// It touches no other world, and never waits for a browser.
func (d *Debugger) SyncWorld(world *ecs.World) bool {
	if world == nil {
		return true
	}
	defer removeCancelled(world)
	if faults, isRoom := d.faults.Load(world); isRoom {
		faults.(*atomic.Int64).Store(int64(len((*think.World)(world).State().Faults)))
	}
	if world != d.world.Load() { // spares a server's other rooms the lock
		return true
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	return world != d.world.Load() || d.serve(world)
}

func (d *Debugger) serve(world *ecs.World) bool {
	if old := d.session; old != nil && old.closed {
		d.session = old.continueIn(world, d.roomName())
	} else if old != nil {
		old.catchUp()
	}
	for range len(d.calls) { // later ones wait for the next frame, so that a flood cannot hold this one up
		(<-d.calls).run()
		if d.session != nil {
			d.session.catchUp()
		}
	}
	if s := d.session; s != nil && (d.isClosed() || d.presence.abandoned()) {
		if s.close(); s.paused {
			d.released = &release{s.world.Frame}
		}
		d.session = nil
	}
	if d.awaiting {
		if d.began.IsZero() {
			d.began = time.Now()
		}
		d.awaiting = time.Since(d.began) < d.options.Await && !d.isClosed() && (d.session == nil || !d.session.ready)
	}
	return !d.awaiting && (d.session == nil || d.session.mayRun())
}

// SetWorld turns to another world, or to none. Pages find a new session, which has the old one's pause and breakpoints,
// and looks for its agent. Any goroutine may call it, for it touches neither world.
func (d *Debugger) SetWorld(world *ecs.World) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.switchTo(world)
}

func (d *Debugger) switchTo(world *ecs.World) {
	if world != nil {
		d.game.Store(true)
	}
	if d.world.Swap(world) == world || d.session == nil {
		return
	}
	if d.session.close(); world == nil {
		d.session = nil
	}
}

// Close makes the next Sync let go of the game, and later requests fail. Any goroutine may call it.
func (d *Debugger) Close() error {
	d.closing.Do(func() { close(d.closed) })
	return nil
}

func (d *Debugger) isClosed() bool {
	select {
	case <-d.closed:
		return true
	default:
		return false
	}
}

func (c *call) run() {
	if c.claimed.CompareAndSwap(false, true) {
		defer close(c.done)
		c.work()
	}
}

// Do runs work in the next Sync and waits for it. If it returns an error, work has not run and never will.
func (d *Debugger) Do(ctx context.Context, work func()) error {
	if d.isClosed() {
		return errClosed
	}
	if d.world.Load() == nil {
		return errNoWorld
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	c := &call{work: work, done: make(chan struct{})}
	select {
	case d.calls <- c:
	case <-ctx.Done():
		return ErrNoAnswer
	}
	select {
	case <-c.done:
	case <-ctx.Done():
		if c.claimed.CompareAndSwap(false, true) {
			return ErrNoAnswer
		}
		<-c.done
	}
	return nil
}

// attached is Do for work that needs a session, which it starts or keeps alive.
func (d *Debugger) attached(ctx context.Context, work func(*session)) error {
	d.presence.hear()
	return d.Do(ctx, func() {
		if d.session == nil {
			d.session = newSession(d.world.Load(), (*eval.Catalog)(d.options.Catalog), d.roomName())
			d.session.released, d.released = d.released, nil
		}
		work(d.session)
	})
}
