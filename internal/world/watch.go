package world

import (
	"slices"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/evidence"
)

// Watcher is a tool that follows what trees do, such as the overlay. It must be comparable: use a pointer.
type Watcher interface {
	// Observe is called on a worker before a chunk is ticked or retired, so calls with different
	// workers may overlap. It returns who is to be told of that chunk's nodes, or nil.
	Observe(worker int, c *Chunk) eval.Observer
	// Flush is called on the world's goroutine when a tick, a reload or the like is over.
	Flush()
}

// AddWatcher adds a watcher, unless it is there already. Call it between ticks.
func (w *World) AddWatcher(watcher Watcher) {
	if w.observers == nil {
		w.observers = make([]multiObserver, w.Pool.Workers())
	}
	if !slices.Contains(w.Watchers, watcher) {
		w.Watchers = append(slices.Clip(w.Watchers), watcher)
	}
}

// RemoveWatcher removes a watcher, if it is there. Call it between ticks.
func (w *World) RemoveWatcher(watcher Watcher) {
	if i := slices.Index(w.Watchers, watcher); i >= 0 {
		w.Watchers = slices.Concat(w.Watchers[:i], w.Watchers[i+1:]) // a Flush may be going down the old list
		clear(w.observers)
	}
}

// Flush tells the watchers that the trees have had their turn.
func (w *World) Flush() {
	for _, watcher := range w.Watchers {
		watcher.Flush()
	}
}

// Observer returns one observer that stands for all watchers interested in a chunk, or nil if none is.
// It is valid until the worker's next call.
func (w *World) Observer(worker int, c *Chunk) eval.Observer {
	if len(w.Watchers) == 0 {
		return nil
	}
	a := &w.observers[worker]
	a.observers = a.observers[:0]
	for _, watcher := range w.Watchers {
		if observer := watcher.Observe(worker, c); observer != nil {
			a.observers = append(a.observers, observer)
		}
	}
	switch len(a.observers) {
	case 0:
		return nil
	case 1:
		return a.observers[0]
	}
	return a
}

// multiObserver passes one worker's reports on to several observers.
type multiObserver struct {
	observers []eval.Observer
	_         [64]byte // keeps workers' lists on different cache lines
}

func (a *multiObserver) Ticking(agents eval.Mask) {
	for _, observer := range a.observers {
		observer.Ticking(agents)
	}
}

func (a *multiObserver) Reached(node int) {
	for _, observer := range a.observers {
		observer.Reached(node)
	}
}

func (a *multiObserver) Ticked(node int, agents, succeeded, running eval.Mask) {
	for _, observer := range a.observers {
		observer.Ticked(node, agents, succeeded, running)
	}
}

func (a *multiObserver) Halted(node int, agents eval.Mask) {
	for _, observer := range a.observers {
		observer.Halted(node, agents)
	}
}

func (a *multiObserver) Note(row uint8, fact evidence.Fact) {
	for _, observer := range a.observers {
		observer.Note(row, fact)
	}
}

func (a *multiObserver) Subjects() (all eval.Mask) {
	for _, observer := range a.observers {
		all = all.Or(observer.Subjects())
	}
	return all
}
