package systems

import (
	"log/slog"
	"math"
	"time"

	"github.com/yohamta/donburi/ecs"

	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/base/clock"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/storage"
)

// Update is a donburi system that runs one frame, as [System.Update] does.
func (s *Systems) Update(game *ecs.ECS) {
	if s.Behaviour.hitStop.lasts(game) { // asked once, so that a hit which starts a sleep does not cut its own frame short
		return
	}
	s.frame(func(system *System) { system.runUnlessPaused(game) })
}

// Update is a donburi system. It runs for Options.TimeStep times the ECS's time scale, and not at all while the ECS is paused,
// or sleeps after Time.SetSleep. It does not use donburi's DeltaTime, which follows the wall clock and so differs from run to run.
func (s *System) Update(game *ecs.ECS) {
	if !s.hitStop.lasts(game) {
		s.runUnlessPaused(game)
	}
}

func (s *System) runUnlessPaused(game *ecs.ECS) {
	if !game.IsPaused() {
		s.Step(clock.Scale(s.timeStep, game.Time.TimeScale()))
	}
}

// hitStop follows donburi's sleep for all three systems. A DeltaTime of 0 does not tell a sleep from an update that is catching up.
type hitStop struct {
	updated time.Time // donburi's time, when it was last seen asleep
}

// lasts also counts off what donburi does not. That cuts scaled time down to whole milliseconds, so that in slow motion
// a sleep would be too long, or never end.
func (h *hitStop) lasts(game *ecs.ECS) bool {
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

// Tick runs the trees alone: nobody senses, moves or plans a path. It logs a warning, once, if that looks like a slip.
//
// Deprecated: Use [Systems.Step] for a frame, or Behaviour.Step for the trees alone.
func (s *Systems) Tick(dt time.Duration) {
	s.World.Tick(dt)
	w := btecs.Resource[world.World](s.World)
	if s.Behaviour.warned || w.Looks > 0 || w.Moved || !w.HasTicked(2) { // a game may run its other systems after the first
		return
	}
	for _, a := range w.Donburi.Archetypes() {
		if a.Count() > 0 && (a.Layout().HasComponent(components.Sensor) || a.Layout().HasComponent(components.Mover)) {
			s.Behaviour.warned = true
			slog.Warn("thicket: Tick runs only the trees, so nobody senses or moves; call Step for a whole frame")
			return
		}
	}
}
