package node

import (
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/model"
)

type CheckParams struct {
	That eval.Param[bool] `required:"true" read:"demand" doc:"What must be true, such as the expression Health.HP < 30."`
}

var (
	Check = builtIn("Check", model.Condition, "Succeeds if an expression or a variable is true.",
		func(_ *eval.Compiler, _ *eval.Instr, p *CheckParams) eval.Op {
			return eval.Instant(func(e *eval.Evaluator, in eval.Mask) eval.Mask { return e.Holds(&p.That, in) })
		}).Summarised("{that}")
	Succeed = builtIn("Succeed", model.Condition, "Succeeds at once.",
		func(*eval.Compiler, *eval.Instr, *eval.NoParams) eval.Op {
			return eval.Instant(func(_ *eval.Evaluator, in eval.Mask) eval.Mask { return in })
		}).
		Reviewed(eval.Always(model.Succeeds))
	Fail = builtIn("Fail", model.Condition, "Fails at once.", func(*eval.Compiler, *eval.Instr, *eval.NoParams) eval.Op { return eval.Failing{} }).
		Reviewed(eval.Always(model.Fails))
)
