package bench

import (
	"slices"
	"testing"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

func TestTheMixedSceneIsMixedAndItsChurnIsOver(t *testing.T) {
	const agents = 1200
	crowd := newThicketMixed(agents, ecs.Options{Workers: 1}).(*thicketCrowd)
	defer crowd.close()
	type kind struct {
		tree  *bt.Tree
		extra bool
	}
	kinds, ranges, replaced := map[kind]int{}, map[float64]bool{}, 0
	for i, e := range crowd.agents {
		entry := crowd.world.Entry(e)
		kinds[kind{components.Brain.Get(entry).Tree(), entry.HasComponent(hitPoints)}]++
		ranges[components.Sensor.Get(entry).Range] = true
		if components.Home.Get(entry).Position != crowd.scene.guards[i] {
			replaced++
		}
	}
	if len(kinds) != 6 || len(ranges) != agents || replaced < agents/2 {
		t.Errorf("%d kinds, %d ranges and %d replaced, want 6, one for each guard and most", len(kinds), len(ranges), replaced)
	}
	before := slices.Clone(crowd.agents)
	stepFrame(crowd)
	if !slices.Equal(before, crowd.agents) {
		t.Error("guards are still being replaced")
	}
}
