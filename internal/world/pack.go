package world

import (
	"time"

	"github.com/thicket/thicket/internal/base/clock"
	"github.com/thicket/thicket/internal/tree/eval"
)

// A chunk costs much the same however few of its agents are awake, so agents change rows to keep chunks full and the
// awake together. Every decision here follows from what a save holds, and none from how components are stored.
const (
	// movesPerChunk bounds the agents that one frame moves into free rows.
	movesPerChunk = 2
	// sweepFrames is how often a chunk's awake agents are moved forward. Few are caught that wake for only a frame or two.
	sweepFrames = 32
	// longSleep is how long an agent must still have to sleep to be worth moving out of the way.
	longSleep = 2 * time.Second
)

// pack reports whether it has emptied any chunk.
func (w *World) pack() (emptied bool) {
	for _, c := range w.Chunks {
		if g := c.group; c.rank == 1 && !c.Tree.Pinned() { // once for each tree with several chunks
			emptied = w.fillHoles(g) || emptied
			w.gatherAwake(g)
		}
	}
	return emptied
}

// fillHoles moves agents out of the last chunk, for as long as the others have room for all of them.
func (w *World) fillHoles(g *group) (emptied bool) {
	var fromRows, toRows [eval.ChunkSize]eval.Row
	budget, capacity := 32+movesPerChunk*len(g.chunks), g.capacity
	for last := len(g.chunks) - 1; last > 0; last-- {
		from := g.chunks[last]
		if capacity -= len(from.Entities); g.agents > capacity {
			break
		}
		var free []eval.Row
		for _, row := range from.State.Agents().Rows(&fromRows) {
			if budget--; budget < 0 {
				return emptied
			}
			for len(free) == 0 {
				if free = g.chunks[g.full].State.Free().Rows(&toRows); len(free) == 0 {
					g.full++
				}
			}
			w.swap(from, row, g.chunks[g.full], free[0])
			free = free[1:]
		}
		emptied = true
	}
	return emptied
}

// gatherAwake trades the awake agents of a few later chunks for long sleepers in the first ones, if most are asleep.
func (w *World) gatherAwake(g *group) {
	awake := g.agents
	for _, c := range g.chunks {
		awake -= c.State.Asleep().Count()
	}
	if 2*awake > g.agents {
		return
	}
	front := 0
	for room := 0; room <= awake+awake/4; front++ { // with room to spare, so that the border does not move to and fro
		room += len(g.chunks[front].Entities)
	}
	var fromRows, toRows [eval.ChunkSize]eval.Row
	var sleepers []eval.Row
	to := -1
	for i := front + int(w.Frame%sweepFrames); i < len(g.chunks); i += sweepFrames {
		from := g.chunks[i]
		for _, row := range from.State.Agents().Minus(from.State.Asleep()).Rows(&fromRows) {
			for len(sleepers) == 0 {
				if to++; to == front {
					return
				}
				sleepers = g.chunks[to].State.AsleepAt(clock.Add(w.Now, longSleep)).Rows(&toRows)
			}
			w.swap(from, row, g.chunks[to], sleepers[0])
			sleepers = sleepers[1:]
		}
	}
}

// swap trades the agents of two rows, either of which may be free. Their components follow at the next scan.
func (w *World) swap(a *Chunk, aRow eval.Row, b *Chunk, bRow eval.Row) {
	a.State.Swap(aRow, b.State, bRow)
	if a.Pacing != nil || b.Pacing != nil {
		a.timetable(w).swap(aRow, b.timetable(w), bRow)
	}
	aHeld, bHeld := w.seatOf(a, aRow), w.seatOf(b, bRow)
	aAt, aPlaced := w.displace(a, aRow)
	bAt, bPlaced := w.displace(b, bRow)
	a.Entities[aRow], b.Entities[bRow] = b.Entities[bRow], a.Entities[aRow]
	w.moveIn(b, bRow, aHeld, aAt, aPlaced)
	w.moveIn(a, aRow, bHeld, bAt, bPlaced)
}

func (w *World) moveIn(c *Chunk, row eval.Row, held *seat, at place, placed bool) {
	if held != nil {
		*held = c.seat(row)
	}
	if placed {
		w.place(c, row, at)
	}
	w.dense.reseat(c, row)
}
