package bench

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
)

// The mixed scene is the crowd as a real game has it: guards of several kinds, created in no order, in a world with a past.

const (
	leastSight, mostSight = 6.0, 14.0
	pastFrames            = 120
)

var (
	// The trees are of about one size, so that what the scene costs over the crowd comes from the mixing.
	mixedTrees = [...]*bt.Tree{
		guardTree,
		bt.MustCompile("sentry", bt.Selector(
			bt.Sequence(leaves.TargetWithin(2*attackRange), leaves.Attack()),
			bt.Sequence(leaves.TargetWithin(8), leaves.Chase()),
			leaves.ReturnHome(),
			leaves.Idle(),
		)),
		bt.MustCompile("hound", bt.Selector(
			bt.Sequence(leaves.HasTarget(), bt.Selector(
				bt.Sequence(leaves.TargetWithin(attackRange/2), leaves.Attack()),
				leaves.Chase(),
			)),
			leaves.ReturnHome(),
			leaves.Idle(),
		)),
	}
	mixedLayouts = [...][]donburi.IComponentType{crowdGuardLayout, components.Agent(hitPoints)}
)

// newThicketMixed plays the world's past, which is churn, and returns it with the churn over.
func newThicketMixed(agents int, options ecs.Options) simulation {
	d := newDice(-1)
	t := &thicketCrowd{newThicketScene(options), newChurnScene(agents), func() guardKind {
		return guardKind{
			tree:   mixedTrees[d.Uint64()%uint64(len(mixedTrees))],
			layout: mixedLayouts[d.Uint64()%uint64(len(mixedLayouts))],
			sight:  leastSight + float64(d.unit()*(mostSight-leastSight)),
		}
	}}
	t.populate()
	for range pastFrames {
		stepFrame(t)
	}
	t.scene.turnover = 0
	return t
}
