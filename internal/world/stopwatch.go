package world

import "time"

// Stage is a part of a frame that is timed.
type Stage int

const (
	Sensing Stage = iota
	Planning
	Thinking
	Moving
)

// Stopwatch adds up the time that each stage takes. A nil one does nothing.
type Stopwatch [Moving + 1]time.Duration

// Start returns what to give to Stop.
func (s *Stopwatch) Start() (began time.Time) {
	if s != nil {
		began = time.Now()
	}
	return began
}

func (s *Stopwatch) Stop(stage Stage, began time.Time) {
	if s != nil {
		s[stage] += time.Since(began)
	}
}
