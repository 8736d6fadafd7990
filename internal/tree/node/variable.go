package node

import (
	"cmp"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/model"
)

type AssignParams struct {
	Var   eval.AnyVar   `doc:"The variable to change."`
	Value eval.AnyParam `required:"true" doc:"A value of the variable's type."`
}

type CompareParams struct {
	Var   eval.AnyVar   `access:"read" doc:"The variable to test."`
	Op    string        `enum:"==,!=,<,<=,>,>=" doc:"The relation. Omitted, it is ==."`
	Value eval.AnyParam `required:"true" doc:"A value of the variable's type."`
}

var (
	SetVar = builtIn("SetVar", model.Action, "Sets a variable, and succeeds.",
		func(c *eval.Compiler, _ *eval.Instr, p *AssignParams) eval.Op {
			c.Copies.Give(p.Var.Binding.Variable, p.Value.Binding)
			return operandsOf(p.Var.Binding, p.Value.Binding).assign()
		}).Summarised("{var} = {value}").Reviewed(eval.Always(model.Succeeds))
	AddVar = builtIn("AddVar", model.Action, "Adds to a number, an integer or a duration, and succeeds.",
		func(c *eval.Compiler, n *eval.Instr, p *AssignParams) eval.Op {
			rule := operandsOf(p.Var.Binding, p.Value.Binding).add()
			if rule == nil {
				c.Fail(n, "only a number, an integer or a duration can be added to")
			}
			return rule
		}).Summarised("{var} += {value}").Reviewed(eval.Always(model.Succeeds))
	CompareVar = builtIn("CompareVar", model.Condition, "Succeeds if a variable compares so with a value.",
		func(c *eval.Compiler, n *eval.Instr, p *CompareParams) eval.Op {
			rule := operandsOf(p.Var.Binding, p.Value.Binding).compare(relations[cmp.Or(p.Op, "==")])
			if rule == nil {
				c.Fail(n, "variables of this type cannot be compared with %s", cmp.Or(p.Op, "=="))
			}
			return rule
		}).Summarised("{var} {op} {value}")
)
