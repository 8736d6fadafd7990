package clock

import "time"

// Rate is what timers must know of the time step. A step such as time.Second/60 is rounded down, so a clock that sums
// such steps falls behind the frames that they stand for: at 240 a second, by three frames a day.
// The zero Rate is that of an unknown step.
type Rate struct {
	lag   float64       // the share of any span that the clock loses
	finer time.Duration // how much less than mostSlack a short step allows
}

const (
	// lagShift gives a part in four million, which is more than any usual rate loses.
	lagShift = 22
	// mostSlack bounds what is allowed for steps that change while a timer runs.
	mostSlack = time.Millisecond
	// longestCycle tells a fraction that was meant from one that a measured step is near to by chance.
	longestCycle = 100 * time.Second
)

// RateOf returns the rate of a clock that advances by step.
func RateOf(step time.Duration) Rate {
	if step <= 0 {
		return Rate{}
	}
	return Rate{lag: lagOf(step), finer: max(mostSlack-step/8, 0)}
}

// lagOf takes a step to stand for the simplest fraction of a second that it is near to. Euclid's algorithm
// finds ever closer ones: so many frames of the step are off a whole number of seconds by miss.
func lagOf(step time.Duration) float64 {
	if step%time.Microsecond == 0 {
		return 0
	}
	near := int64(2 + step>>lagShift) // a time scale multiplies the rounding, and rounds again
	frames, miss, fewer, wider, short := int64(1), int64(step%time.Second), int64(0), int64(time.Second), false
	for miss > frames*near {
		frames, miss, fewer, wider, short = fewer+wider/miss*frames, wider%miss, frames, miss, !short
	}
	if !short || frames > int64(longestCycle/step) {
		return 0
	}
	return float64(miss) / (float64(float64(frames)*float64(step)) + float64(miss))
}

// After returns the time that has [Passed] from the frame in which d is over, counting from now.
// For a few seconds at the usual rates, the tolerance is enough and that is now + d.
func (r Rate) After(now, d time.Duration) time.Duration {
	if d = max(d, 0); d >= Never-now {
		return Never
	}
	return now + d - max(r.lost(d)+r.slack(d)-Tolerance, 0)
}

// Within reports whether no more than d has gone by between two readings of the clock.
func (r Rate) Within(then, now, d time.Duration) bool {
	return then >= now-(d-max(r.lost(d)-r.slack(d), 0))
}

func (r Rate) lost(d time.Duration) time.Duration { return time.Duration(float64(d) * r.lag) }

func (r Rate) slack(d time.Duration) time.Duration { return min(d>>lagShift, mostSlack-r.finer) }
