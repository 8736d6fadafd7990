package leaves

import (
	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

// ReturnHome heads for the agent's Home. It is running while 0.1 or more away, and fails when nearer,
// so that a Selector moves on. It remembers nothing.
func ReturnHome() bt.Node { return returnHome }

var returnHome = ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
	Name: "ReturnHome", Doc: "Heads for home. Fails once there.", Parallel: true,
	Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
		positions, homes, intents := b.Positions(), ecs.Need(b, components.Home), ecs.Need(b, components.Intent)
		// Who is away cannot be predicted, so the first loop lists them without a branch and the second has none to take.
		var away [bt.ChunkSize]bt.Row
		count := 0
		for _, row := range b.Rows() {
			home, position := homes.At(row), positions.At(row)
			if !home.Set && home.Position == (components.Vec2{}) { // added after the tree started
				*home = components.HomeData{Position: position, Set: true}
			}
			away[bt.Row(count)] = row
			count += int(bt.Failure - bt.SuccessIf(distanceSquared(position, home.Position) >= arrived*arrived))
		}
		b.SetAll(bt.Failure)
		for _, row := range away[:count] {
			*intents.At(row) = components.IntentData{Move: true, Destination: homes.At(row).Position}
			b.Set(row, bt.Running)
		}
	},
})
