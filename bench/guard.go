package bench

import (
	"math/rand/v2"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
)

type vec = components.Vec2

const (
	attackRange = 2.0
	arrived     = 0.1
)

// branch is what a guard decided to do.
type branch uint8

const (
	attacking branch = iota + 1
	chasing
	returning
	idling
)

// guardStart is one guard's situation. Nothing moves in a tick benchmark, so it lasts.
type guardStart struct {
	position, home, target vec
	hasTarget              bool
}

// guardPopulation spreads guards evenly and at random over the four branches.
func guardPopulation(agents int) []guardStart {
	random := rand.New(rand.NewPCG(1, 2))
	guards := make([]guardStart, agents)
	for i := range guards {
		g := &guards[i]
		g.position = vec{X: 1 + random.Float64()*1000, Y: random.Float64() * 1000}
		g.home = vec{X: g.position.X + 3, Y: g.position.Y}
		switch branch(i%4 + 1) {
		case attacking:
			g.hasTarget, g.target = true, vec{X: g.position.X + 1, Y: g.position.Y}
		case chasing:
			g.hasTarget, g.target = true, vec{X: g.position.X, Y: g.position.Y + 6}
		case idling:
			g.home = g.position
		}
	}
	random.Shuffle(agents, func(i, j int) { guards[i], guards[j] = guards[j], guards[i] })
	return guards
}

// guardTicker is one implementation of the guard's decisions.
type guardTicker interface {
	tick()
	decision(agent int) (branch, components.IntentData)
}

// guardWorld is the population as donburi entities, with the same components for every implementation.
type guardWorld struct {
	world    donburi.World
	entities []donburi.Entity
	branches []branch // by entity id: the cheapest place for a baseline to record its choice
}

func newGuardWorld(guards []guardStart) guardWorld {
	w := guardWorld{world: donburi.NewWorld()}
	intruders := w.world.CreateMany(len(guards)/100+1, components.Position)
	w.entities = w.world.CreateMany(len(guards), components.Brain, components.Position, components.Target, components.Home, components.Intent)
	w.branches = make([]branch, w.world.Len()+1)
	for i, g := range guards {
		entry := w.world.Entry(w.entities[i])
		components.Position.SetValue(entry, g.position)
		components.Home.SetValue(entry, components.HomeData{Position: g.home, Set: true})
		if g.hasTarget {
			components.Target.SetValue(entry, components.TargetData{Entity: intruders[i%len(intruders)], Position: g.target})
		}
	}
	return w
}

func (w guardWorld) decision(agent int) (branch, components.IntentData) {
	e := w.entities[agent]
	return w.branches[e.Id()], components.Intent.GetValue(w.world.Entry(e))
}

func distanceSquared(a, b vec) float64 {
	x, y := a.X-b.X, a.Y-b.Y
	return float64(x*x) + float64(y*y)
}

func moveTo(destination vec) components.IntentData {
	return components.IntentData{Move: true, Destination: destination}
}
