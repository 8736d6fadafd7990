package systems_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/systems"
)

func TestMovementGoesAtSpeedFacesItsWayAndNeverOvershoots(t *testing.T) {
	world, r := donburi.NewWorld(), rand.New(rand.NewPCG(3, 4))
	ai, entry := systems.New(world, systems.Options{}), addGuard(world, nil, vec{})
	point := func() vec { return vec{X: 20*r.Float64() - 10, Y: 20*r.Float64() - 10} }
	for range 5000 {
		from, to, stop := point(), point(), float64(r.IntN(3))
		speed, dt := 20*r.Float64(), time.Duration(1+r.IntN(2000))*time.Millisecond
		components.Position.SetValue(entry, from)
		components.Mover.Get(entry).Speed = speed
		components.Intent.SetValue(entry, components.IntentData{Move: true, Destination: to, StopDistance: stop})
		ai.Movement.Step(dt)
		at, way := *components.Position.Get(entry), to.Sub(from).Normalized()
		travel := max(0, min(speed*dt.Seconds(), from.Distance(to)-stop))
		if at.Distance(from.Add(way.MulScalar(travel))) > 1e-9 || travel == from.Distance(to) && at.Distance(to) > 1e-12 {
			t.Fatalf("from %v to %v, stopping %v short, at %v for %v: ended at %v", from, to, stop, speed, dt, at)
		}
		if velocity := *components.Velocity.Get(entry); velocity.Distance(way.MulScalar(travel/dt.Seconds())) > 1e-9 {
			t.Fatalf("the velocity is %v after going %v in %v", velocity, travel, dt)
		}
		if facing := *components.Facing.Get(entry); travel > 0 && facing.Distance(way) > 1e-9 {
			t.Fatalf("facing %v, going %v", facing, way)
		}
	}
}

func TestMovementStandsStillWithoutASoundIntent(t *testing.T) {
	far := vec{Y: 5}
	for name, c := range map[string]struct {
		intent components.IntentData
		speed  float64
	}{
		"no intent":       {components.IntentData{Destination: far}, 1},
		"already there":   {components.IntentData{Move: true}, 1},
		"NaN destination": {components.IntentData{Move: true, Destination: vec{X: math.NaN()}}, 1},
		"infinitely far":  {components.IntentData{Move: true, Destination: vec{X: math.Inf(1)}}, 1},
		"NaN speed":       {components.IntentData{Move: true, Destination: far}, math.NaN()},
		"negative speed":  {components.IntentData{Move: true, Destination: far}, -1},
	} {
		world := donburi.NewWorld()
		ai, entry := systems.New(world, systems.Options{}), addGuard(world, nil, vec{})
		components.Intent.SetValue(entry, c.intent)
		components.Mover.Get(entry).Speed = c.speed
		components.Velocity.SetValue(entry, far)
		ai.Movement.Step(step)
		at, velocity, facing := *components.Position.Get(entry), *components.Velocity.Get(entry), *components.Facing.Get(entry)
		if at != (vec{}) || velocity != (vec{}) || facing != (vec{X: 1}) {
			t.Errorf("%s: at %v, velocity %v, facing %v", name, at, velocity, facing)
		}
	}
}
