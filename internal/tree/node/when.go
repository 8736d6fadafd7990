package node

import (
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/model"
)

var When = builtIn("When", model.Decorator, "Runs its child from an event to the end. The event again restarts it.",
	func(c *eval.Compiler, _ *eval.Instr, p *EventParams) eval.Op {
		c.ListenFor(p.Event)
		return (*trigger)(p)
	}).
	Reviewed(func(r model.Review) model.Outlook {
		child := r.OrFails()
		child.Succeeds = min(child.Succeeds, model.OnEvent)
		return child
	})

type trigger EventParams

func (t *trigger) Tick(e *eval.Evaluator, n *eval.Instr, in eval.Mask) (succeeded, running eval.Mask) {
	heard := e.Heard(&t.Event, in)
	e.Took(n, heard)
	e.HaltNode(n.Children[0], heard)
	return e.TickNode(n.Children[0], heard.Or(in.And(e.Masks[n.Index])))
}

func (t *trigger) Reason(e *eval.Evaluator, _ *eval.Instr, row eval.Row, running bool) string {
	if !running && e.Heard(&t.Event, eval.Mask{}.With(row)).Empty() {
		return "the event has not come"
	}
	return ""
}
