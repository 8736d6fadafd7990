package node

import (
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/model"
)

var Timeout = builtIn("Timeout", model.Decorator, "Halts its child and fails once a length of time has passed.",
	func(c *eval.Compiler, _ *eval.Instr, p *TimerParams) eval.Op {
		return &timeout{eval.NewTimer(c, p.Duration, false)}
	}).
	Reviewed(func(r model.Review) model.Outlook {
		if r.IsZero(0) {
			r.Warn(0, "this child can never run: its Timeout is 0")
			return model.Fails
		}
		return r.OrFails()
	})

type timeout struct{ eval.Timer }

func (t *timeout) Tick(e *eval.Evaluator, n *eval.Instr, in eval.Mask) (succeeded, running eval.Mask) {
	late := t.Expired(e, n, in)
	if !late.Empty() {
		e.HaltNode(n.Children[0], late)
	}
	return e.TickNode(n.Children[0], in.Minus(late))
}

func (t *timeout) Reason(e *eval.Evaluator, _ *eval.Instr, row eval.Row, running bool) string {
	if !running && t.Deadlines.In(e.Chunk)[row] <= e.Now {
		return "its time is up"
	}
	return ""
}
