package ecs

import (
	"time"

	"github.com/thicket/thicket/internal/world"
)

// Stats is what a world is doing, for an operator.
type Stats struct {
	// Awake and Asleep count the agents that run a tree.
	Awake, Asleep int
	// PendingPaths is the searches that a nav.Grid has yet to finish. Agents that go the same way share one.
	PendingPaths int
	// AsyncRunning and AsyncWaiting count the work of asynchronous actions, within [Options.MaxAsync] and beyond it.
	AsyncRunning, AsyncWaiting int
	// Faults counts all that the world has had.
	Faults uint64
	// These are the time that each stage has taken since the first call of [World.Stats]. Moving includes steering, and Thinking whole turns.
	Sensing, Planning, Thinking, Moving time.Duration
}

// Stats returns the world's figures. Call it between frames. Until it is first called, nothing is timed.
func (w *World) Stats() Stats {
	state := w.state()
	if state.Stopwatch == nil {
		state.Stopwatch = new(world.Stopwatch)
	}
	times := state.Stopwatch
	s := Stats{Faults: state.FaultCount, Sensing: times[world.Sensing], Planning: times[world.Planning], Thinking: times[world.Thinking], Moving: times[world.Moving]}
	s.AsyncRunning, s.AsyncWaiting = w.engine().Async()
	for _, c := range state.Chunks {
		asleep := c.State.Asleep().Count()
		s.Awake, s.Asleep = s.Awake+c.State.Agents().Count()-asleep, s.Asleep+asleep
	}
	if grid := state.Ground.Grid; grid != nil {
		s.PendingPaths = grid.Waiting()
	}
	return s
}

// Metrics gives each of the [Stats] to report, under a name in Prometheus's style. Those that only grow end in "_total".
func (w *World) Metrics(report func(name string, value float64)) {
	s := w.Stats()
	report("agents_awake", float64(s.Awake))
	report("agents_asleep", float64(s.Asleep))
	report("paths_pending", float64(s.PendingPaths))
	report("async_running", float64(s.AsyncRunning))
	report("async_waiting", float64(s.AsyncWaiting))
	report("faults_total", float64(s.Faults))
	report("sensing_seconds_total", s.Sensing.Seconds())
	report("planning_seconds_total", s.Planning.Seconds())
	report("thinking_seconds_total", s.Thinking.Seconds())
	report("moving_seconds_total", s.Moving.Seconds())
}
