package bt

import "github.com/thicket/thicket/internal/tree/model"

// Invert turns its child's success into failure and its failure into success. Running passes through.
func Invert(child Node) Node { return invertType.node(noParams{}, child) }

// ForceSuccess succeeds when its child finishes, whatever the result. Running passes through.
func ForceSuccess(child Node) Node { return forceSuccessType.node(noParams{}, child) }

// ForceFailure fails when its child finishes, whatever the result. Running passes through.
func ForceFailure(child Node) Node { return forceFailureType.node(noParams{}, child) }

// UntilSuccess is running until its child succeeds, and then succeeds. It ticks the child once a tick.
func UntilSuccess(child Node) Node { return untilSuccessType.node(noParams{}, child) }

// UntilFailure is running until its child fails, and then fails. It ticks the child once a tick.
func UntilFailure(child Node) Node { return untilFailureType.node(noParams{}, child) }

var (
	invertType       = defineRewrite("Invert", Failure, Success, "Swaps its child's success and failure.")
	forceSuccessType = defineRewrite("ForceSuccess", Success, Success, "Succeeds when its child finishes.")
	forceFailureType = defineRewrite("ForceFailure", Failure, Failure, "Fails when its child finishes.")
	untilSuccessType = defineRewrite("UntilSuccess", Success, Running, "Runs its child again and again until it succeeds.")
	untilFailureType = defineRewrite("UntilFailure", Running, Failure, "Runs its child again and again until it fails.")
)

func defineRewrite(name string, onSuccess, onFailure Status, doc string) nodeType[noParams] {
	return define(name, Decorator, doc, func(*compiler, *instr, *noParams) op { return rewrite{onSuccess, onFailure} }).
		reviewed(func(r review) outlook {
			var can [Running + 1]model.Chance
			can[onSuccess] = r.Below[0].Succeeds
			can[onFailure] = max(can[onFailure], r.Below[0].Fails)
			return outlook{Succeeds: can[Success], Fails: can[Failure], Runs: r.Below[0].Runs || can[Running] != model.NoChance}
		})
}

// rewrite replaces each of its child's finished results with another.
type rewrite struct{ onSuccess, onFailure Status }

func (r rewrite) tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask) {
	ok, busy := e.tick(n.children[0], in)
	succeeded, running = credit(r.onSuccess, ok, Mask{}, busy)
	return credit(r.onFailure, in.Minus(ok).Minus(busy), succeeded, running)
}

// credit adds agents to the set that stands for their result.
func credit(result Status, agents, succeeded, running Mask) (Mask, Mask) {
	switch result {
	case Success:
		return succeeded.Or(agents), running
	case Running:
		return succeeded, running.Or(agents)
	}
	return succeeded, running
}
