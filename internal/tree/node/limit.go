package node

import (
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/model"
)

type LimitParams struct {
	Times eval.Param[int] `read:"entry" default:"1" min:"0" doc:"How many times the child may succeed."`
}

var Limit = builtIn("Limit", model.Decorator, "Fails for good once its child has succeeded so many times.",
	func(c *eval.Compiler, _ *eval.Instr, p *LimitParams) eval.Op {
		return &limit{times: p.Times, successes: eval.Reserve[int64](c)}
	}).
	Reviewed(func(r model.Review) model.Outlook {
		if r.IsZero(0) {
			r.Warn(0, "this child can never run: its Limit is 0")
			return model.Fails
		}
		return r.OrFails()
	})

type limit struct {
	times     eval.Param[int]
	successes eval.Memory[int64]
}

func (l *limit) Tick(e *eval.Evaluator, n *eval.Instr, in eval.Mask) (succeeded, running eval.Mask) {
	successes := l.successes.In(e.Chunk)
	if fresh := e.Entering(n, in); !fresh.Empty() {
		times := l.times.In(e.Chunk)
		for _, row := range e.Rows(fresh) {
			e.Marks[row] = eval.Mark(successes[row] >= int64(times.At(row)))
		}
		in = in.Minus(e.Marked(fresh))
	}
	succeeded, running = e.TickNode(n.Children[0], in)
	for _, row := range e.Rows(succeeded) {
		successes[row]++
	}
	return succeeded, running
}

func (l *limit) Reason(e *eval.Evaluator, _ *eval.Instr, row eval.Row, running bool) string {
	if times := l.times.At(e.Chunk, row); !running && l.successes.In(e.Chunk)[row] >= int64(times) {
		return "it is used up"
	}
	return ""
}
