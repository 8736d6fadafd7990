package core

import (
	"slices"

	"github.com/thicket/thicket/bt"
)

// Watcher is a tool that follows what trees do, such as the overlay. It must be comparable: use a pointer.
type Watcher interface {
	// Observe is called on a worker before a chunk is ticked or retired, so calls with different
	// workers may overlap. It returns who is to be told of that chunk's nodes, or nil.
	Observe(worker int, c *Chunk) bt.Observer
}

// AddWatcher adds a watcher, unless it is there already. Call it between ticks.
func (w *World) AddWatcher(watcher Watcher) {
	if w.audiences == nil {
		w.audiences = make([]audience, w.Pool.Workers())
	}
	if !slices.Contains(w.Watchers, watcher) {
		w.Watchers = append(w.Watchers, watcher)
	}
}

// RemoveWatcher removes a watcher, if it is there. Call it between ticks.
func (w *World) RemoveWatcher(watcher Watcher) {
	if i := slices.Index(w.Watchers, watcher); i >= 0 {
		w.Watchers = slices.Delete(w.Watchers, i, i+1)
		clear(w.audiences)
	}
}

// Observer returns one observer that stands for all watchers interested in a chunk, or nil if none is.
// It is valid until the worker's next call.
func (w *World) Observer(worker int, c *Chunk) bt.Observer {
	if len(w.Watchers) == 0 {
		return nil
	}
	a := &w.audiences[worker]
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

// audience passes one worker's reports on to several observers.
type audience struct {
	observers []bt.Observer
	_         [64]byte // keeps workers' lists on different cache lines
}

func (a *audience) Ticking(agents bt.Mask) {
	for _, observer := range a.observers {
		if observer, ok := observer.(bt.TickObserver); ok {
			observer.Ticking(agents)
		}
	}
}

func (a *audience) Ticked(node int, agents, succeeded, running bt.Mask) {
	for _, observer := range a.observers {
		observer.Ticked(node, agents, succeeded, running)
	}
}

func (a *audience) Halted(node int, agents bt.Mask) {
	for _, observer := range a.observers {
		observer.Halted(node, agents)
	}
}
