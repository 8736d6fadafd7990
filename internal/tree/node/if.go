package node

import (
	"slices"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/model"
)

var If = func() eval.Type[eval.NoParams] {
	t := builtIn("If", model.Composite, "Runs its second child while the first succeeds, and its third, if any, while the first fails.",
		func(*eval.Compiler, *eval.Instr, *eval.NoParams) eval.Op { return choice{} })
	t.Fewest, t.Most = 2, 3
	return t.Reviewed(reviewIf)
}()

type choice struct{}

func (choice) Tick(e *eval.Evaluator, n *eval.Instr, in eval.Mask) (succeeded, running eval.Mask) {
	yes, running := e.TickNode(n.Children[0], in)
	arms := [2]eval.Mask{yes, in.Minus(yes).Minus(running)}
	for i, child := range n.Children[1:] {
		e.HaltNode(child, in.Minus(arms[i]))
	}
	for i, child := range n.Children[1:] {
		ok, busy := e.TickNode(child, arms[i])
		succeeded, running = succeeded.Or(ok), running.Or(busy)
	}
	return succeeded, running
}

func reviewIf(r model.Review) model.Outlook {
	condition := r.Below[0]
	all, arms := model.Outlook{Runs: condition.Runs}, append(slices.Clone(r.Below[1:]), model.Fails)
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
