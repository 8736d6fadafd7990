package systems_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
)

func TestSteeringKeepsItsLimitsAndArrivesWithoutOrbiting(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for range 300 {
		s, goal := newStage(t, btecs.Options{}), vec{X: r.NormFloat64() * 3, Y: r.NormFloat64() * 3}
		e, limits := s.add(goTo(goal), vec{}), components.SteeringData{Acceleration: float64(r.IntN(4) * 4), TurnRate: float64(r.IntN(4) * 90)}
		components.Steering.SetValue(e, limits)
		for frame := range 600 {
			at, velocity, facing := where(e), *components.Velocity.Get(e), *components.Facing.Get(e)
			s.run(1)
			now := *components.Velocity.Get(e)
			change, turn := now.Distance(velocity)*60, 2*math.Asin(min(components.Facing.Get(e).Distance(facing)/2, 1))*180/math.Pi*60
			if now.Magnitude() > 4.001 || limits.Acceleration > 0 && change > limits.Acceleration*1.001 || limits.TurnRate > 0 && turn > limits.TurnRate*1.001 {
				t.Fatalf("%+v, frame %d: speed %v, acceleration %v, turn %v", limits, frame, now.Magnitude(), change, turn)
			}
			if where(e).Distance(goal) > at.Distance(goal)+0.002 {
				t.Fatalf("%+v, frame %d: went from %v to %v, away from %v", limits, frame, at, where(e), goal)
			}
		}
		if where(e).Distance(goal) > 0.1 || !components.Velocity.Get(e).IsZero() {
			t.Fatalf("%+v: at %v, not resting at %v", limits, where(e), goal)
		}
	}
}

func TestAnAgentThatIsAlreadyRunningDoesNotOrbit(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	for range 200 {
		s, goal := newStage(t, btecs.Options{}), vec{X: r.NormFloat64(), Y: r.NormFloat64()}
		e, limits := s.add(goTo(goal), vec{}), components.SteeringData{Acceleration: float64(r.IntN(4) * 4), TurnRate: float64(r.IntN(4) * 90)}
		components.Steering.SetValue(e, limits)
		components.Velocity.SetValue(e, vec{X: 4})
		if s.run(480); where(e).Distance(goal) > 0.1 || !components.Velocity.Get(e).IsZero() {
			t.Fatalf("%+v: at %v, not resting at %v", limits, where(e), goal)
		}
	}
}

func TestACrowdSpreadsOutAndSettles(t *testing.T) {
	for _, c := range []struct {
		name                        string
		sent                        bool
		speed, acceleration, spread float64
	}{
		{"spawned on a point", false, 4, 0, 0}, {"spawned on a point, heavy", false, 4, 10, 0}, {"spawned on a point, fast", false, 15, 0, 0},
		{"sent to a point", true, 4, 0, 20}, {"sent to a point, heavy", true, 4, 10, 20}, {"sent to a point, fast", true, 15, 0, 20},
		{"spawned on its goal", true, 4, 0, 0},
	} {
		r, s, tree := rand.New(rand.NewPCG(1, 1)), newStage(t, btecs.Options{}), treeOf(leaves.Idle())
		if c.sent {
			tree = goTo(vec{})
		}
		var agents []*donburi.Entry
		for range 60 {
			e := s.add(tree, vec{X: r.Float64() * c.spread, Y: r.Float64() * c.spread})
			components.Mover.Get(e).Speed = c.speed
			components.Steering.SetValue(e, components.SteeringData{Separation: 1, Acceleration: c.acceleration})
			agents = append(agents, e)
		}
		s.run(900)
		gap, unrest, farthest := math.Inf(1), 0.0, 0.0
		for i, e := range agents {
			unrest, farthest = unrest+components.Velocity.Get(e).Magnitude()/c.speed/60, max(farthest, where(e).Magnitude())
			for _, other := range agents[:i] {
				gap = min(gap, where(e).Distance(where(other)))
			}
		}
		t.Log(c.name, gap, unrest, farthest)
		if gap < 0.3 || unrest > 0.05 || farthest > 10 {
			t.Errorf("%s: the least gap is %.2f, the mean speed %.2f of the top, and the radius %.1f", c.name, gap, unrest, farthest)
		}
	}
}

func TestNaNSpreadsToNoPositionVelocityOrFacing(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(1), -1} {
		for name, spoil := range map[string]func(*donburi.Entry){
			"speed":        func(e *donburi.Entry) { components.Mover.Get(e).Speed = bad },
			"radius":       func(e *donburi.Entry) { components.Mover.Get(e).Radius = bad },
			"acceleration": func(e *donburi.Entry) { components.Steering.Get(e).Acceleration = bad },
			"turn rate":    func(e *donburi.Entry) { components.Steering.Get(e).TurnRate = bad },
			"separation":   func(e *donburi.Entry) { components.Steering.Get(e).Separation = bad },
			"velocity":     func(e *donburi.Entry) { components.Velocity.Get(e).X = bad },
			"facing":       func(e *donburi.Entry) { components.Facing.Get(e).X = bad },
			"vision": func(e *donburi.Entry) {
				components.Vision.SetValue(e, components.VisionData{FieldOfView: bad, LoseRange: bad})
			},
			"goal": func(e *donburi.Entry) {
				components.Brain.SetValue(e, components.NewBrain(treeOf(leaves.ReturnHome())))
				components.Home.Get(e).Position.X = bad
			},
			"neighbour": func(e *donburi.Entry) {
				other := e.World.Entry(e.World.Create(components.Position, components.Steering, components.Sensed))
				components.Position.Get(other).X, components.Steering.Get(other).Separation = bad, 1
			},
		} {
			for _, rows := range [][]string{nil, twoRooms} {
				s, tree := newStage(t, btecs.Options{}, rows...), goTo(vec{X: 8, Y: 3})
				agents := []*donburi.Entry{s.add(tree, vec{X: 2, Y: 2}), s.add(tree, vec{X: 2, Y: 2.5})}
				addIntruder(s.world, vec{X: 3, Y: 3})
				for _, e := range agents {
					components.Steering.SetValue(e, components.SteeringData{Acceleration: 9, TurnRate: 90, Separation: 1})
				}
				spoil(agents[1])
				s.run(1) // a bad facing lasts until there is a path to face along
			frames:
				for range 20 {
					s.run(1)
					for i, e := range agents {
						if sum := where(e).Add(*components.Velocity.Get(e)).Add(*components.Facing.Get(e)); math.IsNaN(sum.Magnitude() * 0) {
							t.Errorf("a %s of %v spoils agent %d", name, bad, i)
							break frames
						}
					}
				}
			}
		}
	}
}
