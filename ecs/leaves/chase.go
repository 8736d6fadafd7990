package leaves

import (
	"slices"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/base/simd"
)

// Chase heads for the agent's target. It is running until it is there, or up against the target's firm body, and fails then
// or without a target, so that a Selector moves on. It remembers nothing.
func Chase() bt.Leaf[ChaseParams] { return chase }

// ChaseParams are the params of [Chase].
type ChaseParams struct {
	Pace bt.Param[float64] `min:"0" doc:"The share of its speed that the agent uses. 0 means all."`
}

var chase = ecs.Define(ecs.Leaf[ChaseParams, ecs.None]{
	Name: "Chase", Doc: "Heads for the target. Fails on reaching it, or without one.", Free: true, Parallel: true,
	Needs: needs{components.Target, components.Intent, components.Position},
	Batch: func(b *ecs.Batch, p *ChaseParams, _ []ecs.None) {
		l, targets := locomotionOf(b, &p.Pace), need(b, components.Target)
		var list rowList
		var away simd.Marks
		positions, arrived := l.positions, l.Arrived
		for _, row := range b.Rows() {
			target := targets.At(row)
			alive, far := b.Alive(target.Entity), distanceSquared(positions.At(row), target.Position) >= arrived*arrived
			away[row] = alive && far
		}
		b.SetAll(bt.Failure)
		rows := simd.Marked(&away, b.Rows(), &list)
		if l.world.CrowdStates.InUse() {
			rows = slices.DeleteFunc(rows, func(row bt.Row) bool {
				state := l.world.CrowdStates.Find(b.Entity(row))
				return state != nil && state.Touches && l.crowdedOut(l.walker(row), targets.At(row).Position, 0)
			})
		}
		for _, row := range l.withWay(rows, func(row bt.Row) components.Vec2 { return targets.At(row).Position }) {
			l.head(row, targets.At(row).Position, 0)
			b.Set(row, bt.Running)
		}
	},
})
