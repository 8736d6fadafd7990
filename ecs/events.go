package ecs

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/clock"
)

// Signal wakes an agent and gives it an event, for bt.WaitForEvent and bt.OnEvent. The event lasts for the agent's
// next tick, however far off its Interval puts that. An entity without a tree ignores it.
// In a parallel leaf, use [Agent.Signal].
func (w *World) Signal(to donburi.Entity, event string) {
	if w.inTrees { // the agent may be half way through its tick
		signals.Send(w.self(), signal{to, event})
	} else if c, row, ok := w.start(to); ok {
		c.State.Signal(row, event)
	}
}

// Signal is [World.Signal] as a deferred command, which any leaf may send.
func (a *Agent) Signal(to donburi.Entity, event string) { signals.Send(a, signal{to, event}) }

type signal struct {
	to    donburi.Entity
	event string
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
func (w *World) MakeNoise(noise components.Noise) { w.core.Noises = append(w.core.Noises, noise) }
