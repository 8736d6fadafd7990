package leaves

import (
	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

// ReturnHome heads for the agent's Home. It is running while 0.1 or more away, and fails when nearer,
// so that a Selector moves on. It remembers nothing.
func ReturnHome() bt.Leaf[ReturnHomeParams] { return returnHome }

// ReturnHomeParams are the params of [ReturnHome].
type ReturnHomeParams struct {
	Pace bt.Param[float64] `min:"0" doc:"The share of its speed that the agent uses. 0 means all."`
}

var returnHome = ecs.Define(ecs.Leaf[ReturnHomeParams, ecs.None]{
	Name: "ReturnHome", Doc: "Heads for home. Fails once there.", Parallel: true,
	Batch: func(b *ecs.Batch, p *ReturnHomeParams, _ []ecs.None) {
		l, homes := legsOf(b, &p.Pace), ecs.Need(b, components.Home)
		// Who is away cannot be predicted, so the first loop lists them without a branch and the second has none to take.
		var away [bt.ChunkSize]bt.Row
		count := 0
		for _, row := range b.Rows() {
			home, position := homes.At(row), l.positions.At(row)
			if !home.Set && home.Position == (components.Vec2{}) { // added after the tree started
				*home = components.HomeData{Position: position, Set: true}
			}
			away[bt.Row(count)] = row
			count += int(bt.Failure - bt.SuccessIf(distanceSquared(position, home.Position) >= arrived*arrived))
		}
		b.SetAll(bt.Failure)
		for _, row := range away[:count] {
			if home := homes.At(row).Position; l.canReach(row, home) {
				l.head(row, home, 0)
				b.Set(row, bt.Running)
			}
		}
	},
})
