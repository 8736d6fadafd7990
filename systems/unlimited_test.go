package systems_test

import (
	"math"
	"testing"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
)

var unlimited = []float64{1e40, 1e200, math.MaxFloat64, math.Inf(1)}

func TestAgentsArriveWithAnyLimitsLifted(t *testing.T) {
	for _, rows := range [][]string{nil, twoRooms} {
		for _, big := range unlimited {
			for lifted := range 16 {
				limit := func(bit int, usual float64) float64 { return []float64{usual, big}[lifted>>bit&1] }
				s, goal := newStage(t, btecs.Options{}, rows...), vec{X: 8.5, Y: 3.5}
				e := s.add(goTo(goal), vec{X: 2.5, Y: 3.5})
				components.Mover.Get(e).Speed = limit(0, 4)
				components.Steering.SetValue(e, components.SteeringData{Acceleration: limit(1, 20), TurnRate: limit(2, 720), Separation: limit(3, 1)})
				if s.run(400); !(where(e).Distance(goal) < 0.5) {
					t.Errorf("with limits %04b at %v and %d rows, it is at %v", lifted, big, len(rows), where(e))
				}
			}
		}
	}
}

func TestStrongBrakesAreNotLostInRounding(t *testing.T) {
	s := newStage(t, btecs.Options{})
	e := s.add(goTo(vec{X: 3}), vec{})
	components.Steering.Get(e).Acceleration = 1e25
	if s.run(60); where(e).X < 2.9 {
		t.Errorf("it is at %v", where(e))
	}
}

func TestAgentsOfUnlimitedSpeedMakeRoomAndNoMore(t *testing.T) {
	for _, big := range unlimited {
		s := newStage(t, btecs.Options{})
		a, b := s.add(treeOf(leaves.Idle()), vec{}), s.add(treeOf(leaves.Idle()), vec{X: 0.2})
		components.Mover.Get(a).Speed, components.Mover.Get(b).Speed = big, big
		components.Steering.Get(a).Separation, components.Steering.Get(b).Separation = 1, 1
		if s.run(5); !(math.Abs(where(a).Distance(where(b))-1) < 0.01) {
			t.Errorf("at a speed of %v they are at %v and %v", big, where(a), where(b))
		}
	}
}

func TestUnlimitedRangesReachEverything(t *testing.T) {
	for _, big := range unlimited {
		s := newStage(t, btecs.Options{})
		foe := addIntruder(s.world, vec{X: 1e6})
		coward := s.add(treeOf(leaves.Flee().With(leaves.FleeParams{Distance: bt.NewVar("safe", big).Param()})), vec{})
		plain, listener := addGuard(s.world, treeOf(leaves.Idle()), vec{}), s.add(treeOf(leaves.Idle()), vec{})
		components.Sensor.Get(coward).Range, components.Sensor.Get(plain).Range = big, big
		s.MakeNoise(components.Noise{Position: vec{Y: 1e6}, Radius: big})
		s.run(60)
		if components.Target.Get(plain).Entity != foe || !components.Memory.Get(listener).Known || where(coward).X > -3.9 {
			t.Errorf("at %v: target %v, memory %v, fled to %v", big, components.Target.Get(plain), components.Memory.Get(listener), where(coward))
		}
	}
}
