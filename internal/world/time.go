package world

import (
	"time"

	"github.com/thicket/thicket/internal/base/clock"
)

// Advance begins a tick. It takes a step that has passed [clock.Check].
func (w *World) Advance(step time.Duration) {
	w.Now, w.Step, w.Frame, w.ticks = w.Now+step, step, w.Frame+1, w.ticks+1
	w.ageNoises()
	if step != w.rated {
		w.Rate, w.rated = clock.RateOf(step), step
	}
}

// noiseFrames is how long noises wait for perception, which a game may run seldom or never.
const noiseFrames = 256

func (w *World) ageNoises() {
	if w.Unheard++; w.Unheard >= noiseFrames {
		w.Noises, w.Unheard = nil, 0
	}
}
