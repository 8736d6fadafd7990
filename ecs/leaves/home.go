package leaves

import (
	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/kernels"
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
		var list rowList
		for _, row := range kernels.Zero(b.Rows(), homesSet.In(wide(homes)), &list) {
			if home := homes.At(row); home.Position == (components.Vec2{}) { // added after the tree started
				*home = components.HomeData{Position: l.positions.At(row), Set: true}
			}
		}
		away := l.awayFrom(homePositions.In(wide(homes)), b.Rows(), &list)
		b.SetAll(bt.Failure)
		for _, row := range l.withWay(away, func(row bt.Row) components.Vec2 { return homes.At(row).Position }) {
			l.head(row, homes.At(row).Position, 0)
			b.Set(row, bt.Running)
		}
	},
})
