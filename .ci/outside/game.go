package main

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/systems"
)

const step = time.Second / 10

type place struct{ X, Y float64 }

var (
	places = donburi.NewComponentType[place]()
	health = donburi.NewComponentType[int]()
)

var hurt = ecs.Condition("Hurt", func(a *ecs.Agent) bool { return *health.Get(a.Entry()) < 30 })

type bandageParams struct {
	Turns bt.Param[int] `default:"3" min:"1"`
}

type bandageState struct{ Done int }

var bandage = ecs.Define(ecs.Leaf[bandageParams, bandageState]{
	Name: "Bandage",
	Tick: func(a *ecs.Agent, p *bandageParams, s *bandageState) bt.Status {
		if s.Done++; s.Done < p.Turns.Get(a) {
			return bt.Running
		}
		*health.Get(a.Entry()) = 100
		return bt.Success
	},
})

var catalog = leaves.Catalog(hurt, bandage)

type game struct {
	ai           *systems.Systems
	guard, thief *donburi.Entry
}

// newGame makes the entities with their components empty, as a load wants them.
// Unused entities come first, so that two games need not agree on ids.
func newGame(unused int) *game {
	world := donburi.NewWorld()
	world.CreateMany(unused, health)
	positions := ecs.PositionIn(places,
		func(p *place) components.Vec2 { return components.Vec2{X: p.X, Y: p.Y} },
		func(p *place, to components.Vec2) { p.X, p.Y = to.X, to.Y },
	)
	return &game{
		ai: systems.New(world, systems.Options{World: ecs.Options{Positions: positions}}),
		guard: world.Entry(world.Create(places, health,
			components.Brain, components.Sensor, components.Target, components.Intent, components.Mover)),
		thief: world.Entry(world.Create(places, health, components.Sensed)),
	}
}

func (g *game) start(tree *bt.Tree) {
	components.Brain.SetValue(g.guard, components.NewBrain(tree))
	components.Sensor.SetValue(g.guard, components.SensorData{Range: 50})
	health.SetValue(g.guard, 100)
	places.SetValue(g.thief, place{X: 40})
}

func (g *game) doing() string { return g.ai.Action(g.guard.Entity()) }

// cast lists the entities in the order that numbers them in a save.
func (g *game) cast() []*donburi.Entry { return []*donburi.Entry{g.guard, g.thief} }
