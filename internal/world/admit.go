package world

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world/handle"
)

// admission compares every Brain with the roster, once a frame, because donburi
// does not report a component that is added, removed or overwritten.
type admission struct {
	world     *World
	due       int // agents in the latest frame
	newcomers []donburi.Entity
	arrivals  []place
}

// Admit begins a tick. It calls retire for agents whose entity or Brain has gone, which must remove and Unseat them.
// Then it starts the new Brains, oldest first, and calls refuse for those whose world-wide variables do not fit.
// It packs the chunks, and sets each one's Due.
func (w *World) Admit(retire func(c *Chunk, gone eval.Mask), refuse func(donburi.Entity, *eval.Tree, error)) {
	cs := &w.admission
	stores := w.dense.storesOfLeaves(4*cs.due >= w.Agents)
	w.scan.run(stores, true)
	w.shrinkBuffers()
	w.Pool.Run(cs, len(w.Chunks), w.Agents/8) // a check is an eighth of the work of a tick, or less
	before := w.Agents
	for _, c := range w.Chunks {
		if !c.stale.Empty() {
			retire(c, c.stale)
		}
	}
	retired := w.Agents < before
	if !w.trusted.Load() {
		w.scan.run(stores, false) // the hooks may have handed pointers to commands that have yet to run
	}
	cs.admit(refuse)
	w.endSetUp()
	if packed := w.pack(); packed || retired {
		w.DropEmptyChunks()
	}
	cs.due = 0
	for _, c := range w.Chunks {
		c.plan(w)
		cs.due += c.Due.Count()
	}
}

// Do finds the agents of one chunk for which no Brain stands any more, and follows changes of Interval.
func (cs *admission) Do(worker, task int) {
	w := cs.world
	c := w.Chunks[task]
	c.stale = c.State.Agents().Minus(c.placed)
	v := w.View(worker)
	rows := v.OpenChunk(c, c.placed)
	pointers, _ := v.Pointers(components.Brain, &c.placed, rows)
	brains, intervals := simd.ColumnOf[components.BrainData](pointers), c.intervals()
	if c.Pacing == nil && simd.AllStamped(rows, handles.In(brains), c.Entities, c.salt) {
		return
	}
	for _, row := range rows {
		if brain := brains.At(row); !c.stands(brain, c.Entities[row]) {
			c.stale = c.stale.With(row)
		} else if max(brain.Interval, 1) != intervals[row] {
			c.pace(w, row, brain.Interval)
		}
	}
}

var handles = simd.OffsetOf(func(b *components.BrainData) *uint32 { return handle.Of(b) })

// admit starts the Brains that the scan found without a seat, or that have just lost theirs.
func (cs *admission) admit(refuse func(donburi.Entity, *eval.Tree, error)) {
	w := cs.world
	for _, at := range w.scan.loose {
		e := w.entityAt(at)
		if tree := TreeOf(components.Brain.Get(w.Entry(e))); tree != nil {
			cs.newcomers, cs.arrivals = append(cs.newcomers, e), append(cs.arrivals, at)
			w.groupOf(w.Current(tree)).expected++
		}
	}
	w.Number(cs.newcomers)
	for _, e := range cs.newcomers {
		brain := components.Brain.Get(w.Entry(e))
		if c, row, err := w.start(e, brain); err != nil {
			refuse(e, TreeOf(brain), err)
		} else if c.Pacing != nil || brain.Interval > 1 {
			c.pace(w, row, brain.Interval)
		}
	}
	for _, at := range cs.arrivals {
		if c, row := w.at(*w.Seat(w.entityAt(at))); c != vacant {
			w.place(c, row, at)
		}
	}
	cs.newcomers, cs.arrivals = Recycle(cs.newcomers), Recycle(cs.arrivals)
}

// endSetUp ends the time in which game code sets new agents up.
func (w *World) endSetUp() {
	w.StartWritten()
	w.ForgetDrafts()
	for _, e := range w.Homeless {
		if home := Find(w, e, components.Home); home != nil && *home == (components.HomeData{}) {
			home.Position, home.Set = w.PositionOf(e)
		}
	}
	w.Homeless = Recycle(w.Homeless)
}
