package leaves_test

import (
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
)

func TestToArriveIsToBeLessThanATenthBeyondStop(t *testing.T) {
	for distance, running := range map[float64]string{2.099: "", 2.101: "MoveTo"} {
		world := ecs.NewWorld(donburi.NewWorld(), ecs.Options{})
		agent := world.Entry(world.Donburi().Create(components.Agent()...))
		walk := leaves.MoveTo(components.Vec2{X: distance}, leaves.Approach{Stop: bt.Lit(2.0)})
		components.Brain.SetValue(agent, components.NewBrain(bt.MustCompile("walk", walk)))
		if world.Tick(0); world.Action(agent.Entity()) != running {
			t.Errorf("at %v the agent runs %q, want %q", distance, world.Action(agent.Entity()), running)
		}
	}
}
