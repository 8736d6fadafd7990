package think

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/entity"
)

// Agent is what ecs.Agent is defined as.
type Agent struct {
	*blackboard
	row      eval.Row
	seated   bool // in a leaf, or in a closure that one has deferred
	entity   donburi.Entity
	chunk    *world.Chunk
	world    *World
	state    *world.World
	entities *entity.Entities
	batch    *eval.Batch    // nil outside a leaf
	worker   *worker        // likewise
	parting  *donburi.Entry // of an agent that was asked for in an OnRemove callback
}

type blackboard = eval.Agent

func (w *World) Agent(e donburi.Entity) *Agent {
	a := &Agent{entity: e, world: w, state: w.state, entities: w.state.Entities}
	if !w.state.Alive(e) {
		a.parting = w.state.Lookup(e)
	}
	if _, _, started := w.state.Locate(e); started {
		a.blackboard = w.state.Blackboard(e, false)
	} else {
		a.blackboard = eval.Follow(func(writing bool) *eval.Agent { return w.state.Blackboard(e, writing) })
	}
	return a
}

func (w *World) start(e donburi.Entity) (*world.Chunk, eval.Row, bool) {
	if w.state.Closed {
		return nil, 0, false
	}
	return w.state.Start(e)
}

func (a *Agent) Entity() donburi.Entity { return a.entity }

func (a *Agent) Entry() *donburi.Entry {
	a.state.Disturb()
	return a.entities.EntryOr(a.entity, a.parting)
}

func (a *Agent) Target() (components.TargetData, bool) {
	if target := world.Find(a.state, a.entity, components.Target); target != nil && a.entities.Alive(target.Entity) {
		return *target, true
	}
	return components.TargetData{}, false
}

func (a *Agent) World() *World { return a.world }

func (a *Agent) Elapsed() time.Duration {
	if !a.seated {
		panic(outsideLeaf)
	}
	if a.worker != nil && a.worker.evaluator.CatchingUp() {
		return 0
	}
	return a.chunk.Elapsed(a.world.state, a.row)
}

func (a *Agent) Entering() bool { return a.inLeaf().Entering(a.row) }

func (a *Agent) Resumed() bool { return a.inLeaf().Resumes(a.row) }

func (a *Agent) Edited() bool { return a.inLeaf().Edited().Has(a.row) }

func (a *Agent) Random() float64 { return a.inLeaf().Random(a.row) }

func (a *Agent) source() source {
	if a.batch == nil {
		return source{}
	}
	return source{a.chunk.Tree, a.batch.Info()}
}

const outsideLeaf = "thicket: only a leaf can ask this of an agent"

func (a *Agent) inLeaf() *eval.Batch {
	if a.batch == nil {
		panic(outsideLeaf)
	}
	return a.batch
}

// Explained reports whether the agent is in a leaf, and a tool wants to know why that has its result.
func (a *Agent) Explained() bool { return a.batch != nil && a.batch.Explained(a.row) }

// Explain tells it.
func (a *Agent) Explain(reason string) { a.batch.Explain(a.row, reason) }

// Body returns what a walk needs of an agent, with nil for a component that it lacks.
func (a *Agent) Body() (intent *components.IntentData, mover *components.MoverData, at components.Vec2, placed bool) {
	at, placed = a.state.PositionOf(a.entity)
	return world.Find(a.state, a.entity, components.Intent), world.Find(a.state, a.entity, components.Mover), at, placed
}
