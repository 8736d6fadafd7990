package leaves

import (
	"math"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

// Near succeeds if a point or an entity is strictly nearer than distance, whatever the agent's sensor says.
// It fails while the entity is absent.
func Near[P Place, N bt.Number](place P, distance N) bt.Node {
	p := nearParams{Range: bt.NumberParam(distance)}
	p.Entity, p.Point = placeParams(place)
	return near.With(p)
}

type nearParams struct {
	Entity bt.Param[ecs.Ref]         `doc:"The entity to measure to."`
	Point  bt.Param[components.Vec2] `doc:"The point to measure to, counted from the entity if one is given."`
	Range  bt.Param[float64]         `min:"0" required:"true" doc:"It must be strictly nearer than this."`
}

var near = ecs.Define(ecs.Leaf[nearParams, ecs.None]{
	Name: "Near", Doc: "Succeeds if a point or an entity is near.", Condition: true, Parallel: true,
	Needs: needs{components.Position},
	Batch: func(b *ecs.Batch, p *nearParams, _ []ecs.None) {
		positions, places, ranges := positionsOf(b), placesOf(b, &p.Entity, &p.Point), p.Range.Of(b)
		for _, row := range b.Rows() {
			place, found := places.at(row)
			reach := ranges.At(row)
			b.Set(row, bt.SuccessIf(found && distanceSquared(positions.At(row), place) < reach*math.Abs(reach)))
		}
	},
})
