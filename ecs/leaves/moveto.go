package leaves

import (
	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

// MoveTo heads for a point or an entity, and succeeds once less than 0.1 beyond stopDistance from it.
// It fails while the entity is absent. It remembers nothing, so it follows an entity that moves.
func MoveTo[P Place, N bt.Number](place P, stopDistance N) bt.Node {
	p := moveToParams{Stop: bt.NumberParam(stopDistance)}
	p.Entity, p.Point = placeParams(place)
	return moveTo.With(p)
}

type moveToParams struct {
	Entity bt.Param[ecs.Ref]         `doc:"The entity to go to."`
	Point  bt.Param[components.Vec2] `doc:"The point to go to, counted from the entity if one is given."`
	Stop   bt.Param[float64]         `min:"0" doc:"How far short to stop."`
}

var moveTo = ecs.Define(ecs.Leaf[moveToParams, ecs.None]{
	Name: "MoveTo", Doc: "Goes to a point or an entity, and succeeds on arrival.", Parallel: true,
	Batch: func(b *ecs.Batch, p *moveToParams, _ []ecs.None) {
		positions, intents := b.Positions(), ecs.Need(b, components.Intent)
		goals, stops := placesOf(b, &p.Entity, &p.Point), p.Stop.Of(b)
		for _, row := range b.Rows() {
			goal, found := goals.at(row)
			switch reach := max(stops.At(row), 0) + arrived; {
			case !found:
				b.Set(row, bt.Failure)
			case distanceSquared(positions.At(row), goal) < reach*reach:
				b.Set(row, bt.Success)
			default:
				*intents.At(row) = components.IntentData{Move: true, Destination: goal, StopDistance: stops.At(row)}
				b.Set(row, bt.Running)
			}
		}
	},
})
