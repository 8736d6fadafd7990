package leaves

import (
	"slices"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/base/simd"
)

// ReturnHome heads for the agent's Home. It is running until it is there, and fails then,
// so that a Selector moves on. It remembers nothing.
func ReturnHome() bt.Leaf[ReturnHomeParams] { return returnHome }

// ReturnHomeParams are the params of [ReturnHome].
type ReturnHomeParams struct {
	Pace bt.Param[float64] `min:"0" doc:"The share of its speed that the agent uses. 0 means all."`
}

var returnHome = ecs.Define(ecs.Leaf[ReturnHomeParams, ecs.None]{
	Name: "ReturnHome", Doc: "Heads for home. Fails once there.", Free: true, Parallel: true,
	Needs: needs{components.Home, components.Intent, components.Position},
	Batch: func(b *ecs.Batch, p *ReturnHomeParams, _ []ecs.None) {
		l, homes := locomotionOf(b, &p.Pace), need(b, components.Home)
		var list rowList
		away := awayFromHome(b.Rows(), l.positions, homes, l.Arrived, &list)
		if l.world.CrowdStates.InUse() {
			away = slices.DeleteFunc(away, func(row bt.Row) bool { return l.crowdedOut(l.walker(row), homes.At(row).Position, 0) })
		}
		b.SetAll(bt.Failure)
		for _, row := range l.withWay(away, func(row bt.Row) components.Vec2 { return homes.At(row).Position }) {
			l.head(row, homes.At(row).Position, 0)
			b.Set(row, bt.Running)
		}
	},
})

func awayFromHome(rows []bt.Row, positions positionColumn, homes column[components.HomeData], arrived float64, into *rowList) []bt.Row {
	if wide(homes).Sweeps(len(rows)) && len(simd.Zero(rows, homesSet.In(wide(homes)), into)) == 0 {
		return simd.Beyond(rows, simd.Column[components.Vec2](positions), homePositions.In(wide(homes)), arrived*arrived, into)
	}
	var away simd.Marks
	for _, row := range rows {
		position := positions.At(row)
		away[row] = distanceSquared(position, homeAt(homes.At(row), position)) >= arrived*arrived
	}
	return simd.Marked(&away, rows, into)
}

// homeAt sets a Home that was added after the tree started.
func homeAt(home *components.HomeData, position components.Vec2) components.Vec2 {
	if !home.Set && home.Position == (components.Vec2{}) {
		*home = components.HomeData{Position: position, Set: true}
	}
	return home.Position
}
