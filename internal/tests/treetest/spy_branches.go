package treetest

import (
	"fmt"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

// A [Gate] reads these two. The test sets Beat to the frame.
var (
	Beat    = bt.NewWorldVar("beat", 0)
	IDField = ecs.Fields("ID", ID)
)

func (g Gate) param() bt.Param[bool] {
	if g == 0 {
		return bt.Param[bool]{}
	}
	return bt.Expr[bool](fmt.Sprintf("(ID + beat) %% %d == 0", g), IDField, Beat)
}

func withFallback(n *Node, built bt.Node) bt.Node {
	if n.Fallback {
		return bt.Fallback(built)
	}
	return built
}

func transitionsOf(n *Node) []bt.Transition {
	all := make([]bt.Transition, len(n.Transitions))
	for i, t := range n.Transitions {
		if all[i] = (bt.Transition{To: t.To.Label, Event: t.Event, On: t.On, When: t.When.param()}); t.From != nil {
			all[i].From = t.From.Label
		}
	}
	return all
}

var ownSelector = ecs.DefineComposite(ecs.Composite[ecs.None, ecs.None]{
	Name: OwnSelector, Parallel: true,
	Next: func(_ *ecs.Agent, _, _ *ecs.None, turn bt.Turn) bt.Decision {
		if turn.Child < 0 || turn.Result == bt.Failure && turn.Child+1 < turn.Children {
			return bt.TickChild(turn.Child + 1)
		}
		return bt.Return(turn.Result)
	},
})

var ownRetry = ecs.DefineDecorator(ecs.Decorator[ecs.None, int]{
	Name: OwnRetry, Parallel: true,
	After: func(_ *ecs.Agent, _ *ecs.None, failures *int, child bt.Status) bt.Status {
		if child == bt.Failure && *failures == 0 {
			*failures++
			return bt.Running
		}
		return child
	},
})
