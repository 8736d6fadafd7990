package node

import (
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/model"
)

var (
	Invert       = defineRewrite("Invert", eval.Failure, eval.Success, "Swaps its child's success and failure.")
	ForceSuccess = defineRewrite("ForceSuccess", eval.Success, eval.Success, "Succeeds when its child finishes.")
	ForceFailure = defineRewrite("ForceFailure", eval.Failure, eval.Failure, "Fails when its child finishes.")
	UntilSuccess = defineRewrite("UntilSuccess", eval.Success, eval.Running, "Runs its child again and again until it succeeds.")
	UntilFailure = defineRewrite("UntilFailure", eval.Running, eval.Failure, "Runs its child again and again until it fails.")
)

func defineRewrite(name string, onSuccess, onFailure eval.Status, doc string) eval.Type[eval.NoParams] {
	return builtIn(name, model.Decorator, doc, func(*eval.Compiler, *eval.Instr, *eval.NoParams) eval.Op { return rewrite{onSuccess, onFailure} }).
		Reviewed(func(r model.Review) model.Outlook {
			var can [eval.Running + 1]model.Chance
			can[onSuccess] = r.Below[0].Succeeds
			can[onFailure] = max(can[onFailure], r.Below[0].Fails)
			return model.Outlook{Succeeds: can[eval.Success], Fails: can[eval.Failure], Runs: r.Below[0].Runs || can[eval.Running] != model.NoChance}
		})
}

// rewrite replaces each of its child's finished results with another.
type rewrite struct{ onSuccess, onFailure eval.Status }

func (r rewrite) Tick(e *eval.Evaluator, n *eval.Instr, in eval.Mask) (succeeded, running eval.Mask) {
	ok, busy := e.TickNode(n.Children[0], in)
	succeeded, running = credit(r.onSuccess, ok, eval.Mask{}, busy)
	return credit(r.onFailure, in.Minus(ok).Minus(busy), succeeded, running)
}

// credit adds agents to the set that stands for their result.
func credit(result eval.Status, agents, succeeded, running eval.Mask) (eval.Mask, eval.Mask) {
	switch result {
	case eval.Success:
		return succeeded.Or(agents), running
	case eval.Running:
		return succeeded, running.Or(agents)
	}
	return succeeded, running
}
