package bt

import "time"

// Wait is running until duration has passed on the world's clock, and then succeeds.
// It reads duration on entry and remembers the deadline. A duration of 0 succeeds at once.
func Wait[D Duration](duration D) Node { return waitType.node(timerParams{DurationParam(duration)}) }

type timerParams struct {
	Duration Param[time.Duration] `min:"0s" doc:"Game time, such as \"1.5s\" or \"200ms\". It is read on entry."`
}

var waitType = define("Wait", Action, "Succeeds once a length of time has passed.",
	func(c *compiler, _ *instr, p *timerParams) op { return &wait{newTimer(c, p)} })

type wait struct{ timer }

func (w *wait) tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask) {
	succeeded = w.expired(e, n, in)
	return succeeded, in.Minus(succeeded)
}

// timer is a deadline that starts when its node is entered.
type timer struct {
	duration  Param[time.Duration]
	deadlines memory[time.Duration]
}

func newTimer(c *compiler, p *timerParams) timer {
	t := timer{duration: p.Duration, deadlines: reserve[time.Duration](c)}
	c.alarms = append(c.alarms, alarm{c.building.index, t.deadlines})
	return t
}

func (t *timer) expired(e *Evaluator, n *instr, in Mask) Mask {
	deadlines, duration := t.deadlines.in(e.chunk), t.duration.in(e.chunk)
	for _, row := range e.rows(e.entering(n, in)) {
		deadlines[row] = deadline(e.now, duration.At(row))
	}
	return e.due(in, deadlines)
}
