package bt

import (
	"time"

	"github.com/thicket/thicket/internal/tree/model"
)

// Wait is running until duration has passed on the world's clock, and then succeeds.
// It reads duration on entry and remembers the deadline. A duration of 0 succeeds at once.
// In a loop it starts again only in the next tick, so to do something at a steady rate, use a [Cooldown].
func Wait[D Duration](duration D) Node { return waitType.node(lasting(duration)) }

type timerParams struct {
	Duration Param[time.Duration] `read:"entry" min:"0s" doc:"Game time, such as \"1.5s\" or \"200ms\". It is read on entry."`
}

func lasting[D Duration](d D) timerParams { return timerParams{paramOf[time.Duration](d)} }

var waitType = define("Wait", Action, "Succeeds once a length of time has passed.",
	func(c *compiler, _ *instr, p *timerParams) op { return &wait{newTimer(c, p)} }).reviewed(reviewWait)

func reviewWait(r review) outlook {
	if r.IsZero(0) {
		return model.Succeeds
	}
	return outlook{Succeeds: model.AfterWait, Runs: true}
}

type wait struct{ timer }

func (w *wait) tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask) {
	succeeded = w.expired(e, n, in)
	return succeeded, in.Minus(succeeded)
}

func (w *wait) reason(e *Evaluator, _ *instr, row Row, running bool) string {
	if !running {
		return ""
	}
	return "it waits for " + e.until(w.deadlines.in(e.chunk)[row])
}

// timer is a deadline that starts when its node is entered.
type timer struct {
	duration  Param[time.Duration]
	deadlines memory[time.Duration]
	lull      int // in Chunk.lulls
}

func newTimer(c *compiler, p *timerParams) timer {
	t := timer{duration: p.Duration, deadlines: reserve[time.Duration](c), lull: len(c.alarms)}
	c.alarms = append(c.alarms, alarm{node: c.building.index, deadlines: t.deadlines})
	return t
}

// lull is what spares a timer reading its deadlines in most ticks: none of these agents' comes before until.
// The zero value claims nothing.
type lull struct {
	agents Mask
	until  time.Duration
}

func (t *timer) expired(e *Evaluator, n *instr, in Mask) Mask {
	fresh, quiet := e.entering(n, in), &e.chunk.lulls[t.lull]
	if e.now >= quiet.until {
		*quiet = lull{until: never}
	}
	unsure := in.Minus(quiet.agents).Or(fresh)
	if unsure.Empty() {
		return Mask{}
	}
	deadlines := t.deadlines.in(e.chunk)
	if !fresh.Empty() {
		duration, rate := t.duration.in(e.chunk), e.rate()
		for _, row := range e.rows(fresh) {
			deadlines[row] = deadline(rate, e.now, duration.At(row))
		}
	}
	var set maskBuilder
	now, until := e.now, quiet.until
	for _, row := range e.rows(unsure) {
		if at := deadlines[row]; at <= now {
			set.add(row)
		} else {
			until = min(until, at)
		}
	}
	late := set.mask()
	*quiet = lull{quiet.agents.Or(unsure).Minus(late), until}
	return late
}
