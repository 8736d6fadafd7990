package ecs

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/rng"
	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/world"
)

// worker is everything that one goroutine needs to tick chunks. It is its evaluator's bt.Host.
type worker struct {
	world     *World
	index     int
	evaluator *bt.Evaluator
	chunk     *world.Chunk
	view      *world.View // of the agents being ticked or retired
	batch     Batch
	agent     Agent
	outbox    outbox
	lastName  lastName
	faults    faults
	board     bt.Agent // of the agent, while commands run

	present, absent [bt.ChunkSize]bt.Row // for Batch.splitAbsent
}

func newWorker(w *World, index int) *worker {
	wk := &worker{world: w, index: index}
	wk.evaluator = bt.NewEvaluator(wk)
	wk.batch.worker, wk.batch.entities = wk, w.core.Entities
	wk.agent = Agent{world: w, core: w.core, entities: w.core.Entities}
	return wk
}

func (wk *worker) Now() time.Duration { return wk.world.core.Now }

func (wk *worker) Seed(row bt.Row) uint64 {
	c := wk.world.core
	return rng.Mix(rng.Mix(rng.Mix(c.Seed, 1), c.Serial(wk.chunk.Entities[row])), c.Frame)
}

func (wk *worker) open(c *world.Chunk, agents bt.Mask) []bt.Row {
	wk.chunk, wk.view = c, wk.world.core.View(wk.index)
	wk.agent.worker, wk.agent.seated = wk, true
	wk.evaluator.Observer = wk.world.core.Observer(wk.index, c)
	return wk.view.OpenChunk(c, agents)
}

func (wk *worker) tick(c *world.Chunk) {
	due := c.Due
	if len(wk.world.core.Vacated) > 0 { // a leaf has removed some agent
		due = wk.living(c, due)
	}
	if due.Empty() {
		return
	}
	wk.clearIntents(due, wk.open(c, due))
	wk.evaluator.Tick(c.State, due)
}

func (wk *worker) clearIntents(agents bt.Mask, rows []bt.Row) {
	if intents, _ := wk.view.Pointers(components.Intent, &agents, rows); intents.Pointers != &world.Lacking {
		simd.Clear(rows, simd.ColumnOf[components.IntentData](intents))
	}
}

// CaughtUp leaves the Intent to an agent's last tick of the frame.
func (wk *worker) CaughtUp(agents bt.Mask) { wk.clearIntents(agents, agents.Rows(&wk.present)) }

func (wk *worker) living(c *world.Chunk, agents bt.Mask) (alive bt.Mask) {
	var list [bt.ChunkSize]bt.Row
	for _, row := range agents.Rows(&list) {
		if wk.world.core.Alive(c.Entities[row]) {
			alive = alive.With(row)
		}
	}
	return alive
}

// dismiss halts what an edit has left behind.
func (wk *worker) dismiss(left world.Leftover) {
	if agents := left.Rest.Agents(); !agents.Empty() {
		wk.standStill(wk.open(left.Chunk, agents))
		if wk.evaluator.Observer = nil; left.Former != nil {
			wk.evaluator.Observer = wk.world.core.Observer(wk.index, left.Former)
		}
		left.Rest.Dismiss(wk.evaluator)
	}
}

// close ends the trees' turn. The worker's agent, which closures may have kept, is then nobody.
func (wk *worker) close() {
	a := &wk.agent
	wk.view, wk.board = nil, bt.Agent{}
	a.worker, a.batch, a.blackboard, a.entity, a.seated = nil, nil, &wk.board, donburi.Null, false
}

// retire halts agents and frees their rows. An entity that lives on without its tree stands still.
func (wk *worker) retire(c *world.Chunk, gone bt.Mask) {
	rows := wk.open(c, gone)
	wk.standStill(rows)
	for _, row := range rows {
		if chosen := wk.world.core.Choices.Find(c.Entities[row]); chosen != nil {
			*chosen = donburi.Null
		}
	}
	wk.evaluator.Remove(c.State, gone)
	wk.world.core.Unseat(c, rows)
}

func (wk *worker) standStill(rows []bt.Row) {
	for _, row := range rows {
		if intent := world.Find(wk.world.core, wk.chunk.Entities[row], components.Intent); intent != nil {
			*intent = components.IntentData{}
		}
	}
}
