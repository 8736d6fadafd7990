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
		var away shortlist
		positions, count := l.positions, 0
		for _, row := range b.Rows() {
			home, position := homes.At(row), positions.At(row)
			if !home.Set && home.Position == (components.Vec2{}) { // added after the tree started
				*home = components.HomeData{Position: position, Set: true}
			}
			count = away.add(count, row, distanceSquared(position, home.Position) >= arrived*arrived)
		}
		b.SetAll(bt.Failure)
		for _, row := range l.withWay(away[:count], func(row bt.Row) components.Vec2 { return homes.At(row).Position }) {
			l.head(row, homes.At(row).Position, 0)
			b.Set(row, bt.Running)
		}
	},
})
