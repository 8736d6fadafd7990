package clock_test

import (
	"math"
	"testing"
	"time"

	"github.com/thicket/thicket/internal/base/clock"
)

const day = 24 * time.Hour

// endsAfter reports whether a timer that starts at a rate is over after so many steps, and no fewer.
func endsAfter(rate clock.Rate, d, step time.Duration, frames int64) bool {
	const start = 5 * time.Hour
	at, end := rate.After(start, d), start+time.Duration(frames)*step
	return clock.Passed(at, end) && !clock.Passed(at, end-step)
}

func TestTimersEndInTheRightFrame(t *testing.T) {
	for _, perSecond := range []int64{10, 20, 24, 30, 50, 60, 64, 75, 90, 120, 128, 144, 165, 240} {
		for _, percent := range []int64{1, 5, 10, 25, 33, 50, 70, 75, 100, 110, 125, 150, 200, 300, 400, 1000} {
			step := clock.Scale(time.Second/time.Duration(perSecond), float64(percent)/100)
			rate := clock.RateOf(step)
			for _, seconds := range []int64{1, 3, 26, 60, 600, 3600, 86400, 7 * 86400} {
				d, exact := time.Duration(seconds)*time.Second, seconds*perSecond*100
				if frames := (exact + percent - 1) / percent; exact%percent == 0 || seconds < 60 {
					if !endsAfter(rate, d, step, frames) {
						t.Errorf("%v at %d a second and %d%% does not take %d frames", d, perSecond, percent, frames)
					}
				}
				last := time.Duration(exact/percent) * step
				if exact%percent == 0 && (!rate.Within(0, last, d) || rate.Within(0, last+step, d)) {
					t.Errorf("%v at %d a second and %d%% does not last for %d frames", d, perSecond, percent, exact/percent)
				}
			}
		}
	}
}

func TestATimerThatEndsWithinAFrameWaitsForItsEnd(t *testing.T) {
	const step = 20 * time.Millisecond
	for d, over := range map[time.Duration]time.Duration{time.Second: 2 * time.Microsecond, time.Hour: time.Millisecond, 30 * day: 2 * time.Millisecond} {
		if !endsAfter(clock.RateOf(step), d+over, step, int64(d/step)+1) {
			t.Errorf("%v ends in the wrong frame", d+over)
		}
	}
}

func TestAnHourIsRightWhateverTheStepAtItsStart(t *testing.T) {
	for _, first := range []time.Duration{0, 20 * time.Millisecond, time.Second / 30, time.Second / 240} {
		for _, perSecond := range []time.Duration{30, 50, 60, 144, 240} {
			if !endsAfter(clock.RateOf(first), time.Hour, time.Second/perSecond, 3600*int64(perSecond)) {
				t.Errorf("after a step of %v, at %d a second", first, perSecond)
			}
		}
	}
}

func TestSumsDoNotOverflow(t *testing.T) {
	for _, c := range [][3]int{{2, -5, -3}, {math.MaxInt, 1, math.MaxInt}, {math.MinInt, -1, math.MinInt}, {math.MaxInt, math.MinInt, -1}} {
		if got := clock.Add(c[0], c[1]); got != c[2] {
			t.Errorf("%d + %d = %d", c[0], c[1], got)
		}
	}
	rate := clock.RateOf(time.Second / 60)
	if at := rate.After(day, clock.Never-1); at != clock.Never {
		t.Errorf("the longest timer ends at %v", at)
	}
	if rate.Within(math.MinInt64, day, time.Second) || !rate.Within(0, day, clock.Never) {
		t.Error("an age overflows")
	}
}
