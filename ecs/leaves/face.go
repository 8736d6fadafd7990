package leaves

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/frame/step"
)

// Face turns the agent on the spot towards a place, or towards its target if the params give none.
// It succeeds once facing it, and fails if there is nothing to face. It remembers nothing.
func Face() bt.Leaf[FaceParams] { return face }

// FaceParams are the params of [Face].
type FaceParams struct {
	Entity    bt.Param[ecs.Ref]         `doc:"The entity to face."`
	Point     bt.Param[components.Vec2] `doc:"The point to face, counted from the entity if one is given."`
	Tolerance bt.Param[float64]         `default:"5" min:"0.01" max:"180" doc:"By how many degrees it may be off."`
}

var face = ecs.Define(ecs.Leaf[FaceParams, ecs.None]{
	Name: "Face", Doc: "Turns towards the target, an entity or a point, and succeeds.", Free: true, Parallel: true,
	Needs: needs{components.Facing, components.Intent, components.Position},
	Batch: func(b *ecs.Batch, p *FaceParams, _ []ecs.None) {
		positions, facings, intents := positionsOf(b), need(b, components.Facing), need(b, components.Intent)
		places, tolerances, targets := placesOf(b, &p.Entity, &p.Point), p.Tolerance.Of(b), optional(b, components.Target)
		var cone geom.Cone
		for _, row := range b.Rows() {
			place, found := places.at(row)
			if target := targets.At(row); !p.Entity.Given() && !p.Point.Given() {
				if found = target != nil && b.Alive(target.Entity); found {
					place = target.Position
				}
			}
			if !found || !finite(distanceSquared(place, positions.At(row))) {
				b.Set(row, bt.Failure)
				continue
			}
			*intents.At(row) = components.IntentData{Face: true, Destination: place}
			if w := stateOf(b.World()); w.Turn.Agent != donburi.Null {
				step.InTurn(w)
			}
			if cone.Contains(*facings.At(row), geom.Sub(place, positions.At(row)), tolerances.At(row)) {
				b.Set(row, bt.Success)
			} else {
				b.Set(row, bt.Running)
			}
		}
	},
})
