package leaves

import (
	"math"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/base/geom"
)

// Wander draws a point on entry, walks there and succeeds. The point is near the agent's Home, or near the agent if
// it has none, with no wall in between. It fails if it finds no such point, or no way to it.
func Wander() bt.Leaf[WanderParams] { return wander }

// WanderParams are the params of [Wander].
type WanderParams struct {
	Radius bt.Param[float64] `default:"5" min:"0" doc:"How far from home to go. The default is in cells."`
	Stop   bt.Param[float64] `default:"0.5" min:"0" doc:"How far short of the point to stop. The default is in cells."`
	Pace   bt.Param[float64] `min:"0" doc:"The share of its speed that the agent uses. 0 means all."`
}

type wanderState struct{ Goal components.Vec2 }

var wander = ecs.Define(ecs.Leaf[WanderParams, wanderState]{
	Name: "Wander", Doc: "Walks to a random point near home, and succeeds.", Free: true, Parallel: true,
	Needs: needs{components.Intent, components.Position},
	Batch: func(b *ecs.Batch, p *WanderParams, states []wanderState) {
		l, homes, radii, stops := locomotionOf(b, &p.Pace), optional(b, components.Home), distancesOf(b, &p.Radius), distancesOf(b, &p.Stop)
		for _, row := range b.Rows() {
			centre := l.positions.At(row)
			if home := homes.At(row); home != nil {
				centre = homeAt(home, centre)
			}
			if a := b.Agent(row); a.Entering() && !states[row].draw(a, &l, centre, radii.At(row)) {
				b.Set(row, bt.Failure)
				continue
			}
			b.Set(row, l.goTo(row, states[row].Goal, stops.At(row)))
		}
	},
})

func (s *wanderState) draw(a *ecs.Agent, l *locomotion, centre components.Vec2, radius float64) bool {
	for range 8 {
		// The root makes all parts of the disc equally likely.
		s.Goal = geom.Add(centre, geom.Scale(geom.Around(a.Random()), radius*math.Sqrt(a.Random())))
		if l.Sees(centre, s.Goal) {
			return true
		}
	}
	return false
}
