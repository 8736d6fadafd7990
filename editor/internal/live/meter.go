package live

import (
	"slices"
	"time"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
)

// passes is, for each node, the agents of a chunk for which it succeeded in their latest tick.
type passes struct {
	agents []eval.Mask
	filled []int // the nodes that have any
	ticks  int
}

// in returns the agents that are in a node: it is running for them, or has just succeeded. p may be nil.
func (p *passes) in(c *world.Chunk, node int) eval.Mask {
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
	eval.Unobservant
	stack   []int   // the nodes being ticked, while timing
	tallies []tally // by node
	passes  *passes
	timing  bool
	origin  time.Time
	lap     time.Duration
	_       [64]byte // keeps workers' meters on different cache lines
}

func (m *meter) Ticking(agents eval.Mask) {
	p := m.passes
	p.filled = slices.DeleteFunc(p.filled, func(node int) bool {
		p.agents[node] = p.agents[node].Minus(agents)
		return p.agents[node].Empty()
	})
	p.ticks++
	if m.timing = p.ticks%timedShare == 0; m.timing {
		m.lap, m.stack = time.Since(m.origin), m.stack[:0]
	}
}

// Reached charges the parent with what it did before it came to this child, such as reading scores.
func (m *meter) Reached(node int) {
	if !m.timing {
		return
	}
	now := time.Since(m.origin)
	if len(m.stack) > 0 {
		m.tallies[m.stack[len(m.stack)-1]].spent += now - m.lap
	}
	m.lap, m.stack = now, append(m.stack, node)
}

// Ticked charges a node with the time since it was reached, or since its last child reported.
func (m *meter) Ticked(node int, agents, done, going eval.Mask) {
	t, count := &m.tallies[node], agents.Count()
	if m.timing {
		t.spent += time.Since(m.origin) - m.lap
		t.timedTicks, m.stack = t.timedTicks+count, m.stack[:len(m.stack)-1]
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

func (m *meter) Halted(node int, agents eval.Mask) { m.tallies[node].halts += agents.Count() }
