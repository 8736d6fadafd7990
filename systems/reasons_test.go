package systems_test

import (
	"strings"
	"testing"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/systems"
)

func TestALeafThatCannotGoSaysWhy(t *testing.T) {
	level := nav.NewGrid(9, 9, nav.Options{})
	for want, leaf := range map[string]bt.Node{
		"Entity stands for no entity": leaves.MoveTo(ecs.Ref{Name: "nobody"}, leaves.Approach{}),
		"to go by is absent":          leaves.StepToward(),
	} {
		ai := operated(systems.Options{Terrain: nav.Terrain{Walls: level, Paths: level}}, leaf)
		agent, _ := components.Brain.First(ai.Donburi())
		ai.Record(agent.Entity())
		if ai.Step(time.Second); !strings.Contains(ai.Explain(agent.Entity()), want) {
			t.Errorf("no %q in %s", want, ai.Explain(agent.Entity()))
		}
		ai.Close()
	}
}
