package core

import (
	"time"

	"github.com/thicket/thicket/internal/clock"
)

// Advance moves the clock on by a step that has passed [clock.Check].
func (w *World) Advance(step time.Duration) {
	w.Now, w.Step = w.Now+step, step
	if step != w.rated {
		w.Rate, w.rated = clock.RateOf(step), step
	}
}
