package leaves

import (
	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

// MoveTo heads for a point or an entity, and succeeds once within the stop distance of it with no wall between,
// or as near as walls and a crowd allow. It fails while the entity is absent. It remembers nothing, so it follows an entity that moves.
func MoveTo[P Place](place P, approach Approach) bt.Node {
	p := moveToParams{Stop: approach.Stop, Pace: approach.Pace}
	p.Entity, p.Point = placeParams(place)
	return moveTo.With(p)
}

// Approach says how [MoveTo] goes. The zero value is all the way, at full speed.
type Approach struct {
	// Stop is how far short to stop, and Pace the share of its speed that the agent uses.
	Stop, Pace bt.Param[float64]
}

type moveToParams struct {
	Entity bt.Param[ecs.Ref]         `doc:"The entity to go to."`
	Point  bt.Param[components.Vec2] `doc:"The point to go to, counted from the entity if one is given."`
	Stop   bt.Param[float64]         `min:"0" doc:"How far short to stop."`
	Pace   bt.Param[float64]         `min:"0" doc:"The share of its speed that the agent uses. 0 means all."`
}

var moveTo = ecs.Define(ecs.Leaf[moveToParams, ecs.None]{
	Name: "MoveTo", Doc: "Goes to a point or an entity, and succeeds on arrival.", Free: true, Parallel: true,
	Needs: needs{components.Intent, components.Position},
	Batch: func(b *ecs.Batch, p *moveToParams, _ []ecs.None) {
		l, goals, stops := locomotionOf(b, &p.Pace), placesOf(b, &p.Entity, &p.Point), p.Stop.Of(b)
		for _, row := range b.Rows() {
			if goal, found := goals.at(row); found {
				b.Set(row, l.goTo(row, goal, stops.At(row)))
			} else {
				b.Set(row, bt.Failure)
				explain(b, row, "the entity to go to has no position")
			}
		}
	},
})
