package think

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/clock"
	"github.com/thicket/thicket/internal/base/rng"
	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
)

// worker is everything that one goroutine needs to tick chunks. It is its evaluator's bt.Host.
type worker struct {
	world     *World
	index     int
	evaluator *eval.Evaluator
	chunk     *world.Chunk
	view      *world.View // of the agents being ticked or retired
	batch     Batch
	agent     Agent
	outbox    outbox
	lastName  lastName
	faults    faults
	ticks     uint64     // of the agent whose turn it is
	board     eval.Agent // of the agent, while commands run

	present [eval.ChunkSize]eval.Row // for Batch.Withhold
}

func newWorker(w *World, index int) *worker {
	wk := &worker{world: w, index: index}
	wk.evaluator = eval.NewEvaluator(wk)
	wk.batch.worker, wk.batch.entities = wk, w.state.Entities
	wk.agent = Agent{world: w, state: w.state, entities: w.state.Entities}
	return wk
}

func (wk *worker) Now() time.Duration { return wk.world.state.Now }

func (wk *worker) Seed(row eval.Row) uint64 {
	c := wk.world.state
	if wk.evaluator.Acting != nil {
		return rng.Mix(rng.Mix(rng.Mix(c.Seed, 2), c.Serial(wk.chunk.Entities[row])), wk.ticks)
	}
	return rng.Mix(rng.Mix(rng.Mix(c.Seed, 1), c.Serial(wk.chunk.Entities[row])), c.Frame)
}

func (wk *worker) open(c *world.Chunk, agents eval.Mask) []eval.Row {
	wk.chunk, wk.view = c, wk.world.state.View(wk.index)
	wk.agent.worker, wk.agent.seated = wk, true
	wk.evaluator.Observer = wk.world.state.Observer(wk.index, c)
	return wk.view.OpenChunk(c, agents)
}

func (wk *worker) tick(c *world.Chunk) {
	due := c.Due
	if len(wk.world.state.Vacated) > 0 { // a leaf has removed some agent
		due = wk.living(c, due)
	}
	if due.Empty() {
		return
	}
	wk.clearIntents(due, wk.open(c, due))
	wk.evaluator.Tick(c.State, due)
}

func (wk *worker) clearIntents(agents eval.Mask, rows []eval.Row) {
	if intents, _ := wk.view.Pointers(components.Intent, &agents, rows); intents.Pointers != &world.Lacking {
		simd.Clear(rows, simd.ColumnOf[components.IntentData](intents))
	}
}

// CaughtUp leaves the Intent to an agent's last tick of the frame.
func (wk *worker) CaughtUp(agents eval.Mask) (staying eval.Mask) {
	for _, row := range agents.Rows(&wk.present) {
		if wk.world.state.Holds(wk.chunk, row) {
			staying = staying.With(row)
		}
	}
	if !staying.Empty() {
		wk.clearIntents(staying, staying.Rows(&wk.present))
	}
	return staying
}

func (wk *worker) living(c *world.Chunk, agents eval.Mask) (alive eval.Mask) {
	var list [eval.ChunkSize]eval.Row
	for _, row := range agents.Rows(&list) {
		if wk.world.state.Alive(c.Entities[row]) {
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
			wk.evaluator.Observer = wk.world.state.Observer(wk.index, left.Former)
		}
		left.Rest.Dismiss(wk.evaluator)
	}
}

// close ends the trees' turn. The worker's agent, which closures may have kept, is then nobody.
func (wk *worker) close() {
	a := &wk.agent
	wk.evaluator.Release()
	wk.view, wk.board, wk.chunk, a.chunk = nil, eval.Agent{}, nil, nil
	a.worker, a.batch, a.blackboard, a.entity, a.seated = nil, nil, &wk.board, donburi.Null, false
}

// retire halts agents and frees their rows. An entity that lives on without its tree stands still.
func (wk *worker) retire(c *world.Chunk, gone eval.Mask) {
	rows := wk.open(c, gone)
	wk.standStill(rows)
	for _, row := range rows {
		if chosen := wk.world.state.Choices.Find(c.Entities[row]); chosen != nil {
			*chosen = donburi.Null
		}
	}
	wk.evaluator.Remove(c.State, gone)
	wk.world.state.Unseat(c, rows)
}

func (wk *worker) standStill(rows []eval.Row) {
	for _, row := range rows {
		if intent := world.Find(wk.world.state, wk.chunk.Entities[row], components.Intent); intent != nil {
			*intent = components.IntentData{}
		}
	}
}

// Rate lets the evaluator's timers make up for a step that is rounded down.
func (wk *worker) Rate() clock.Rate { return wk.world.state.Rate }
