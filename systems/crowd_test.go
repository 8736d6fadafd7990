package systems_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
)

var (
	errandGoal = bt.NewVar("goal", vec{})
	errand     = treeOf(bt.MemSequence(leaves.MoveTo(errandGoal, leaves.Approach{}), leaves.Idle()))
)

// throng is agents on errands, who keep apart in one of the two ways.
type throng struct {
	*stage
	solid   bool
	agents  []*donburi.Entry
	ends    map[*donburi.Entry]vec // where each was when its errand ended
	overlap float64                // the worst, as a share of the room that two need
}

func bothWays(t *testing.T, rows []string, test func(t *testing.T, s *throng)) {
	for name, solid := range map[string]bool{"avoidance": true, "separation": false} {
		t.Run(name, func(t *testing.T) { test(t, &throng{stage: newStage(t, btecs.Options{}, rows...), solid: solid}) })
	}
}

func (s *throng) send(from, to vec, radius float64) *donburi.Entry {
	var way donburi.IComponentType = components.Steering
	if s.solid {
		way = components.Avoidance
	}
	e := s.world.Entry(s.world.Create(components.Agent(way)...))
	components.Brain.SetValue(e, components.NewBrain(errand.With(errandGoal.Is(to))))
	components.Position.SetValue(e, from)
	if components.Mover.SetValue(e, components.MoverData{Speed: 3, Radius: radius}); !s.solid {
		components.Steering.Get(e).Separation = 3 * radius
	}
	s.agents = append(s.agents, e)
	return e
}

// finish runs until all have ended their errands.
func (s *throng) finish(t *testing.T, limit, dt time.Duration) {
	t.Helper()
	s.ends = map[*donburi.Entry]vec{}
	for left := len(s.agents); left > 0; {
		if s.Step(dt); s.Now() > limit {
			t.Fatalf("%d of %d are still on their way after %v", left, len(s.agents), limit)
		}
		left = 0
		for i, e := range s.agents {
			if s.Action(e.Entity()) != "Idle" {
				left++
			} else if _, ended := s.ends[e]; !ended {
				s.ends[e] = where(e)
			}
			for _, other := range s.agents[:i] {
				s.overlap = max(s.overlap, 1-where(e).Sub(where(other)).Magnitude()/(components.Mover.Get(e).Radius+components.Mover.Get(other).Radius))
			}
		}
	}
	if s.solid && s.overlap > 0.05 {
		t.Errorf("two overlapped by %.0f%%", 100*s.overlap)
	}
}

func (s *throng) wantAtGoals(t *testing.T, within float64) {
	t.Helper()
	for _, e := range s.agents {
		if goal := errandGoal.Get(s.Agent(e.Entity())); s.ends[e].Distance(goal) > within {
			t.Errorf("one ended at %.2f, for %.2f", s.ends[e], goal)
		}
	}
}

func TestTwoWhoMeetHeadOnPass(t *testing.T) {
	for _, dt := range []time.Duration{step, time.Second / 10, time.Second} {
		bothWays(t, nil, func(t *testing.T, s *throng) {
			s.send(vec{X: -5}, vec{X: 5}, 0.4)
			s.send(vec{X: 5}, vec{X: -5}, 0.4)
			s.finish(t, 4500*time.Millisecond+5*dt, dt)
			s.wantAtGoals(t, 0.1)
		})
	}
}

func TestACircleCrosses(t *testing.T) {
	for _, count := range []int{3, 4, 8, 40} {
		bothWays(t, nil, func(t *testing.T, s *throng) {
			for i := range count {
				y, x := math.Sincos(2 * math.Pi * float64(i) / float64(count))
				s.send(vec{X: 15 * x, Y: 15 * y}, vec{X: -15 * x, Y: -15 * y}, []float64{0.4, 0.4, 0.2, 0.7}[i%4])
			}
			s.finish(t, 22*time.Second, step)
			s.wantAtGoals(t, 1)
		})
	}
}

func TestAGroupSentToOnePointFinishesAndRests(t *testing.T) {
	for name, goal := range map[string]vec{"in the open": {X: 25, Y: 12}, "in a corner": {X: 39.5, Y: 0.5}} {
		t.Run(name, func(t *testing.T) {
			bothWays(t, strings.Fields(strings.Repeat(strings.Repeat(".", 40)+" ", 24)), func(t *testing.T, s *throng) {
				for i := range 60 {
					s.send(vec{X: 1 + 1.2*float64(i%10), Y: 8 + 1.2*float64(i/10)}, goal, 0.33)
				}
				s.finish(t, 25*time.Second, step)
				s.run(1200)
				s.wantAtGoals(t, 12)
				for _, e := range s.agents {
					if speed := components.Velocity.Get(e).Magnitude(); speed > 0.05 {
						t.Fatalf("one still moves at %.2f", speed)
					}
				}
			})
		})
	}
}

func TestGroupsSwapRoomsThroughANarrowWay(t *testing.T) {
	for _, length := range []int{1, 6} {
		for seed := range uint64(6) {
			wall, open := "........"+strings.Repeat("#", length)+"........", strings.Repeat(".", 16+length)
			t.Run(fmt.Sprint(length, "-", seed), func(t *testing.T) {
				bothWays(t, []string{wall, wall, wall, open, wall, wall, wall}, func(t *testing.T, s *throng) {
					r := rand.New(rand.NewPCG(seed, 1))
					for i := range 9 {
						west := vec{X: 1 + 2*float64(i/3) + r.Float64()/2, Y: 1 + 2*float64(i%3) + r.Float64()/2}
						east := vec{X: float64(16+length) - west.X, Y: west.Y}
						s.send(west, east, 0.3)
						s.send(east, west, 0.3)
					}
					s.finish(t, 60*time.Second, step)
					s.wantAtGoals(t, 1)
				})
			})
		}
	}
}

func TestAWalkerGoesRoundThoseWhoStand(t *testing.T) {
	s := &throng{stage: newStage(t, btecs.Options{}), solid: true}
	for i := range 3 {
		s.send(vec{Y: float64(i - 1)}, vec{Y: float64(i - 1)}, 0.5)
	}
	s.send(vec{X: -5}, vec{X: 5}, 0.5)
	s.finish(t, 6*time.Second, step)
	if s.wantAtGoals(t, 0.1); where(s.agents[1]) != (vec{}) {
		t.Errorf("one was pushed to %v", where(s.agents[1]))
	}
}

func TestOneWhoStandsInADoorwayStepsAsideAndBackUnlessFirm(t *testing.T) {
	for _, firm := range []bool{false, true} {
		s := &throng{stage: newStage(t, btecs.Options{}, "...#...", ".......", "...#..."), solid: true}
		porter, walker := s.send(vec{X: 3.5, Y: 1.5}, vec{X: 3.5, Y: 1.5}, 0.4), s.send(vec{X: 0.5, Y: 1.5}, vec{X: 6.5, Y: 0.5}, 0.4)
		components.Avoidance.Get(porter).Firm = firm
		if s.run(400); (where(walker).X < 3) != firm || where(porter).Distance(vec{X: 3.5, Y: 1.5}) > 0.01 {
			t.Errorf("firm %v: the porter is at %v, and the walker at %v", firm, where(porter), where(walker))
		}
	}
}

func TestAWalkerKeepsClearOfWhatTheGameMoves(t *testing.T) {
	s := &throng{stage: newStage(t, btecs.Options{}), solid: true}
	rock := s.world.Entry(s.world.Create(components.Position, components.Mover, components.Avoidance))
	components.Mover.Get(rock).Radius = 6
	walker := s.send(vec{X: -12}, vec{X: 12}, 0.1)
	for range 900 {
		if s.run(1); where(walker).Magnitude() < 5.9 {
			t.Fatalf("it is at %v", where(walker))
		}
	}
	if where(walker).X < 11.8 {
		t.Errorf("it ended at %v", where(walker))
	}
}

func TestAWaveOnOneSpotSpreadsOut(t *testing.T) {
	bothWays(t, nil, func(t *testing.T, s *throng) {
		for range 100 {
			s.send(vec{}, vec{}, 0.3)
		}
		s.run(900)
		if s.finish(t, time.Minute, step); s.overlap > 0.05 {
			t.Errorf("two still overlap by %.0f%%", 100*s.overlap)
		}
	})
}
