package world

import (
	"time"

	"github.com/thicket/thicket/internal/base/clock"
)

// Advance moves the clock on by a step that has passed [clock.Check].
func (w *World) Advance(step time.Duration) {
	w.Now, w.Step = w.Now+step, step
	if step != w.rated {
		w.Rate, w.rated = clock.RateOf(step), step
	}
}

// noiseFrames is how long noises wait for perception, which a game may run seldom or never.
const noiseFrames = 256

// AgeNoises is for each tick.
func (w *World) AgeNoises() {
	if w.Unheard++; w.Unheard >= noiseFrames {
		w.Noises, w.Unheard = nil, 0
	}
}
