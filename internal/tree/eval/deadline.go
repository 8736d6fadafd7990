package eval

import (
	"time"

	"github.com/thicket/thicket/internal/base/clock"
)

const never = clock.Never

// Deadline returns the clock reading from which d counts as having passed.
// It has the tolerance in it, so that the loops over deadlines only compare.
func Deadline(rate clock.Rate, now, d time.Duration) time.Duration {
	return rate.After(now, d) - clock.Tolerance
}

// Moved returns a deadline as it would be if it had been set for another duration. old is nil if that was a variable,
// whose value then is not known: the new duration is counted from now, unless the deadline is sooner.
func (t *Transfer) Moved(at time.Duration, old *int64, duration time.Duration) time.Duration {
	if old == nil {
		return min(at, Deadline(clock.Rate{}, t.Now, duration))
	}
	return Deadline(clock.Rate{}, min(max(at-Deadline(clock.Rate{}, 0, time.Duration(*old)), 0), t.Now), duration)
}

// Timer is a deadline that starts when its node is entered.
type Timer struct {
	duration  Param[time.Duration]
	Deadlines Memory[time.Duration]
	cache     int // in Chunk.lulls
}

// NewTimer takes whether running the node keeps an agent asleep.
func NewTimer(c *Compiler, duration Param[time.Duration], sleeps bool) Timer {
	t := Timer{duration: duration, Deadlines: Reserve[time.Duration](c), cache: len(c.alarms)}
	c.alarms = append(c.alarms, alarm{node: c.building.Index, deadlines: t.Deadlines, sleeps: sleeps})
	return t
}

// deadlineCache is what spares a timer reading its deadlines in most ticks: none of these agents' comes before until.
// The zero value claims nothing.
type deadlineCache struct {
	agents Mask
	until  time.Duration
}

func (t *Timer) Expired(e *Evaluator, n *Instr, in Mask) Mask {
	fresh, quiet := e.Entering(n, in), &e.Chunk.deadlineCaches[t.cache]
	if e.Now >= quiet.until {
		*quiet = deadlineCache{until: never}
	}
	unsure := in.Minus(quiet.agents).Or(fresh)
	if unsure.Empty() {
		return Mask{}
	}
	deadlines := t.Deadlines.In(e.Chunk)
	if !fresh.Empty() {
		duration, rate := t.duration.In(e.Chunk), e.Host.Rate()
		for _, row := range e.Rows(fresh) {
			deadlines[row] = Deadline(rate, e.Now, duration.At(row))
		}
	}
	var set maskBuilder
	now, until := e.Now, quiet.until
	for _, row := range e.Rows(unsure) {
		if at := deadlines[row]; at <= now {
			set.add(row)
		} else {
			until = min(until, at)
		}
	}
	late := set.mask()
	*quiet = deadlineCache{quiet.agents.Or(unsure).Minus(late), until}
	return late
}

func (m *Timer) Remeasure(t *Transfer, n *Instr, agents Mask, old *int64) {
	deadlines, durations := m.Deadlines.In(t.Chunk), m.duration.In(t.Chunk)
	for _, row := range t.Rows(agents.And(t.Was[n.Index])) {
		deadlines[row] = t.Moved(deadlines[row], old, durations.At(row))
	}
}

func (m *Timer) Begin(t *Transfer, agents Mask) {
	deadlines, durations := m.Deadlines.In(t.Chunk), m.duration.In(t.Chunk)
	for _, row := range t.Rows(agents) {
		deadlines[row] = Deadline(clock.Rate{}, t.Now, durations.At(row))
	}
}
