package systems_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
)

type body struct{ X, Y float32 }

var bodies = donburi.NewComponentType[body]()

// keeping is one way for a game to keep positions.
type keeping struct {
	source    btecs.PositionSource
	component donburi.IComponentType
	put       func(e *donburi.Entry, at vec)
}

// underParent keeps each entity under a parent of its own, to which something may then happen.
func underParent(then func(parent *donburi.Entry) (origin vec)) keeping {
	return keeping{btecs.PositionInTransform(), transform.Transform, func(e *donburi.Entry, at vec) {
		transform.Transform.Get(e).LocalPosition = at.Sub(then(newParent(e)))
	}}
}

func newParent(child *donburi.Entry) *donburi.Entry {
	parent := child.World.Entry(child.World.Create(transform.Transform))
	transform.Transform.Get(parent).LocalPosition = vec{X: 100, Y: -50}
	transform.AppendChild(parent, child, false)
	return parent
}

var keepings = map[string]keeping{
	"stock": {component: components.Position, put: components.Position.SetValue},
	"float32": {
		btecs.PositionIn(bodies, func(b *body) vec { return vec{X: float64(b.X), Y: float64(b.Y)} }, func(b *body, at vec) { *b = body{float32(at.X), float32(at.Y)} }),
		bodies, func(e *donburi.Entry, at vec) { bodies.SetValue(e, body{float32(at.X), float32(at.Y)}) },
	},
	"transform":      {btecs.PositionInTransform(), transform.Transform, func(e *donburi.Entry, at vec) { transform.Transform.Get(e).LocalPosition = at }},
	"parent":         underParent(transform.WorldPosition),
	"removed parent": underParent(func(parent *donburi.Entry) vec { parent.Remove(); return vec{} }),
	"reused parent id": underParent(func(parent *donburi.Entry) vec {
		world := parent.World
		stranger := world.Entry(world.Create(transform.Transform))
		parent.Remove()
		newParent(stranger)
		return vec{}
	}),
}

func TestTheSameStoryWhereverPositionsAreKept(t *testing.T) {
	tree := treeOf(bt.Selector(
		bt.Sequence(leaves.TargetWithin(1), leaves.Attack()), leaves.Chase(), leaves.Investigate(), leaves.ReturnHome(), leaves.Idle(),
	))
	for name, k := range keepings {
		t.Run(name, func(t *testing.T) {
			s, home := newStage(t, btecs.Options{Positions: k.source}, twoRooms...), vec{X: 2.5, Y: 3.5}
			guard := s.world.Entry(s.world.Create(k.component, components.Brain, components.Velocity, components.Facing, components.Mover, components.Sensor,
				components.Target, components.Intent, components.Home, components.Weapon, components.Hearing, components.Memory, components.Steering))
			thief := s.world.Entry(s.world.Create(k.component, components.Sensed))
			k.put(guard, home)
			k.put(thief, vec{X: 9.5, Y: 3.5})
			components.Brain.SetValue(guard, components.NewBrain(tree))
			components.Mover.SetValue(guard, components.MoverData{Speed: 4, Radius: 0.3})
			components.Sensor.Get(guard).Range = 10
			components.Steering.SetValue(guard, components.SteeringData{Acceleration: 20, TurnRate: 360, Separation: 1})
			leaves.Hits.Handle(s.World, func(_ donburi.Entity, hit leaves.Hit) { s.world.Remove(hit.Target) })
			var story []string
			for frame := range 600 {
				if frame == 10 {
					s.MakeNoise(components.Noise{Position: vec{X: 7.5, Y: 2.5}, Radius: 9})
				}
				s.run(1)
				if action := s.Action(guard.Entity()); action != "" {
					story = append(story, action)
				}
			}
			story = slices.Compact(story)
			const want = "Idle Investigate Chase Attack ReturnHome Idle"
			if at, _ := s.Position(guard.Entity()); strings.Join(story, " ") != want || at.Distance(home) > 0.1 {
				t.Errorf("%v, ending at %v", story, at)
			}
			if allocations := testing.AllocsPerRun(10, func() { s.run(1) }); allocations != 0 {
				t.Errorf("%v allocations a frame", allocations)
			}
		})
	}
}
