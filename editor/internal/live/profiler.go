package live

import (
	"slices"
	"time"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
)

// successMasks is, for each node, the agents of a chunk for which it succeeded in their latest tick.
type successMasks struct {
	agents []eval.Mask
	filled []int // the nodes that have any
	ticks  int
}

// in returns the agents that are in a node: it is running for them, or has just succeeded. p may be nil.
func (p *successMasks) in(c *world.Chunk, node int) eval.Mask {
	if p == nil {
		return c.State.Running(node)
	}
	return c.State.Running(node).Or(p.agents[node].And(c.State.Agents()))
}

type nodeCounts struct {
	ticks, successes, running, halts int
	timedTicks                       int
	spent                            time.Duration
}

// profiler counts and times the nodes that one worker ticks.
type profiler struct {
	eval.Unobservant
	stack        []int        // the nodes being ticked, while timing
	counts       []nodeCounts // by node
	successMasks *successMasks
	timing       bool
	origin       time.Time
	lap          time.Duration
	_            [64]byte // keeps workers' profilers on different cache lines
}

func (m *profiler) Ticking(agents eval.Mask) {
	p := m.successMasks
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
func (m *profiler) Reached(node int) {
	if !m.timing {
		return
	}
	now := time.Since(m.origin)
	if len(m.stack) > 0 {
		m.counts[m.stack[len(m.stack)-1]].spent += now - m.lap
	}
	m.lap, m.stack = now, append(m.stack, node)
}

// Ticked charges a node with the time since it was reached, or since its last child reported.
func (m *profiler) Ticked(node int, agents, done, going eval.Mask) {
	t, count := &m.counts[node], agents.Count()
	if m.timing {
		t.spent += time.Since(m.origin) - m.lap
		t.timedTicks, m.stack = t.timedTicks+count, m.stack[:len(m.stack)-1]
	}
	t.ticks, t.successes, t.running = t.ticks+count, t.successes+done.Count(), t.running+going.Count()
	if p := m.successMasks; !done.Empty() {
		if p.agents[node].Empty() {
			p.filled = append(p.filled, node)
		}
		p.agents[node] = p.agents[node].Or(done)
	}
	if m.timing {
		m.lap = time.Since(m.origin)
	}
}

func (m *profiler) Halted(node int, agents eval.Mask) { m.counts[node].halts += agents.Count() }
