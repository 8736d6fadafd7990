package ecs

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/frame/think"
)

// Agent is an entity with a running tree, and the [bt.Blackboard] of its variables.
// One that a leaf is given is valid until the leaf returns.
type Agent think.Agent

func (a *Agent) engine() *think.Agent { return (*think.Agent)(a) }

// Agent returns an entity's agent, to read or set its variables from game code. It is valid until the next tick.
// Reading changes nothing, also if the Brain has only just been set. If the entity has no tree, the agent has no variables.
// Do not call it from a parallel leaf.
func (w *World) Agent(e donburi.Entity) *Agent { return (*Agent)(w.engine().Agent(e)) }

// Entity returns the agent's entity.
func (a *Agent) Entity() donburi.Entity { return a.engine().Entity() }

// Entry returns the agent's entry. It is nil once the entity has been removed, as it may be in a Halt or Exit hook.
func (a *Agent) Entry() *donburi.Entry { return a.engine().Entry() }

// Target returns what the agent's sensor found, or false if that is nothing, or has been removed since.
func (a *Agent) Target() (components.TargetData, bool) { return a.engine().Target() }

// World returns the agent's world.
func (a *Agent) World() *World { return (*World)(a.engine().World()) }

// Elapsed returns the game time since the agent's previous tick, which is several frames' worth
// if its Brain has an Interval. Time asleep does not count. Of a turn's ticks for several events, only the last has any.
// It panics outside a leaf.
func (a *Agent) Elapsed() time.Duration { return a.engine().Elapsed() }

// Entering reports whether the leaf starts in this tick, as opposed to going on running. It panics outside a leaf.
func (a *Agent) Entering() bool { return a.engine().Entering() }

// Resumed reports whether this is the first tick since [World.Load] of an action that was running in the save.
// It has had no new Enter, so this is when to restart an animation. It panics outside a leaf.
func (a *Agent) Resumed() bool { return a.engine().Resumed() }

// Edited reports whether a reload or a load has changed the params of this running action since its last tick.
// It has had no new Enter, so this is when to redo what depends on them. It panics outside a leaf.
func (a *Agent) Edited() bool { return a.engine().Edited() }

// Random returns the next number, in [0, 1), of the agent's own stream, which depends
// on the world's seed and on no other agent. It panics outside a leaf.
func (a *Agent) Random() float64 { return a.engine().Random() }

// Defer runs do when all trees have been ticked, as a [Command] from this agent, which do may go on using.
// Use it in batch and parallel leaves to touch other entities, or to create and remove them.
func (a *Agent) Defer(do func()) { a.engine().Defer(do) }
