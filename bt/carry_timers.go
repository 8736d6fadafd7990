package bt

import (
	"time"

	"github.com/thicket/thicket/internal/base/clock"
)

// moved returns a deadline as it would be if it had been set for another duration. old is nil if that was a variable,
// whose value then is not known: the new duration is counted from now, unless the deadline is sooner.
func (t *transfer) moved(at time.Duration, old *int64, duration time.Duration) time.Duration {
	if old == nil {
		return min(at, deadline(clock.Rate{}, t.now, duration))
	}
	return deadline(clock.Rate{}, min(max(at-deadline(clock.Rate{}, 0, time.Duration(*old)), 0), t.now), duration)
}

func (m *timer) remeasure(t *transfer, n *instr, agents Mask, old *int64) {
	deadlines, durations := m.deadlines.in(t.chunk), m.duration.in(t.chunk)
	for _, row := range t.rows(agents.And(t.was[n.index])) {
		deadlines[row] = t.moved(deadlines[row], old, durations.At(row))
	}
}

func (m *timer) begin(t *transfer, agents Mask) {
	deadlines, durations := m.deadlines.in(t.chunk), m.duration.in(t.chunk)
	for _, row := range t.rows(agents) {
		deadlines[row] = deadline(clock.Rate{}, t.now, durations.At(row))
	}
}

// remeasure leaves alone the agents that have cooled down.
func (c *cooldown) remeasure(t *transfer, n *instr, agents Mask, old *int64) {
	ready, durations := c.ready.in(t.chunk), c.duration.in(t.chunk)
	for _, row := range t.rows(agents) {
		if ready[row] > t.now {
			ready[row] = t.moved(ready[row], old, durations.At(row))
		}
	}
	c.begin(t, agents.And(t.was[n.index]))
}

func (c *cooldown) begin(t *transfer, agents Mask) {
	onEntry, durations := c.onEntry.in(t.chunk), c.duration.in(t.chunk)
	for _, row := range t.rows(agents) {
		onEntry[row] = durations.At(row)
	}
}
