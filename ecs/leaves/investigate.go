package leaves

import (
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

// Investigate walks to the place in the agent's Memory, following it if it changes. It succeeds on arrival and fails
// if there is no way there; either clears the Memory. It fails if the Memory is empty.
func Investigate() bt.Leaf[InvestigateParams] { return investigate }

// InvestigateParams are the params of [Investigate].
type InvestigateParams struct {
	Stop bt.Param[float64] `default:"0.5" min:"0" doc:"How far short of the place to stop. The default is in cells."`
	Pace bt.Param[float64] `min:"0" doc:"The share of its speed that the agent uses. 0 means all."`
}

var investigate = ecs.Define(ecs.Leaf[InvestigateParams, ecs.None]{
	Name: "Investigate", Doc: "Walks to where something was last seen or heard, and forgets it.", Free: true, Parallel: true,
	Needs: needs{components.Memory, components.Intent, components.Position},
	Batch: func(b *ecs.Batch, p *InvestigateParams, _ []ecs.None) {
		l, memories, stops := locomotionOf(b, &p.Pace), need(b, components.Memory), distancesOf(b, &p.Stop)
		for _, row := range b.Rows() {
			memory, result := memories.At(row), bt.Failure
			if memory.Known {
				result = l.goTo(row, memory.Position, stops.At(row))
			} else {
				explain(b, row, "it remembers no place")
			}
			memory.Known = result == bt.Running
			b.Set(row, result)
		}
	},
})

// Remembers succeeds if the agent's Memory holds a place, and fails otherwise.
func Remembers() bt.Leaf[RemembersParams] { return remembers }

// RemembersParams are the params of [Remembers].
type RemembersParams struct {
	Within bt.Param[time.Duration] `min:"0s" doc:"How old the memory may be. 0 means any age."`
}

var remembers = ecs.Define(ecs.Leaf[RemembersParams, ecs.None]{
	Name: "Remembers", Doc: "Succeeds if the agent has seen or heard something that it has not investigated.", Condition: true, Parallel: true,
	Needs: needs{components.Memory},
	Batch: func(b *ecs.Batch, p *RemembersParams, _ []ecs.None) {
		memories, limits := need(b, components.Memory), p.Within.Of(b)
		now, rate := clockOf(b)
		for _, row := range b.Rows() {
			memory, limit := memories.At(row), limits.At(row)
			b.Set(row, bt.SuccessIf(memory.Known && (limit <= 0 || rate.Within(memory.Time, now, limit))))
		}
	},
})
