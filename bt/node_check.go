package bt

import "github.com/thicket/thicket/internal/tree/model"

// Check succeeds if that is true, and fails otherwise. It is how an [Expr] becomes a condition.
func Check[B Bool](that B) Node { return checkType.node(checkParams{paramOf[bool](that)}) }

// Succeed succeeds at once.
func Succeed() Node { return succeedType.node(noParams{}) }

// Fail fails at once.
func Fail() Node { return failType.node(noParams{}) }

type checkParams struct {
	That Param[bool] `required:"true" read:"demand" doc:"What must be true, such as the expression Health.HP < 30."`
}

var (
	checkType = define("Check", Condition, "Succeeds if an expression or a variable is true.",
		func(_ *compiler, _ *instr, p *checkParams) op {
			return instant(func(e *Evaluator, in Mask) Mask { return e.holds(&p.That, in) })
		}).summarised("{that}")
	succeedType = define("Succeed", Condition, "Succeeds at once.",
		func(*compiler, *instr, *noParams) op { return instant(func(_ *Evaluator, in Mask) Mask { return in }) }).
		reviewed(always(model.Succeeds))
	failType = define("Fail", Condition, "Fails at once.", func(*compiler, *instr, *noParams) op { return failing{} }).
			reviewed(always(model.Fails))
)
