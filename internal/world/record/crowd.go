package record

import (
	"slices"
	"sync"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
)

// mostAsked is the most agents that a world may have for a [Crowd] to ask for reasons, which cost far more than results.
const mostAsked = 512

// Crowd keeps the latest ticks of whole chunks, for one agent's to be picked out when it is known which is wanted.
type Crowd struct {
	mu   sync.Mutex
	logs []*log
	used int
	few  bool
}

// Observe returns the observer of one tick of a chunk. Workers may call it at once.
func (c *Crowd) Observe(w *world.World, chunk *world.Chunk) eval.Observer {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.used++; c.used > len(c.logs) {
		c.logs = append(c.logs, new(log))
	}
	l := c.logs[c.used-1]
	l.begin(w, chunk, chunk.State.Agents(), c.few)
	return l
}

// TicksOf returns an agent's since the last Forget.
func (c *Crowd) TicksOf(e donburi.Entity) (ticks []Tick) {
	for _, l := range c.logs[:c.used] {
		if at := slices.Index(l.chunk.Entities, e); at >= 0 {
			if tick := (Tick{e, l.chunk, eval.Row(at), l.eventsOf(eval.Row(at), nil), l.factsOf(eval.Row(at), nil)}); len(tick.Events) > 0 {
				ticks = append(ticks, tick)
			}
		}
	}
	return ticks
}

// Forget must be called before each frame.
func (c *Crowd) Forget(w *world.World) {
	agents := 0
	for _, chunk := range w.Chunks {
		agents += chunk.State.Agents().Count()
	}
	c.used, c.few = 0, agents <= mostAsked
}
