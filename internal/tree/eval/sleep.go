package eval

import (
	"time"

	"github.com/thicket/thicket/internal/base/clock"
)

// sleepers is the agents of a chunk that need no tick until a deadline or an event.
//
// An agent falls asleep by itself after a tick that reached no leaf and in which no node finished:
// the next would take the same way to the same timers, so leaving it out cannot be noticed.
type sleepers struct {
	asleep   Mask
	alarms   []time.Duration // by row; made on first use
	earliest time.Duration   // no alarm of a sleeping agent is sooner
}

// Awake wakes the agents whose time has come, and returns all that are not asleep.
func (c *Chunk) Awake(now time.Duration) Mask {
	if now >= c.earliest && !c.asleep.Empty() {
		var list [ChunkSize]Row
		var woken maskBuilder
		earliest := never
		for _, row := range c.asleep.Rows(&list) {
			if alarm := c.alarms[row]; alarm <= now {
				woken.add(row)
			} else {
				earliest = min(earliest, alarm)
			}
		}
		c.asleep, c.earliest = c.asleep.Minus(woken.mask()), earliest
	}
	return c.present.Minus(c.asleep)
}

// Asleep returns the agents that are asleep. Unlike [Chunk.Awake], it wakes none.
func (c *Chunk) Asleep() Mask { return c.asleep }

// Sleep keeps an agent out of [Chunk.Awake] for d from now, or until it is signalled.
func (c *Chunk) Sleep(row Row, now, d time.Duration) {
	c.sleepUntil(row, Deadline(clock.Rate{}, now, d))
}

func (c *Chunk) sleepUntil(row Row, alarm time.Duration) {
	if c.alarms == nil {
		c.alarms = make([]time.Duration, c.Capacity())
	}
	c.asleep, c.alarms[row], c.earliest = c.asleep.With(row), alarm, min(c.earliest, alarm)
}

// alarm is a timer that must wake the agents that are running its node.
type alarm struct {
	node      int
	deadlines Memory[time.Duration]
	sleeps    bool // running the node keeps an agent asleep
}

// putToSleep ends a tick.
func (e *Evaluator) putToSleep(running Mask) {
	c := e.Chunk
	dormant := running.Minus(e.Active).Or(e.stillWantSleep()).Minus(c.asleep)
	if dormant.Empty() {
		return
	}
	for _, row := range e.Rows(dormant) {
		c.sleepUntil(row, never)
	}
	for _, a := range c.Program.alarms {
		if timed := dormant.And(c.Masks[a.node]); !timed.Empty() {
			deadlines := a.deadlines.In(c)
			for _, row := range e.Rows(timed) {
				c.alarms[row] = min(c.alarms[row], deadlines[row])
				c.earliest = min(c.earliest, deadlines[row])
			}
		}
	}
}

// stillWantSleep leaves out the agents whose Sleep was halted later in the same tick: no alarm would wake them.
func (e *Evaluator) stillWantSleep() (still Mask) {
	if e.WantSleep.Empty() {
		return still
	}
	for _, a := range e.Chunk.Program.alarms {
		if a.sleeps {
			still = still.Or(e.Masks[a.node])
		}
	}
	return still.And(e.WantSleep)
}
