package systems

import (
	"log/slog"
	"reflect"
	"time"

	"github.com/yohamta/donburi/ecs"

	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/clock"
	"github.com/thicket/thicket/internal/core"
)

// Update is a donburi system that runs one frame, as [System.Update] does.
func (s *Systems) Update(game *ecs.ECS) {
	if asleep(game.Time) { // asked once, so that a hit which starts a sleep does not cut its own frame short
		return
	}
	s.frame(func(system *System) { system.runUnlessPaused(game) })
}

// Update is a donburi system. It runs for Options.TimeStep times the ECS's time scale, and not at all while the ECS is paused,
// or sleeps after Time.SetSleep. It does not use donburi's DeltaTime, which follows the wall clock and so differs from run to run.
func (s *System) Update(game *ecs.ECS) {
	if !asleep(game.Time) {
		s.runUnlessPaused(game)
	}
}

func (s *System) runUnlessPaused(game *ecs.ECS) {
	if !game.IsPaused() {
		s.Step(clock.Scale(s.timeStep, game.Time.TimeScale()))
	}
}

// donburi has no getter for the sleep, and a DeltaTime of 0 does not tell it from an update that is catching up.
var sleepField, hasSleep = reflect.TypeFor[ecs.Time]().FieldByName("sleep")

func asleep(t *ecs.Time) bool {
	return hasSleep && reflect.ValueOf(t).Elem().FieldByIndex(sleepField.Index).Int() > 0
}

// Tick runs the trees alone: nobody senses, moves or plans a path. It logs a warning, once, if that looks like a slip.
//
// Deprecated: Use [Systems.Step] for a frame, or Behaviour.Step for the trees alone.
func (s *Systems) Tick(dt time.Duration) {
	s.World.Tick(dt)
	w := btecs.Resource[core.World](s.World)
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
