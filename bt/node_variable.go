package bt

import (
	"cmp"
	"reflect"
	"time"

	"github.com/thicket/thicket/internal/tree/model"
)

// SetVar sets a variable to a literal or to another variable, and succeeds.
func SetVar[T any](v Var[T], to Param[T]) Node {
	return setVarType.node(assignParams{untypedVar{arg: v.written()}, untypedParam{arg: to.written()}})
}

// AddVar adds to a number, an integer or a duration, and succeeds. The last two stop at the ends of their range.
func AddVar[T float64 | int | time.Duration](v Var[T], amount Param[T]) Node {
	return addVarType.node(assignParams{untypedVar{arg: v.written()}, untypedParam{arg: amount.written()}})
}

// CompareVar succeeds if a variable stands in a relation to a literal or to another variable. relation is
// "==" or "!=", or for numbers, integers, durations and strings also "<", "<=", ">" or ">=".
func CompareVar[T comparable](v Var[T], relation string, to Param[T]) Node {
	return compareVarType.node(compareParams{untypedVar{arg: v.written()}, relation, untypedParam{arg: to.written()}})
}

type assignParams struct {
	Var   untypedVar   `doc:"The variable to change."`
	Value untypedParam `required:"true" doc:"A value of the variable's type."`
}

type compareParams struct {
	Var   untypedVar   `access:"read" doc:"The variable to test."`
	Op    string       `enum:"==,!=,<,<=,>,>=" doc:"The relation. Omitted, it is ==."`
	Value untypedParam `required:"true" doc:"A value of the variable's type."`
}

// untypedVar and untypedParam are params fields that take their type from the variable that is named.
type (
	untypedVar struct {
		arg
		binding
	}
	untypedParam untypedVar
)

func (v *untypedVar) describe() (model.Form, reflect.Type)   { return model.VariableOnly, nil }
func (v *untypedVar) written() arg                           { return v.arg }
func (v *untypedVar) bind(b binding)                         { v.binding = b }
func (p *untypedParam) describe() (model.Form, reflect.Type) { return model.LiteralOrVar, nil }
func (p *untypedParam) written() arg                         { return p.arg }
func (p *untypedParam) bind(b binding)                       { p.binding = b }

var (
	setVarType = define("SetVar", Action, "Sets a variable, and succeeds.",
		func(c *compiler, _ *instr, p *assignParams) op {
			c.copies.give(p.Var.binding.variable, p.Value.binding)
			return operandsOf(p.Var.binding, p.Value.binding).assign()
		}).summarised("{var} = {value}").reviewed(always(model.Succeeds))
	addVarType = define("AddVar", Action, "Adds to a number, an integer or a duration, and succeeds.",
		func(c *compiler, n *instr, p *assignParams) op {
			rule := operandsOf(p.Var.binding, p.Value.binding).add()
			if rule == nil {
				c.fail(n, "only a number, an integer or a duration can be added to")
			}
			return rule
		}).summarised("{var} += {value}").reviewed(always(model.Succeeds))
	compareVarType = define("CompareVar", Condition, "Succeeds if a variable compares so with a value.",
		func(c *compiler, n *instr, p *compareParams) op {
			rule := operandsOf(p.Var.binding, p.Value.binding).compare(relations[cmp.Or(p.Op, "==")])
			if rule == nil {
				c.fail(n, "variables of this type cannot be compared with %s", cmp.Or(p.Op, "=="))
			}
			return rule
		}).summarised("{var} {op} {value}")
)
