package ecs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/clock"
	"github.com/thicket/thicket/internal/host"
	"github.com/thicket/thicket/internal/tree/expr"
)

// Signal wakes an agent and adds an event to its queue, for bt.When, bt.States, bt.WaitForEvent and bt.OnEvent. At its next turn
// the agent handles all its events, in the order sent. More than [bt.MaxEvents] are a fault. An entity without a tree ignores them.
// In a parallel leaf, use [Agent.Signal].
func (w *World) Signal(to donburi.Entity, event string) { w.SignalWith(to, event, nil) }

// SignalWith is [World.Signal] for an event that carries a value, such as who hit the agent. When the event is handled, the value is in
// the variables that name it (see [bt.Var.FromEvent]), and it stays there. An entity fits a [Ref], and any number any other.
// A value that does not fit is left out, and [World.Mistakes] tells of it.
func (w *World) SignalWith(to donburi.Entity, event string, value any) {
	if w.inTrees { // the agent may be half way through its tick
		signals.Send(w.self(), signal{to, event, value})
		return
	}
	c, row, ok := w.start(to)
	if !ok {
		return
	}
	switch err := host.SignalWith(c.State, row, event, value); {
	case errors.Is(err, bt.ErrTooManyEvents):
		w.refuse(to, c.Tree, fmt.Errorf("event %q: %w", event, err))
	case err != nil && !slices.Contains(w.misfits, err.Error()):
		w.misfits = append(w.misfits[max(len(w.misfits)+1-keptMisfits, 0):], err.Error())
	}
}

const keptMisfits = 16

// Signal is [World.Signal] as a deferred command, which any leaf may send.
func (a *Agent) Signal(to donburi.Entity, event string) { a.SignalWith(to, event, nil) }

// SignalWith is [World.SignalWith] as a deferred command, which any leaf may send.
func (a *Agent) SignalWith(to donburi.Entity, event string, value any) {
	signals.Send(a, signal{to, event, value})
}

// Signal delivers the events of bt.Signal nodes.
func (wk *worker) Signal(from *bt.Batch, row bt.Row, to expr.ID, event string, value any) {
	a := batchOf(from).Agent(row)
	a.SignalWith(cmp.Or(donburi.Entity(to), a.entity), event, value)
}

type signal struct {
	to    donburi.Entity
	event string
	value any
}

var signals = NewCommand[signal]()

// self is a sender for commands that come from no agent. They run before the agents' own.
func (w *World) self() *Agent { return &Agent{world: w, core: w.core, worker: w.worker(0)} }

// Sleep stops ticking an agent for d of game time, or until it is signalled. It halts nothing: the agent keeps
// its Intent, checks no condition, and goes on where it was. Timers run on. A d of 0 wakes the agent.
// Do not call it from a parallel leaf.
func (w *World) Sleep(e donburi.Entity, d time.Duration) {
	if c, row, ok := w.start(e); ok {
		c.State.Sleep(row, clock.RateOf(w.core.Step).After(w.core.Now, d), 0)
	}
}

// MakeNoise makes a sound that entities with Hearing notice at the next run of perception.
// In a parallel leaf, call it through [Agent.Defer].
func (w *World) MakeNoise(noise components.Noise) {
	if !w.core.Closed {
		w.core.Noises = append(w.core.Noises, noise)
	}
}
