package live

import (
	"slices"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/core"
)

// passes is, for each node, the agents of a chunk for which it succeeded in their latest tick.
type passes struct {
	agents []bt.Mask
	filled []int // the nodes that have any
	ticks  int
}

// in returns the agents that are in a node: it is running for them, or has just succeeded. p may be nil.
func (p *passes) in(c *core.Chunk, node int) bt.Mask {
	if p == nil {
		return c.State.Running(node)
	}
	return c.State.Running(node).Or(p.agents[node].And(c.State.Agents()))
}

type tally struct {
	ticks, successes, running, halts int
	timedTicks                       int
	spent                            time.Duration
}

// meter is one worker's observer.
type meter struct {
	tallies []tally // by node
	passes  *passes
	timing  bool
	origin  time.Time
	lap     time.Duration
	_       [64]byte // keeps workers' meters on different cache lines
}

func (m *meter) Ticking(agents bt.Mask) {
	p := m.passes
	p.filled = slices.DeleteFunc(p.filled, func(node int) bool {
		p.agents[node] = p.agents[node].Minus(agents)
		return p.agents[node].Empty()
	})
	p.ticks++
	if m.timing = p.ticks%timedShare == 0; m.timing {
		m.lap = time.Since(m.origin)
	}
}

// Ticked charges a node with the time since the previous report. Children report first, so that is its own time.
func (m *meter) Ticked(node int, agents, done, going bt.Mask) {
	t, count := &m.tallies[node], agents.Count()
	if m.timing {
		t.spent += time.Since(m.origin) - m.lap
		t.timedTicks += count
	}
	t.ticks, t.successes, t.running = t.ticks+count, t.successes+done.Count(), t.running+going.Count()
	if p := m.passes; !done.Empty() {
		if p.agents[node].Empty() {
			p.filled = append(p.filled, node)
		}
		p.agents[node] = p.agents[node].Or(done)
	}
	if m.timing {
		m.lap = time.Since(m.origin)
	}
}

func (m *meter) Halted(node int, agents bt.Mask) { m.tallies[node].halts += agents.Count() }
