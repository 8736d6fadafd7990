package leaves

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/frame/step"
	"github.com/thicket/thicket/internal/world/nav"
)

// TargetAdjacent succeeds if the agent's target is one step away, by the grid's Moves, or in the same cell.
func TargetAdjacent() bt.Node { return targetAdjacent }

var targetAdjacent = ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
	Name: "TargetAdjacent", Doc: "Succeeds if the target is one step away on the grid.", Condition: true, Parallel: true,
	Needs: needs{components.Target, components.Position},
	Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
		positions, targets, grid := positionsOf(b), need(b, components.Target), gridOf(b)
		for i := 0; grid != nil && i < len(b.Rows()); i++ {
			row := b.Rows()[i]
			target := targets.At(row)
			from, to := grid.CellAt(positions.At(row)), grid.CellAt(target.Position)
			b.Set(row, bt.SuccessIf(b.Alive(target.Entity) && (from == to && to != 0 || grid.Adjacent(from, to))))
		}
	},
})

// gridOf fails the whole batch in a world that has none.
func gridOf(b *ecs.Batch) *nav.Grid {
	w := stateOf(b.World())
	if lacks := w.Ground.Grid == nil; w.Gridless.Load() != lacks {
		w.Gridless.Store(lacks)
	}
	if w.Ground.Grid == nil {
		b.SetAll(bt.Failure)
	}
	return w.Ground.Grid
}

// StepParams are the params of [StepToward] and [StepAway]. With neither, the place is the target's.
type StepParams struct {
	Entity bt.Param[ecs.Ref]         `doc:"The entity to go by. With no point either, the target."`
	Point  bt.Param[components.Vec2] `doc:"The point to go by, counted from the entity if one is given."`
}

// StepToward takes one step along the cheapest way to the target, and succeeds. It goes round those in its way, so a pack surrounds
// its prey, and is running while it has to wait for them. It fails without a target or a way, and when it can get no nearer.
func StepToward() bt.Leaf[StepParams] { return stepToward }

var stepToward = defineStep("StepToward", "Takes one step towards the target, and succeeds. Waits for those in its way.",
	func(w *step.Walker, place components.Vec2) (components.Vec2, bool) {
		return place, w.Progress(place, 0) == nav.Pending
	})

// StepAway takes one step along the best way of escape from the target, and succeeds. It makes for a door and not for a corner.
// It fails without a target, and when no step would help.
func StepAway() bt.Leaf[StepParams] { return stepAway }

var stepAway = defineStep("StepAway", "Takes one step of an escape from the target, and succeeds. Fails when cornered.", (*step.Walker).Away)

func defineStep(name, doc string, goal func(w *step.Walker, place components.Vec2) (components.Vec2, bool)) bt.Leaf[StepParams] {
	return ecs.Define(ecs.Leaf[StepParams, ecs.None]{
		Name: name, Doc: doc, Free: true,
		Needs: needs{components.Intent, components.Position},
		Batch: func(b *ecs.Batch, p *StepParams, _ []ecs.None) {
			var given places
			var targets column[components.TargetData]
			if p.Entity.Given() || p.Point.Given() {
				given = placesOf(b, &p.Entity, &p.Point)
			} else {
				targets = optional(b, components.Target)
			}
			takeSteps(b, func(row bt.Row, w *step.Walker) (place components.Vec2, found bool) {
				if given.batch != nil {
					place, found = given.at(row)
				} else if target := targets.At(row); target != nil {
					place, found = target.Position, b.Alive(target.Entity)
				}
				if !found {
					explain(b, row, "the target or the entity to go by is absent")
				} else if place, found = goal(w, place); !found {
					explain(b, row, "no step would help")
				}
				return place, found
			})
		},
	})
}

// StepRandomly steps to one of the free cells next to the agent, and succeeds. It keeps off dear ground, and fails if it is hemmed in.
func StepRandomly() bt.Node { return stepRandomly }

var stepRandomly = ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
	Name: "StepRandomly", Doc: "Takes one step to a free cell, and succeeds.", Free: true,
	Needs: needs{components.Intent, components.Position},
	Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
		takeSteps(b, func(row bt.Row, w *step.Walker) (components.Vec2, bool) { return w.Any(b.Agent(row).Random()) })
	},
})

// takeSteps heads each agent for a goal. In a turn, it takes the step at once, to know whether the agent has had to wait.
func takeSteps(b *ecs.Batch, goal func(row bt.Row, w *step.Walker) (components.Vec2, bool)) {
	w, positions, intents := stateOf(b.World()), positionsOf(b), need(b, components.Intent)
	if gridOf(b) == nil {
		return
	}
	for _, row := range b.Rows() {
		walker := step.At(w, b.Entity(row), positions.At(row))
		to, found := goal(row, &walker)
		if !found {
			b.Set(row, bt.Failure)
			continue
		}
		if head(intents.At(row), to, 0, 0); w.Turn.Agent == donburi.Null || step.InTurn(w) {
			b.Set(row, bt.Success)
		} else {
			b.Set(row, bt.Running)
		}
	}
}
