package ecs

import (
	"sync/atomic"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/internal/base/clock"
	"github.com/thicket/thicket/internal/frame/sense/sight"
	"github.com/thicket/thicket/internal/host"
	"github.com/thicket/thicket/internal/world"
)

// Tick is the behaviour system. It advances the clock by dt, halts agents that are gone, starts new ones,
// ticks every tree, and then runs the deferred commands. Faults come last: see [LeafPanic].
// It panics if dt is negative or over half of what is left of the clock's 292 years, or if a leaf or a command calls it.
func (w *World) Tick(dt time.Duration) {
	clock.Check(w.core.Now, dt)
	if w.core.Closed {
		return
	}
	w.report(w.between("Tick", func() {
		w.core.Advance(dt)
		w.core.Frame++
		w.tidy()
		w.core.AgeNoises()
		w.core.Census(func(c *world.Chunk, gone bt.Mask) { w.worker(0).retire(c, gone) }, w.refuse)
		w.tickChunks()
		w.core.Named()
	}))
}

func (w *World) refuse(e donburi.Entity, tree *bt.Tree, why error) {
	_ = w.worker(0).record(source{tree: tree}, e, why)
}

// between runs work that calls into leaves, and then the commands that they deferred. It returns their faults.
func (w *World) between(caller string, work func()) (met []*LeafPanic) {
	if w.ticking {
		panic("thicket: " + caller + " was called from inside a tick")
	}
	w.ticking, w.inTrees = true, true
	w.names.round++
	w.core.Round++
	defer func() {
		w.ticking, w.inTrees, met = false, false, w.takeFaults()
		w.core.Leave()
	}()
	work()
	w.inTrees = false
	w.core.Leave()
	w.runCommands()
	return nil
}

// tickChunks ticks the trees, a lane at a time.
func (w *World) tickChunks() {
	chunks := w.core.Chunks // those that leaves add wait for the next frame
	host.Muster(&w.core.Board, w.stateAt, len(chunks))
	w.dealTokens(chunks)
	w.tickOnWorkers(chunks, world.OnWorkers)
	w.tickOnWorkers(chunks, world.OnRequest)
	for _, c := range chunks {
		switch {
		case c.Lane != world.OnCaller:
		case w.tokens != nil && host.HasTokens(c.State):
			w.worker(0).tickInTurn(c)
		default:
			w.worker(0).tick(c)
		}
	}
}

func (w *World) tickOnWorkers(chunks []*world.Chunk, lane world.Lane) {
	p, agents := &w.parallel, 0
	for _, c := range chunks {
		if c.Lane != lane {
			continue
		}
		if agents += c.Due.Count(); w.tokens != nil && host.HasTokens(c.State) {
			p.inTurn = append(p.inTurn, c)
		} else if !c.Due.Empty() {
			p.chunks = append(p.chunks, c)
		}
	}
	if tasks := len(p.inTurn) + len(p.chunks); tasks > 0 {
		p.world = w
		p.started.Store(0)
		defer func() { p.inTurn, p.chunks = world.Recycle(p.inTurn), world.Recycle(p.chunks) }()
		w.core.Share(p, tasks, agents, lane == world.OnRequest || w.stockLeavesCallGame())
	}
}

func (w *World) stockLeavesCallGame() bool {
	return w.core.Positions.Own || w.names.resolver != nil || sight.OwnTerrain(Resource[nav.Terrain](w))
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
