package systems_test

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/internal/tests/long"
)

func TestNoSpeedTakesAnAgentThroughAWall(t *testing.T) {
	for _, speed := range []float64{4, 100, 1e6} {
		s := newStage(t, btecs.Options{}, "..#..", "..#..", "..#..", "..#..")
		btecs.Resource[nav.Terrain](s.World).Paths = nil
		e := s.add(goTo(vec{X: 4.5, Y: 3}), vec{X: 0.5, Y: 0.5})
		components.Mover.Get(e).Speed = speed
		if s.run(300); where(e).Distance(vec{X: 1.7, Y: 3}) > 0.05 {
			t.Errorf("at speed %v it ends at %v, not against the wall opposite its goal", speed, where(e))
		}
	}
}

func TestAnAgentTakesTheOtherDoorWhenOneCloses(t *testing.T) {
	for _, limits := range []components.SteeringData{{}, {Acceleration: 8, TurnRate: 180, Separation: 1}} {
		for closes := 0; closes < 90; closes += 5 { // before, while and after it is in the doorway
			s, goal := newStage(t, btecs.Options{}, twoRooms...), vec{X: 8.5, Y: 2.5}
			e := s.add(goTo(goal), vec{X: 2.5, Y: 2.5})
			components.Steering.SetValue(e, limits)
			s.run(closes)
			s.level.SetBlocked(5, 1, true)
			for range 600 {
				s.run(1)
				if x, y, _ := s.level.Cell(where(e)); s.level.Blocked(x, y) {
					t.Fatalf("%+v, closed in frame %d: in a wall at %v", limits, closes, where(e))
				}
			}
			if where(e).Distance(goal) > 0.1 {
				t.Errorf("%+v, closed in frame %d: stuck at %v", limits, closes, where(e))
			}
		}
	}
}

// hunt is a level with steered agents at one end, and something that they all sense at the other.
func hunt(t *testing.T, tree *bt.Tree, count, workers int) (s *stage, agents []*donburi.Entry) {
	s = newStage(t, btecs.Options{Workers: workers}, halls(60)...)
	addIntruder(s.world, vec{X: 30.5, Y: 55.5})
	for i := range count {
		e := s.add(tree, vec{X: 0.5 + float64(i%59), Y: 0.5 + 8*float64(i)/float64(count)})
		components.Sensor.Get(e).Range, components.Vision.Get(e).ThroughWalls = 100, true
		components.Steering.SetValue(e, components.SteeringData{Acceleration: 20, TurnRate: 360, Separation: 0.5})
		agents = append(agents, e)
	}
	return s, agents
}

func TestAThousandChasersCostAboutOneSearch(t *testing.T) {
	s, agents := hunt(t, treeOf(leaves.Chase()), 1000, 0)
	s.run(60)
	if searched := s.level.Searched(); searched == 0 || searched > 60*60 {
		t.Errorf("searched %d cells of a level that has %d", searched, 60*60)
	}
	speed := 0.0
	for _, e := range agents {
		speed += components.Velocity.Get(e).X / 1000
	}
	if speed < 2 {
		t.Errorf("the chasers head for the gap at %v on average", speed)
	}
}

var restless = treeOf(bt.Random(
	bt.Timeout(step*9, leaves.Chase()), bt.Timeout(step*9, leaves.Wander()), bt.Timeout(step*9, leaves.Investigate()), bt.Timeout(step*9, leaves.Face()),
	bt.Timeout(step*9, leaves.Flee().With(leaves.FleeParams{Distance: bt.Lit(70.0)})), bt.Timeout(step*9, leaves.Attack()),
))

func TestSensesAndSteeringDoNotDependOnWorkers(t *testing.T) {
	var ends [2][]vec
	for i, workers := range []int{1, 4} {
		s, agents := hunt(t, restless, 5000, workers)
		for frame := range long.Size(15, 6) {
			s.MakeNoise(components.Noise{Position: vec{X: float64(frame)}, Radius: 9})
			s.level.SetBlocked(57, 9, frame%8 > 3)
			s.run(1)
		}
		for _, e := range agents {
			ends[i] = append(ends[i], where(e), *components.Facing.Get(e), components.Memory.Get(e).Position)
		}
	}
	if !slices.Equal(ends[0], ends[1]) {
		t.Error("1 and 4 workers end differently")
	}
}

func TestASteadyFrameAmongWallsAllocatesNothing(t *testing.T) {
	s, agents := hunt(t, treeOf(bt.Parallel(bt.Thresholds{}, leaves.Attack(), leaves.Chase(), bt.Repeat(0, leaves.AlertAllies()))), 80, 1)
	for _, e := range agents {
		e.AddComponent(components.Sensed)
		components.Sensed.Get(e).Layers = 2
		components.Position.Get(e).X /= 8
	}
	leaves.Hits.Handle(s.World, func(donburi.Entity, leaves.Hit) {})
	frame := func() {
		s.MakeNoise(components.Noise{Radius: 30})
		s.run(1)
	}
	for range 20 {
		frame()
	}
	if allocations := testing.AllocsPerRun(20, frame); allocations != 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}

func TestACrowdGetsThroughADoor(t *testing.T) {
	for _, limits := range []components.SteeringData{{Separation: 0.6}, {Acceleration: 8, TurnRate: 180, Separation: 0.6}} {
		s, tree := newStage(t, btecs.Options{}, twoRooms...), goTo(vec{X: 8.5, Y: 3.5})
		s.level.SetBlocked(5, 5, true)
		var agents []*donburi.Entry
		for range 30 {
			e := s.add(tree, vec{X: 2.5, Y: 4.5})
			components.Steering.SetValue(e, limits)
			agents = append(agents, e)
		}
		for frame := range 900 {
			s.run(1)
			for _, e := range agents {
				if x, y, _ := s.level.Cell(where(e)); s.level.Blocked(x, y) || frame == 899 && x < 6 {
					t.Fatalf("%+v, frame %d: an agent is at %v", limits, frame, where(e))
				}
			}
		}
	}
}
