package bt

import (
	"reflect"
	"unique"

	"github.com/thicket/thicket/internal/tree/expr"
	"github.com/thicket/thicket/internal/tree/model"
)

// entityParam is a built-in node's param that takes the host's references to entities. However it is written, it becomes a formula.
type entityParam struct{ untypedParam }

func (p *entityParam) describe() (model.Form, reflect.Type) {
	return model.LiteralOrVar, model.EntityParam
}

// entityFormula returns nil if the param is omitted, or is the literal that stands for no entity.
func (c *compiler) entityFormula(n *instr, name string, b binding) *formula {
	var typ reflect.Type
	switch {
	case b.formula != nil:
		typ = b.formula.Type
	case b.variable != nil:
		typ = b.variable.Type
	case !b.literal.IsValid() || b.literal.IsZero():
		return nil
	default:
		typ = b.literal.Type()
	}
	switch {
	case expr.KindOf(typ) != expr.Entity:
		c.fail(n, "param %q must be an entity, not a %s", name, typ)
	case b.variable != nil:
		known := model.Names{Variables: []*key{{Name: unique.Make("v"), Type: typ}}}
		return &formula{known.Compile("v", model.AnyType), []*variable{b.variable}}
	case b.literal.CanUint():
		return constantEntity(expr.Ref{Entity: expr.ID(b.literal.Uint())})
	case b.literal.IsValid():
		return constantEntity(expr.Ref{Name: b.literal.Field(0).String(), Entity: expr.ID(b.literal.Field(1).Uint())})
	}
	return b.formula
}

func constantEntity(ref expr.Ref) *formula {
	return &formula{Expression: &model.Expression{Program: expr.Constant(ref)}}
}

// entities returns each agent's entity, in scratch space, and the agents for which there is one.
func (e *Evaluator) entities(f *formula, in Mask) (byRow *[ChunkSize]expr.ID, found Mask) {
	m := e.machine(f, in)
	if e.reckoner.entities == nil {
		e.reckoner.entities = new([ChunkSize]expr.ID)
	}
	return e.reckoner.entities, in.Minus(maskOfSet(m.Entities(f.Program, in.words(), e.reckoner.entities)))
}
