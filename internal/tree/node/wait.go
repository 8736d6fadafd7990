package node

import (
	"time"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/model"
)

type TimerParams struct {
	Duration eval.Param[time.Duration] `read:"entry" min:"0s" doc:"Game time, such as \"1.5s\" or \"200ms\". It is read on entry."`
}

var Wait = builtIn("Wait", model.Action, "Succeeds once a length of time has passed.",
	func(c *eval.Compiler, _ *eval.Instr, p *TimerParams) eval.Op {
		return &wait{eval.NewTimer(c, p.Duration, false)}
	}).Reviewed(reviewWait)

func reviewWait(r model.Review) model.Outlook {
	if r.IsZero(0) {
		return model.Succeeds
	}
	return model.Outlook{Succeeds: model.AfterWait, Runs: true}
}

type wait struct{ eval.Timer }

func (w *wait) Tick(e *eval.Evaluator, n *eval.Instr, in eval.Mask) (succeeded, running eval.Mask) {
	succeeded = w.Expired(e, n, in)
	return succeeded, in.Minus(succeeded)
}

func (w *wait) Reason(e *eval.Evaluator, _ *eval.Instr, row eval.Row, running bool) string {
	if !running {
		return ""
	}
	return "it waits for " + e.Until(w.Deadlines.In(e.Chunk)[row])
}
