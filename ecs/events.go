package ecs

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
)

// Signal wakes an agent and adds an event to its queue, for bt.When, bt.States, bt.WaitForEvent and bt.OnEvent. At its next turn
// the agent handles all its events, in the order sent. More than [bt.MaxEvents] are a fault. An entity without a tree ignores them.
// In a parallel leaf, use [Agent.Signal].
func (w *World) Signal(to donburi.Entity, event string) { w.SignalWith(to, event, nil) }

// SignalWith is [World.Signal] for an event that carries a value, such as who hit the agent. When the event is handled, the value is in
// the variables that name it (see [bt.Var.FromEvent]), and it stays there. An entity fits a [Ref], and any number any other.
// A value that does not fit is left out, and [World.Mistakes] tells of it.
func (w *World) SignalWith(to donburi.Entity, event string, value any) {
	w.engine().SignalWith(to, event, value)
}

// Signal is [World.Signal] as a deferred command, which any leaf may send.
func (a *Agent) Signal(to donburi.Entity, event string) { a.SignalWith(to, event, nil) }

// SignalWith is [World.SignalWith] as a deferred command, which any leaf may send.
func (a *Agent) SignalWith(to donburi.Entity, event string, value any) {
	a.engine().SignalWith(to, event, value)
}

// Sleep stops ticking an agent for d of game time, or until it is signalled. It halts nothing: the agent keeps
// its Intent, checks no condition, and goes on where it was. Timers run on. A d of 0 wakes the agent.
// Do not call it from a parallel leaf.
func (w *World) Sleep(e donburi.Entity, d time.Duration) { w.engine().Sleep(e, d) }

// MakeNoise makes a sound that entities with Hearing notice at the next run of perception.
// In a parallel leaf, call it through [Agent.Defer].
func (w *World) MakeNoise(noise components.Noise) { w.engine().MakeNoise(noise) }
