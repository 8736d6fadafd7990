package scenes

import (
	"math/rand/v2"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/leaves"
)

// Health is what everyone has in scene boss. The trees read it in their expressions.
var Health = donburi.NewComponentType[HealthData]().SetName("Health")

// HealthData is a fighter's state.
type HealthData struct {
	HP, Max float64
	// LastHit is the world's clock when it was last hit, or 0.
	LastHit time.Duration
}

// StrikeRange is how far the player's blow reaches in scene boss.
const StrikeRange = 3.5

// populateBoss has no behaviour in it: all that the boss and its minions do is in their tree files.
func populateBoss(s *Scene, random *rand.Rand) {
	fighter := func(name, tree string, at components.Vec2, speed, hp float64) *donburi.Entry {
		layout := []donburi.IComponentType{Health, components.Name, components.Position, components.Facing, components.Mover, components.Intent, components.Sensed}
		if tree != "" {
			layout = components.Agent(Health, components.Name)
		}
		entry := s.spawn(at, speed, layout...)
		components.Name.SetValue(entry, name)
		if Health.SetValue(entry, HealthData{HP: hp, Max: hp}); tree != "" {
			components.Brain.SetValue(entry, components.NewBrain(s.Trees[tree]))
			components.Sensor.Get(entry).Range = 1000
		}
		return entry
	}
	s.Player = fighter("player", "", components.Vec2{Y: 4}, playerSpeed, 100).Entity()
	fighter("boss", "boss", components.Vec2{Y: -15}, 6, 300)
	post := components.Vec2{X: 1}
	for i := range s.Agents - 1 { // each a seventh of a turn on, in rings; a minion's home is its place as seen from its target
		at := post.MulScalar(7 + float64(2*(i/7))).Add(scatter(random, 0.5))
		fighter("", []string{"minion", "minion", "brute"}[i%3], at, 9, 30)
		post = components.Vec2{X: float64(0.6235*post.X) - float64(0.7818*post.Y), Y: float64(0.7818*post.X) + float64(0.6235*post.Y)}
	}
	s.Size = components.Vec2{X: 44, Y: 34}
	leaves.Hits.Handle(s.Systems.World, func(_ donburi.Entity, hit leaves.Hit) { s.wound(hit.Target, hit.Damage) })
}

// wound lets nobody die. A beaten player starts again at full health, and the trees say what a beaten enemy does.
func (s *Scene) wound(e donburi.Entity, damage float64) {
	if entry := s.Systems.Entry(e); entry != nil {
		health := Health.Get(entry)
		if health.HP, health.LastHit = max(health.HP-damage, 0), s.Systems.Now(); health.HP == 0 && e == s.Player {
			health.HP = health.Max
		}
	}
}

var enemies = filter.Contains(Health, components.Brain)

// strike hits every enemy in reach of the player.
func (s *Scene) strike(from components.Vec2) {
	for entry := range donburi.NewQuery(enemies).Iter(s.World) {
		if lengthOf(components.Position.Get(entry).Sub(from)) < StrikeRange {
			s.wound(entry.Entity(), 15)
			s.Systems.SignalWith(entry.Entity(), "hit", s.Player)
		}
	}
}
