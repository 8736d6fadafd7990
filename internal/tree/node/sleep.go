package node

import (
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/model"
)

var Sleep = builtIn("Sleep", model.Action, "Stops ticking the whole tree until a length of time has passed or an event arrives.",
	func(c *eval.Compiler, n *eval.Instr, p *TimerParams) eval.Op {
		n.Listens = true
		return &sleep{eval.NewTimer(c, p.Duration, true)}
	}).Reviewed(reviewWait)

type sleep struct{ eval.Timer }

func (s *sleep) Tick(e *eval.Evaluator, n *eval.Instr, in eval.Mask) (succeeded, running eval.Mask) {
	succeeded = s.Expired(e, n, in).Or(e.Roused(n, in))
	running = in.Minus(succeeded)
	e.WantSleep = e.WantSleep.Or(running)
	return succeeded, running
}
