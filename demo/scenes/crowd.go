package scenes

import (
	"math"
	"math/rand/v2"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
)

const (
	areaPerGuard      = 40
	guardsPerIntruder = 100
	intruderSpeed     = 5
	roamWidth         = 60
)

// populateCrowd scatters guards and intruders over a square that grows with their number.
func populateCrowd(s *Scene, random *rand.Rand) {
	side := math.Sqrt(float64(s.Agents) * areaPerGuard)
	s.Size = components.Vec2{X: side, Y: side}
	s.ignoreHits()
	for range s.Agents {
		s.spawnGuard(scatter(random, side), random)
	}
	for range (s.Agents + guardsPerIntruder - 1) / guardsPerIntruder {
		intruder := s.spawn(scatter(random, side), intruderSpeed, components.Brain, components.Position,
			components.Facing, components.Mover, components.Intent, components.Home, components.Sensed)
		components.Brain.SetValue(intruder, components.NewBrain(s.Trees["intruder"]))
	}
}

type roamState struct {
	Goal    components.Vec2
	Started bool
}

// roam stays near home, so that the crowd's density holds however long it runs.
var roam = btecs.Define(btecs.Leaf[btecs.None, roamState]{
	Name: "Roam", Doc: "Walks from one random point near home to the next. Keeps running.", Parallel: true,
	Needs: []donburi.IComponentType{components.Home, components.Intent, components.Position},
	Batch: func(b *btecs.Batch, _ *btecs.None, states []roamState) {
		positions, homes, intents := b.Positions(), btecs.Need(b, components.Home), btecs.Need(b, components.Intent)
		for _, row := range b.Rows() {
			state := &states[row]
			// Movement lands exactly on a destination, so equality is the test of arrival.
			if !state.Started || positions.At(row) == state.Goal {
				agent := b.Agent(row)
				offset := components.Vec2{X: spread(agent.Random(), roamWidth), Y: spread(agent.Random(), roamWidth)}
				*state = roamState{Goal: homes.At(row).Position.Add(offset), Started: true}
			}
			*intents.At(row) = components.IntentData{Move: true, Destination: state.Goal}
		}
		b.SetAll(bt.Running)
	},
})
