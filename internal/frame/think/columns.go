package think

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/storage"
)

// Column returns a component of each agent. It is nil for those that lack it, unless it is needed: then that is their fault.
func (b *Batch) Column(c donburi.IComponentType, needed bool) (pointers simd.Raw) {
	rows, complete := b.Rows(), false
	if b.reach == OwnAgents {
		pointers, complete = b.worker.view.Pointers(c, &b.shown, rows)
	} else {
		pointers, complete = b.worker.view.Detached(c, &b.shown, rows)
	}
	if needed && !complete {
		insist(c, pointers.Pointers, rows)
	}
	return pointers
}

// Positions is [Batch.Column] for whichever component the world keeps positions in.
func (b *Batch) Positions(needed bool) simd.Column[components.Vec2] {
	p := &b.worker.world.state.Positions
	if !p.Converted {
		return simd.ColumnOf[components.Vec2](b.Column(p.Component, needed))
	}
	pointers, complete := b.worker.view.Converted(&b.shown, b.Rows())
	if needed && !complete {
		insist(p.Component, pointers, b.Rows())
	}
	return simd.ColumnOf[components.Vec2](simd.Raw{Pointers: pointers})
}

func insist(c donburi.IComponentType, pointers *simd.Pointers, rows []eval.Row) {
	var lacking eval.Mask
	for _, row := range rows {
		if pointers[row] == nil {
			lacking = lacking.With(row)
		}
	}
	if !lacking.Empty() {
		panic(missingComponent{lacking, c.Name()})
	}
}

// missingComponent is a batch leaf's complaint about some of its agents.
type missingComponent struct {
	agents    eval.Mask
	component string
}

func (m missingComponent) Error() string {
	return "the leaf needs the component " + m.component + ", which the entity lacks"
}

// Shown returns the rows as bits, which follow the batch for as long as its leaf runs.
func (b *Batch) Shown() *simd.Set { return storage.At[simd.Set](storage.Pointer(&b.shown)) }

// State returns the world.
func (b *Batch) State() *world.World { return b.worker.world.state }

// Resolve is world.World.Resolve. It is quick when agents ask for the same name.
func (b *Batch) Resolve(name string, e donburi.Entity) (donburi.Entity, bool) {
	return b.worker.resolve(name, e)
}

// lastName is a worker's memory of the name that it last looked up.
type lastName struct {
	name   string
	entity donburi.Entity
	round  uint64
}

func (wk *worker) resolve(name string, e donburi.Entity) (donburi.Entity, bool) {
	w, last := wk.world.state, &wk.lastName
	if name != "" {
		if last.name != name || last.round != w.Round {
			e, _ = w.Resolve(name, e)
			*last = lastName{name, e, w.Round}
		}
		e = last.entity
	}
	return w.Resolve("", e)
}

// Withhold fails the agents for which a param stands for no entity, and takes them out of the batch. It reports whether any are left.
func (b *Batch) Withhold(param func() string, present func(row eval.Row) bool) bool {
	rows := b.worker.present[:0]
	for _, row := range b.Rows() {
		if present(row) {
			rows = append(rows, row)
		} else {
			b.inner.Abort(row)
			if b.inner.Explained(row) {
				b.inner.Explain(row, "its param "+param()+" stands for no entity")
			}
		}
	}
	b.show(rows)
	return len(rows) > 0
}
