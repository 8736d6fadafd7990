package leaves

import (
	"math"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/tree/eval"
)

// mayHaveTargets fails the agents that have no target, where that is quick to see, and returns the rest.
func mayHaveTargets(b *ecs.Batch, targets column[components.TargetData], into *rowList) []bt.Row {
	rows := b.Rows()
	if !wide(targets).Sweeps(len(rows)) {
		return rows
	}
	b.SetAll(bt.Failure)
	return simd.Nonzero(rows, targetEntities.In(wide(targets)), into)
}

// HasTarget succeeds if the agent's Target is an entity that still exists.
func HasTarget() bt.Node { return hasTarget }

var hasTarget = ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
	Name: "HasTarget", Doc: "Succeeds if the agent has a target.", Condition: true, Parallel: true,
	Needs: needs{components.Target},
	Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
		targets := need(b, components.Target)
		var list rowList
		for _, row := range mayHaveTargets(b, targets, &list) {
			b.Set(row, bt.SuccessIf(b.Alive(targets.At(row).Entity)))
		}
	},
})

// TargetWithin succeeds if the agent has a target that is strictly nearer than distance.
func TargetWithin[N bt.Number](distance N) bt.Node {
	return targetWithin.With(targetWithinParams{bt.NumberParam(distance)})
}

type targetWithinParams struct {
	Range bt.Param[float64] `min:"0" required:"true" doc:"The target must be strictly nearer than this."`
}

var targetWithin = ecs.Define(ecs.Leaf[targetWithinParams, ecs.None]{
	Name: "TargetWithin", Doc: "Succeeds if the agent's target is near.", Condition: true, Parallel: true,
	Needs: needs{components.Target, components.Position},
	Batch: func(b *ecs.Batch, p *targetWithinParams, _ []ecs.None) {
		positions, targets, ranges := positionsOf(b), need(b, components.Target), p.Range.Of(b)
		var list rowList
		for _, row := range mayHaveTargets(b, targets, &list) {
			// Both are worked out first, so that && compiles to no branch: neither can be predicted.
			target := targets.At(row)
			alive := b.Alive(target.Entity)
			near := math.Sqrt(distanceSquared(positions.At(row), target.Position)) < ranges.At(row)
			b.Set(row, bt.SuccessIf(near && alive))
		}
	},
})

// RememberTarget stores the agent's target in a variable and succeeds. Without a target it fails and changes nothing.
func RememberTarget(in bt.Var[ecs.Ref]) bt.Node { return rememberTarget.With(rememberParams{in}) }

type rememberParams struct {
	Var bt.Var[ecs.Ref] `doc:"The variable to store the target in."`
}

var rememberTarget = ecs.Define(ecs.Leaf[rememberParams, ecs.None]{
	Name: "RememberTarget", Doc: "Stores the target in a variable. Fails without one.", Free: true, Parallel: true,
	Needs: needs{components.Target},
	Batch: func(b *ecs.Batch, p *rememberParams, _ []ecs.None) {
		targets, memories := need(b, components.Target), eval.Var[ecs.Ref](p.Var).Of(b)
		for _, row := range b.Rows() {
			target := targets.At(row).Entity
			if b.Alive(target) {
				*memories.At(row) = ecs.Ref{Entity: target}
			}
			b.Set(row, bt.SuccessIf(b.Alive(target)))
		}
	},
})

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
