package leaves

import (
	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

// Place is what a constructor accepts for somewhere in the world: a point or an entity, or a variable of either.
type Place interface {
	components.Vec2 | ecs.Ref | bt.Var[components.Vec2] | bt.Var[ecs.Ref]
}

func placeParams[P Place](place P) (entity bt.Param[ecs.Ref], point bt.Param[components.Vec2]) {
	switch place := any(place).(type) {
	case components.Vec2:
		point = bt.Lit(place)
	case ecs.Ref:
		entity = bt.Lit(place)
	case bt.Var[components.Vec2]:
		point = place.Param()
	case bt.Var[ecs.Ref]:
		entity = place.Param()
	}
	return entity, point
}

// places finds where a leaf's entity and point params lead: the point, counted from the entity if one is given.
type places struct {
	batch    *ecs.Batch
	entities bt.Values[ecs.Ref]
	points   bt.Values[components.Vec2]
	relative bool

	last   ecs.Ref // agents of a batch mostly want the same entity
	origin components.Vec2
	found  bool
}

func placesOf(b *ecs.Batch, entity *bt.Param[ecs.Ref], point *bt.Param[components.Vec2]) places {
	return places{batch: b, entities: entity.Of(b), points: point.Of(b), relative: entity.Given()}
}

// at returns false if the entity has no position.
func (p *places) at(row bt.Row) (components.Vec2, bool) {
	if !p.relative {
		return p.points.At(row), true
	}
	if ref := p.entities.At(row); ref != p.last {
		e, _ := p.batch.Resolve(ref)
		p.last = ref
		p.origin, p.found = stateOf(p.batch.World()).PlaceOf(e)
	}
	return p.origin.Add(p.points.At(row)), p.found
}
