package systems_test

import (
	"bytes"
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
)

func TestUpdateWaitsOutDonburisSleep(t *testing.T) {
	s := newStage(t, btecs.Options{})
	game := ecs.NewECS(s.world).AddSystem(s.Update).AddSystem(s.Behaviour.Update)
	game.Time.SetSleep(time.Hour)
	if game.Update(); s.Now() != 0 {
		t.Errorf("the clock reads %v in a sleep", s.Now())
	}
	game.Time.SetSleep(0)
	if game.Update(); s.Now() != 2*step {
		t.Errorf("the clock reads %v after it", s.Now())
	}
}

func TestASleepLastsItsScaledTimeAtAnyScaleAndFrameRate(t *testing.T) {
	for _, scale := range []float64{0.01, 0.05, 0.1, 0.5, 1, 1.5} {
		for _, perSecond := range []time.Duration{60, 144, 2000} {
			synctest.Test(t, func(t *testing.T) { // whose clock is make-believe
				s, frame, frames := newStage(t, btecs.Options{}), time.Second/perSecond, 0
				game := ecs.NewECS(s.world).AddSystem(s.Perception.Update).AddSystem(s.Behaviour.Update).AddSystem(s.Movement.Update)
				game.Time.SetTimeScale(scale)
				game.Time.SetSleep(time.Duration(40 * scale * float64(frame)))
				for ; s.Now() == 0 && frames < 100; frames++ {
					time.Sleep(frame)
					game.Update()
				}
				if frames < 40 || frames > 42 {
					t.Errorf("at a scale of %v and %d frames a second, a sleep of 40 frames took %d", scale, perSecond, frames)
				}
			})
		}
	}
}

func TestPositionsInIntegersGoAsFarAsExactOnes(t *testing.T) {
	type pixel struct {
		X, Y  int
		Angle float64
	}
	pixels := donburi.NewComponentType[pixel]()
	source := btecs.PositionIn(pixels,
		func(p *pixel) vec { return vec{X: float64(p.X), Y: float64(p.Y)} },
		func(p *pixel, to vec) { p.X, p.Y = int(to.X), int(to.Y) })
	for _, goal := range []vec{{X: 7.5, Y: 2.5}, {X: -6, Y: 3}, {X: 1, Y: -9}} {
		exact, rounded, tree := newStage(t, btecs.Options{}), newStage(t, btecs.Options{Positions: source}), goTo(goal)
		a, b := exact.add(tree, vec{}), rounded.add(tree, vec{})
		b.AddComponent(pixels)
		for frame := range 200 {
			exact.run(1)
			if rounded.run(1); frame == 50 {
				var save bytes.Buffer
				hash, err := rounded.Hash(), rounded.Save(&save, btecs.SaveOptions{})
				if _, failed := rounded.Load(&save, btecs.LoadOptions{Trees: []*bt.Tree{tree}}); err != nil || failed != nil || rounded.Hash() != hash {
					t.Fatal("the load differs:", err, failed)
				}
			}
			if at := pixels.Get(b); at.X != int(where(a).X) || at.Y != int(where(a).Y) {
				t.Fatalf("to %v, frame %d: at %v, want %v", goal, frame, at, where(a))
			}
		}
		pixels.Get(b).X = 40
		if at, _ := rounded.Position(b.Entity()); at.X != 40 || math.Abs(components.Velocity.Get(b).X) > 0 {
			t.Errorf("put at 40, it is at %v", at)
		}
	}
}

func TestFixedPointPositionsArriveAndARefusedMoveIsNotKept(t *testing.T) {
	type body struct {
		X, Y   int32
		Sprite *int
	}
	type walled struct{ At vec }
	bodies, walls := donburi.NewComponentType[body](), donburi.NewComponentType[walled]()
	for want, source := range map[float64]btecs.PositionSource{
		3: btecs.PositionIn(bodies,
			func(b *body) vec { return vec{X: float64(b.X) / 16, Y: float64(b.Y) / 16} },
			func(b *body, to vec) { b.X, b.Y = int32(to.X*16), int32(to.Y*16) }),
		2: btecs.PositionIn(walls, func(w *walled) vec { return w.At }, func(w *walled, to vec) { w.At.X = min(to.X, 2) }),
	} {
		s := newStage(t, btecs.Options{Positions: source})
		e := s.add(goTo(vec{X: 3}), vec{})
		e.AddComponent(bodies)
		e.AddComponent(walls)
		components.Mover.Get(e).Speed = 1
		s.run(300)
		if at, _ := s.Position(e.Entity()); math.Abs(at.X-want) > 0.1 {
			t.Errorf("it is at %v, want %v", at, want)
		}
	}
}
