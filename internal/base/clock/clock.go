// Package clock is the arithmetic of game time: sums that do not overflow, and the one rule by which every timer ends.
package clock

import (
	"fmt"
	"math"
	"time"
)

// Never is a time that no clock reaches.
const Never = time.Duration(math.MaxInt64)

// Tolerance is how near the clock must come to a time for that to have [Passed].
const Tolerance = time.Microsecond

// Passed reports whether a clock that reads now has reached a time.
func Passed(at, now time.Duration) bool { return now+Tolerance >= at }

// Add returns a + b, or the end of their range that it would pass.
func Add[T ~int | ~int64](a, b T) T {
	sum := a + b
	if (a^sum)&(b^sum) >= 0 {
		return sum
	}
	most := T(math.MaxInt)
	if widest := int64(math.MaxInt64); T(widest) > 0 {
		most = T(widest)
	}
	if b < 0 {
		return -most - 1
	}
	return most
}

// Check panics unless a clock that reads now can take a step. One step may use half the time that is left, which leaves room for more.
func Check(now, step time.Duration) {
	if step < 0 {
		panic("thicket: the time step is negative")
	}
	if step > (Never-now)/2 {
		panic(fmt.Sprintf("thicket: the time step of %v is too long for the clock, which reads %v and ends at 292 years", step, now))
	}
}

// Scale returns step times scale. It panics if that is not a duration.
func Scale(step time.Duration, scale float64) time.Duration {
	scaled := float64(step) * scale
	if !(math.Abs(scaled) < float64(Never)) { // or NaN; what the conversion would give depends on the architecture
		panic(fmt.Sprintf("thicket: a time scale of %v makes a time step that the clock cannot take", scale))
	}
	return time.Duration(scaled)
}
