package think

import (
	"sync/atomic"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
)

func (w *World) refuse(e donburi.Entity, tree *eval.Tree, why error) {
	_ = w.worker(0).record(source{tree: tree}, e, why)
}

// Turn runs work that calls into leaves, and then the commands that they have deferred. It returns their faults, for [World.Report].
func (w *World) Turn(caller string, work func()) (met []*Fault) {
	s := w.state
	if s.Ticking {
		panic("thicket: " + caller + " was called from inside a tick")
	}
	s.Ticking, w.inTrees = true, true
	s.Round++
	s.Enter()
	defer func() {
		s.Ticking, w.inTrees, met = false, false, w.takeFaults()
		s.Leave()
	}()
	work()
	w.inTrees = false
	w.runCommands()
	return nil
}

// Admit halts the agents that are gone, starts the new ones, and finds who is due in this frame.
func (w *World) Admit() {
	w.shrinkOutboxes()
	w.state.Admit(func(c *world.Chunk, gone eval.Mask) { w.worker(0).retire(c, gone) }, w.refuse)
}

// SweepSquads drops the variables of squads that have no members.
func (w *World) SweepSquads() { w.state.Board.SweepSquads(w.stateAt, len(w.state.Chunks)) }

// TickTrees ticks the agents that are due, a lane at a time.
func (w *World) TickTrees() {
	chunks := w.state.Chunks // those that leaves add wait for the next frame
	w.SweepSquads()
	w.dealTokens(chunks)
	w.tickOnWorkers(chunks, world.OnWorkers)
	w.tickOnWorkers(chunks, world.OnRequest)
	for _, c := range chunks {
		switch {
		case c.Lane != world.OnCaller:
		case w.tokens != nil && c.State.HasTokens():
			w.worker(0).tickInTurn(c)
		default:
			w.worker(0).tick(c)
		}
	}
	w.state.Named()
}

func (w *World) tickOnWorkers(chunks []*world.Chunk, lane world.Lane) {
	p, agents := &w.parallel, 0
	for _, c := range chunks {
		if c.Lane != lane {
			continue
		}
		if agents += c.Due.Count(); w.tokens != nil && c.State.HasTokens() {
			p.inTurn = append(p.inTurn, c)
		} else if !c.Due.Empty() {
			p.chunks = append(p.chunks, c)
		}
	}
	if tasks := len(p.inTurn) + len(p.chunks); tasks > 0 {
		p.world = w
		p.started.Store(0)
		defer func() { p.inTurn, p.chunks = world.Recycle(p.inTurn), world.Recycle(p.chunks) }()
		if w.state.BySteps() { // all share the grid's distances
			agents = 0
		}
		w.state.Share(p, tasks, agents, lane == world.OnRequest || w.state.CallsGame())
	}
}

type parallelChunks struct {
	world  *World
	chunks []*world.Chunk
	// inTurn is the chunks with tokens. They are handed out one by one, since one may wait for those before it.
	inTurn  []*world.Chunk
	started atomic.Int64
}

func (p *parallelChunks) Do(worker, task int) {
	if wk := p.world.worker(worker); task < len(p.inTurn) {
		wk.tickInTurn(p.inTurn[p.started.Add(1)-1])
	} else {
		wk.tick(p.chunks[task-len(p.inTurn)])
	}
}

func (w *World) worker(index int) *worker {
	if w.workers[index] == nil {
		w.workers[index] = newWorker(w, index)
	}
	return w.workers[index]
}
