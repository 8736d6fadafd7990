package ecs

import (
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/core"
	"github.com/thicket/thicket/internal/rng"
	"github.com/thicket/thicket/internal/storage"
)

// worker is everything that one goroutine needs to tick chunks. It is its evaluator's bt.Host.
type worker struct {
	world     *World
	index     int
	evaluator *bt.Evaluator
	chunk     *core.Chunk
	rows      []bt.Row // the agents being ticked or retired
	list      [bt.ChunkSize]bt.Row
	batch     Batch
	agent     Agent
	columns   columnCache
	outbox    outbox
	lastName  lastName

	present, absent [bt.ChunkSize]bt.Row // for Batch.splitAbsent
}

func newWorker(w *World, index int) *worker {
	wk := &worker{world: w, index: index}
	wk.evaluator = bt.NewEvaluator(wk)
	wk.batch.worker, wk.batch.entities = wk, w.core.Entities
	wk.agent.world, wk.agent.worker, wk.agent.entities = w, wk, w.core.Entities
	return wk
}

func (wk *worker) Now() time.Duration { return wk.world.core.Now }

func (wk *worker) Seed(row bt.Row) uint64 {
	c := wk.world.core
	return rng.Mix(rng.Mix(rng.Mix(c.Seed, 1), c.Serial(wk.chunk.Entities[row])), c.Frame)
}

func (wk *worker) open(c *core.Chunk, agents bt.Mask, moved bool) {
	wk.chunk, wk.rows = c, agents.Rows(&wk.list)
	wk.columns.forget(moved)
	wk.evaluator.Observer = wk.world.core.Observer(wk.index, c)
}

func (wk *worker) tick(c *core.Chunk) {
	w, due := wk.world, c.Due
	if w.core.Removals != w.censusRemovals {
		due = wk.living(c, due)
	}
	if due.Empty() {
		return
	}
	defer wk.explainPanic()
	wk.open(c, due, w.disturbed)
	wk.resetIntents()
	wk.evaluator.Tick(c.State, due)
}

func (wk *worker) living(c *core.Chunk, agents bt.Mask) (alive bt.Mask) {
	for _, row := range agents.Rows(&wk.list) {
		if wk.world.core.Alive(c.Entities[row]) {
			alive = alive.With(row)
		}
	}
	return alive
}

func (wk *worker) resetIntents() {
	column := wk.column(components.Intent).rows
	if column == &core.Lacking {
		return
	}
	intents := storage.Typed[components.IntentData](column)
	for _, row := range wk.rows {
		if intent := intents[row]; intent != nil {
			*intent = components.IntentData{}
		}
	}
}

// halt interrupts all the agents of a chunk.
func (wk *worker) halt(c *core.Chunk) {
	defer wk.explainPanic()
	wk.open(c, c.State.Agents(), true)
	wk.evaluator.Halt(c.State, c.State.Agents())
}

// retire halts agents and frees their rows. An entity that lives on without its tree stands still.
func (wk *worker) retire(c *core.Chunk, gone bt.Mask) {
	defer wk.explainPanic()
	wk.open(c, gone, true)
	for _, row := range wk.rows {
		if intent := core.Find(wk.world.core, c.Entities[row], components.Intent); intent != nil {
			*intent = components.IntentData{}
		}
	}
	wk.evaluator.Remove(c.State, gone)
	wk.world.core.Unseat(c, wk.rows)
}
