package bench

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/systems"
)

const guardLayer, thiefLayer = 1, 2

type errandData struct {
	dice dice
	done int
}

var (
	errands = donburi.NewComponentType[errandData]()
	rounds  = bt.NewVar("rounds", []vec(nil))

	runErrand = ecs.Define(ecs.Leaf[ecs.None, vec]{
		Name: "Errand", Parallel: true,
		Tick: func(a *ecs.Agent, _ *ecs.None, goal *vec) bt.Status {
			if a.Entering() {
				*goal = ecs.Resource[levelScene](a.World()).nextErrand(&errands.Get(a.Entry()).dice, components.Position.GetValue(a.Entry()))
			}
			result := leaves.WalkTo(a, *goal, errandStop, 0)
			if result == bt.Success {
				errands.Get(a.Entry()).done++
			}
			return result
		},
	})

	errandTree    = bt.MustCompile("errands", runErrand)
	thiefTree     = bt.MustCompile("thief", bt.Selector(leaves.Flee(), runErrand))
	patrollerTree = bt.MustCompile("patroller", bt.Selector(
		bt.Sequence(leaves.HasTarget(), leaves.Chase()),
		leaves.Investigate(),
		leaves.Patrol().With(leaves.PatrolParams{Points: rounds.Param(), Stop: bt.Lit(errandStop)}),
	))

	runnerLayout = []donburi.IComponentType{components.Brain, components.Position, components.Velocity, components.Facing,
		components.Mover, components.Intent, components.Avoidance, errands}
	patrollerLayout = components.Agent(components.Avoidance, components.Sensed, components.Vision, components.Memory)
	thiefLayout     = components.Agent(components.Avoidance, components.Sensed, errands)
)

type thicketLevel struct{ thicketScene }

func (s *levelScene) grid() *nav.Grid {
	grid := nav.NewGrid(s.width, s.height, nav.Options{})
	for cell, wall := range s.walls {
		grid.SetBlocked(cell%s.width, cell/s.width, wall)
	}
	return grid
}

func newThicketLevel(scene *levelScene, options ecs.Options) simulation {
	grid := scene.grid()
	t := &thicketLevel{thicketScene{world: donburi.NewWorld()}}
	t.ai = systems.New(t.world, systems.Options{World: options, Terrain: nav.Terrain{Walls: grid, Paths: grid}})
	ecs.SetResource(t.ai.World, scene)
	for _, c := range scene.citizens {
		var entry *donburi.Entry
		switch c.role {
		case errandRunner:
			entry = t.spawn(errandTree, c.start, c.speed, runnerLayout)
		case patroller:
			entry = t.spawn(patrollerTree.With(rounds.Is(c.posts)), c.start, c.speed, patrollerLayout)
			components.Sensor.SetValue(entry, components.SensorData{Range: guardSight, Mask: thiefLayer})
			components.Sensed.Get(entry).Layers, components.Vision.Get(entry).FieldOfView = guardLayer, guardCone
		case thief:
			entry = t.spawn(thiefTree, c.start, c.speed, thiefLayout)
			components.Sensor.SetValue(entry, components.SensorData{Range: thiefSight, Mask: guardLayer})
			components.Sensed.Get(entry).Layers = thiefLayer
		}
		if components.Mover.Get(entry).Radius = bodyRadius; c.role != patroller {
			errands.Get(entry).dice = c.dice
		}
		t.agents = append(t.agents, entry.Entity())
	}
	t.indexOf = countFrom(t.agents[0])
	return t
}

func (t *thicketLevel) errandsDone() (done int) {
	for entry := range errands.Iter(t.world) {
		done += errands.Get(entry).done
	}
	return done
}
