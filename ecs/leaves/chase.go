package leaves

import (
	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

// Chase heads for the agent's target. It is running while 0.1 or more away, and fails when nearer
// or without a target, so that a Selector moves on. It remembers nothing.
func Chase() bt.Node { return chase }

var chase = ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
	Name: "Chase", Doc: "Heads for the target. Fails on reaching it, or without one.", Parallel: true,
	Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
		positions, targets, intents := b.Positions(), ecs.Need(b, components.Target), ecs.Need(b, components.Intent)
		for _, row := range b.Rows() {
			target := targets.At(row)
			if b.Alive(target.Entity) && distanceSquared(positions.At(row), target.Position) >= arrived*arrived {
				*intents.At(row) = components.IntentData{Move: true, Destination: target.Position}
				b.Set(row, bt.Running)
			} else {
				b.Set(row, bt.Failure)
			}
		}
	},
})
