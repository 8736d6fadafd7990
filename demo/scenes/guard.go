package scenes

import (
	"math"
	"math/rand/v2"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/leaves"
)

const (
	detectionRange = 10
	guardSpeed     = 3
	playerSpeed    = 8
)

func (s *Scene) spawnGuard(at components.Vec2, random *rand.Rand) {
	guard := s.spawn(at, guardSpeed, components.Agent()...)
	components.Brain.SetValue(guard, components.NewBrain(s.Trees["guard"]))
	components.Sensor.Get(guard).Range = detectionRange
	look := scatter(random, 1)
	if length := math.Sqrt(float64(look.X*look.X) + float64(look.Y*look.Y)); length > 0 {
		components.Facing.SetValue(guard, look.DivScalar(length))
	}
}

// ignoreHits leaves everyone unhurt, so that the scene stays the same.
func (s *Scene) ignoreHits() {
	leaves.Hits.Handle(s.Systems.World, func(donburi.Entity, leaves.Hit) {})
}

// populateGuard posts guards in rows, and puts the player where two of the usual six can see it.
func populateGuard(s *Scene, random *rand.Rand) {
	const across, down = 13, 16
	s.ignoreHits()
	columns := int(math.Ceil(math.Sqrt(float64(s.Agents))))
	rows := (s.Agents + columns - 1) / columns
	for i := range s.Agents {
		post := components.Vec2{X: float64((2*(i%columns)-columns+1)*across) / 2, Y: float64((2*(i/columns)-rows+1)*down) / 2}
		s.spawnGuard(post.Add(scatter(random, 0.8)), random)
	}
	s.Size = components.Vec2{X: float64((columns-1)*across + 2*detectionRange), Y: float64((rows-1)*down + 2*detectionRange)}
	s.Player = s.spawn(components.Vec2{X: 4, Y: -6}, playerSpeed,
		components.Position, components.Facing, components.Mover, components.Intent, components.Sensed).Entity()
}
