package ecs

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/host"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/entity"
)

// Agent is an entity with a running tree, and the [bt.Blackboard] of its variables.
// One that a leaf is given is valid until the leaf returns.
type Agent struct {
	*blackboard
	row      bt.Row
	seated   bool // in a leaf, or in a closure that one has deferred
	entity   donburi.Entity
	chunk    *world.Chunk
	world    *World
	core     *world.World
	entities *entity.Entities
	batch    *bt.Batch      // nil outside a leaf
	worker   *worker        // likewise
	parting  *donburi.Entry // of an agent that was asked for in an OnRemove callback
}

type blackboard = bt.Agent

// Agent returns an entity's agent, to read or set its variables from game code. It is valid until the next tick.
// Reading changes nothing, also if the Brain has only just been set. If the entity has no tree, the agent has no variables.
// Do not call it from a parallel leaf.
func (w *World) Agent(e donburi.Entity) *Agent {
	a := &Agent{entity: e, world: w, core: w.core, entities: w.core.Entities}
	if !w.core.Alive(e) {
		a.parting = w.core.Lookup(e)
	}
	if _, _, started := w.core.Locate(e); started {
		a.blackboard = w.core.Blackboard(e, false)
	} else {
		a.blackboard = host.Follow(func(writing bool) *bt.Agent { return w.core.Blackboard(e, writing) })
	}
	return a
}

func (w *World) start(e donburi.Entity) (*world.Chunk, bt.Row, bool) {
	if w.core.Closed {
		return nil, 0, false
	}
	return w.core.Start(e)
}

// Entity returns the agent's entity.
func (a *Agent) Entity() donburi.Entity { return a.entity }

// Entry returns the agent's entry. It is nil once the entity has been removed, as it may be in a Halt or Exit hook.
func (a *Agent) Entry() *donburi.Entry {
	a.core.Disturb()
	return a.entities.EntryOr(a.entity, a.parting)
}

// Target returns what the agent's sensor found, or false if that is nothing, or has been removed since.
func (a *Agent) Target() (components.TargetData, bool) {
	if target := world.Find(a.core, a.entity, components.Target); target != nil && a.entities.Alive(target.Entity) {
		return *target, true
	}
	return components.TargetData{}, false
}

// World returns the agent's world.
func (a *Agent) World() *World { return a.world }

// Elapsed returns the game time since the agent's previous tick, which is several frames' worth
// if its Brain has an Interval. Time asleep does not count. Of a turn's ticks for several events, only the last has any.
// It panics outside a leaf.
func (a *Agent) Elapsed() time.Duration {
	if !a.seated {
		panic(outsideLeaf)
	}
	if a.worker != nil && a.worker.evaluator.CatchingUp() {
		return 0
	}
	return a.chunk.Elapsed(a.world.core, a.row)
}

// Entering reports whether the leaf starts in this tick, as opposed to going on running. It panics outside a leaf.
func (a *Agent) Entering() bool { return a.inLeaf().Entering(a.row) }

// Resumed reports whether this is the first tick since [World.Load] of an action that was running in the save.
// It has had no new Enter, so this is when to restart an animation. It panics outside a leaf.
func (a *Agent) Resumed() bool { return host.Resumed(a.inLeaf(), a.row) }

// Edited reports whether a reload or a load has changed the params of this running action since its last tick.
// It has had no new Enter, so this is when to redo what depends on them. It panics outside a leaf.
func (a *Agent) Edited() bool { return host.Edited(a.inLeaf()).Has(a.row) }

// Random returns the next number, in [0, 1), of the agent's own stream, which depends
// on the world's seed and on no other agent. It panics outside a leaf.
func (a *Agent) Random() float64 { return a.inLeaf().Random(a.row) }

func (a *Agent) source() source {
	if a.batch == nil {
		return source{}
	}
	return source{a.chunk.Tree, host.Node(a.batch)}
}

const outsideLeaf = "thicket: only a leaf can ask this of an agent"

func (a *Agent) inLeaf() *bt.Batch {
	if a.batch == nil {
		panic(outsideLeaf)
	}
	return a.batch
}
