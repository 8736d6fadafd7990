package systems

import (
	"math"
	"time"

	"github.com/yohamta/donburi/ecs"

	"github.com/thicket/thicket/internal/base/clock"
	"github.com/thicket/thicket/internal/world/storage"
)

// Update is a donburi system that runs one frame, as [System.Update] does.
func (s *Systems) Update(game *ecs.ECS) {
	if !s.pace.sleeps(game) { // asked once, so that a hit which starts a sleep does not cut its own frame short
		s.stages.Run(func() (time.Duration, bool) { return s.pace.of(game) })
	}
}

// Update is a donburi system. It runs for Options.TimeStep times the ECS's time scale, and not at all while the ECS is paused,
// or sleeps after Time.SetSleep. It does not use donburi's DeltaTime, which follows the wall clock and so differs from run to run.
func (s *System) Update(game *ecs.ECS) {
	if s.pace.sleeps(game) {
		return
	}
	if dt, running := s.pace.of(game); running {
		s.Step(dt)
	}
}

// pace follows donburi's time for all three systems.
type pace struct {
	step    time.Duration
	updated time.Time // donburi's time, when it was last seen asleep
}

// of returns the time step, or false while the game is paused.
func (h *pace) of(game *ecs.ECS) (time.Duration, bool) {
	if game.IsPaused() {
		return 0, false
	}
	dt := clock.Scale(h.step, game.Time.TimeScale())
	clock.Check(0, dt)
	return dt, true
}

// sleeps does not go by DeltaTime, which is also 0 in an update that is catching up. It counts off what donburi does not. That cuts scaled time down to whole milliseconds, so that in slow motion
// a sleep would be too long, or never end.
func (h *pace) sleeps(game *ecs.ECS) bool {
	left, updated := storage.SleepOf(game.Time)
	if scale := game.Time.TimeScale(); left > 0 && scale != 1 && !h.updated.IsZero() && !game.IsPaused() {
		passed := updated.Sub(h.updated)
		counted := math.Trunc(float64(passed.Milliseconds())*scale) * float64(time.Millisecond)
		if lost := float64(float64(passed)*scale) - float64(counted); lost > 0 {
			left -= time.Duration(min(lost, float64(left)))
			game.Time.SetSleep(left)
		}
	}
	if h.updated = updated; left <= 0 {
		h.updated = time.Time{}
	}
	return left > 0
}
