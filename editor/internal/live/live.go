// Package live is the game's side of the debugger. Requests arrive on any goroutine and wait in a queue;
// the world is touched only in [Debugger.Sync], on its own.
package live

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/core"
)

const (
	queueLength = 32
	patience    = 2 * time.Second // of a request, with a game that does not call Sync
	lease       = 4 * time.Second // of a session, after its latest request
)

// ErrNoAnswer is the result of a request that the game did not take up in time. It had no effect.
var ErrNoAnswer = errors.New("the game does not answer: it is stopped, or does not call Sync in every frame")

var errClosed = errors.New("the game has closed its debugger")

// Debugger connects browsers to one world at a time.
type Debugger struct {
	world   *core.World
	catalog *bt.Catalog
	calls   chan *call
	born    time.Time
	heard   atomic.Int64 // when the latest request came, as time since born
	closed  atomic.Bool
	session *session // nil while no browser is attached
}

// call is work for the world's goroutine.
type call struct {
	work    func()
	claimed atomic.Bool // by Sync to do it, or by the caller to give up
	done    chan struct{}
}

// New returns a debugger of a world. The catalog names the types of variables.
func New(world *ecs.World, catalog *bt.Catalog) *Debugger {
	return &Debugger{world: ecs.Resource[core.World](world), catalog: catalog, calls: make(chan *call, queueLength), born: time.Now()}
}

// Sync does the waiting work, and reports whether the game is to run a frame. It never waits.
func (d *Debugger) Sync() bool {
	if d.session != nil {
		d.session.catchUp()
	}
	for range len(d.calls) { // later ones wait for the next frame, so that a flood cannot hold this one up
		(<-d.calls).run()
		if d.session != nil {
			d.session.catchUp()
		}
	}
	if d.session != nil && (d.closed.Load() || time.Since(d.born)-time.Duration(d.heard.Load()) > lease) {
		d.session.close()
		d.session = nil
	}
	return d.session == nil || d.session.mayRun()
}

// SetWorld turns to another world. Pages find a new session, which has the old one's pause and breakpoints.
func (d *Debugger) SetWorld(world *ecs.World) {
	next := ecs.Resource[core.World](world)
	if next == d.world {
		return
	}
	d.world = next
	if old := d.session; old != nil {
		old.close()
		d.session = newSession(next, d.catalog)
		d.session.paused = old.paused
		d.session.breakpoints.list, d.session.breakpoints.holding = old.breakpoints.list, map[breakpoint]bool{}
	}
}

// Close makes the next Sync let go of the game, and later requests fail. Any goroutine may call it.
func (d *Debugger) Close() error {
	d.closed.Store(true)
	return nil
}

func (c *call) run() {
	if c.claimed.CompareAndSwap(false, true) {
		defer close(c.done)
		c.work()
	}
}

// Do runs work in the next Sync and waits for it. If it returns an error, work has not run and never will.
func (d *Debugger) Do(ctx context.Context, work func()) error {
	if d.closed.Load() {
		return errClosed
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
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
	d.heard.Store(int64(time.Since(d.born)))
	return d.Do(ctx, func() {
		if d.session == nil {
			d.session = newSession(d.world, d.catalog)
		}
		work(d.session)
	})
}
