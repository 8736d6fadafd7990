package bt

import (
	"slices"

	"github.com/thicket/thicket/internal/tree/model"
)

// If ticks condition on every tick. It returns the result of then if that succeeded, and of otherwise if it failed;
// without an otherwise it fails. It is running while condition is. Whichever other child was running is halted.
func If(condition, then Node, otherwise ...Node) Node {
	return ifType.node(noParams{}, append([]Node{condition, then}, otherwise...)...)
}

var ifType = func() nodeType[noParams] {
	t := define("If", Composite, "Runs its second child while the first succeeds, and its third, if any, while the first fails.",
		func(*compiler, *instr, *noParams) op { return choice{} })
	t.Fewest, t.Most = 2, 3
	return t.reviewed(reviewIf)
}()

type choice struct{}

func (choice) tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask) {
	yes, running := e.tick(n.children[0], in)
	arms := [2]Mask{yes, in.Minus(yes).Minus(running)}
	for i, child := range n.children[1:] {
		e.halt(child, in.Minus(arms[i]))
	}
	for i, child := range n.children[1:] {
		ok, busy := e.tick(child, arms[i])
		succeeded, running = succeeded.Or(ok), running.Or(busy)
	}
	return succeeded, running
}

func reviewIf(r review) outlook {
	condition := r.Below[0]
	all, arms := outlook{Runs: condition.Runs}, append(slices.Clone(r.Below[1:]), model.Fails)
	for i, reached := range []model.Chance{condition.Succeeds, condition.Fails} {
		written := i+1 < len(r.Below)
		if written && reached == model.NoChance {
			r.Warn(i+1, "this child can never run: the condition never %s", [...]string{"succeeds", "fails"}[i])
		} else if written && reached == model.OnEvent && arms[i].Runs {
			r.Warn(i+1, "this child is halted in the next tick, since the event in the condition lasts for only one; use When")
		}
		all.Succeeds, all.Fails = max(all.Succeeds, min(reached, arms[i].Succeeds)), max(all.Fails, min(reached, arms[i].Fails))
		all.Runs = all.Runs || arms[i].Runs
	}
	return all
}
