package bt

import "github.com/thicket/thicket/internal/tree/eval"

// Param is a node's parameter: a literal, from [Lit]; a variable, from [Var.Param]; or an expression, from [Expr].
// The zero Param is an omitted one, and takes the field's default.
//
// In a leaf's params struct these tags describe a field to the loader, the schema and the editor:
//
//	json:"name"      its name in files; by default the field's, starting in lower case
//	doc:"text"       a description
//	default:"1.5s"   the value when omitted; only a Param can have one
//	min:"0" max:"9"  the range of a literal
//	enum:"a,b,c"     the strings allowed
//	required:"true"  it may not be omitted
//	read:"entry"     an expression is worked out when the node starts, and not in every tick
//	read:"demand"    it is worked out only by [Evaluate]
type Param[T any] eval.Param[T]

// Lit returns a parameter with the same value for every agent.
func Lit[T any](v T) Param[T] { return Param[T](eval.Lit(v)) }

// Expr returns a parameter that is worked out for each agent, such as "Health.HP < 0.3 * Health.Max".
// names is the variables and components that it reads. A mistake in it is reported when the tree compiles.
// A node whose expression reads an absent entity or component fails.
func Expr[T any](text string, names ...Operand) Param[T] {
	return Param[T](eval.Expr[T](text, names...))
}

// Operand is something that an expression can name: a [Var] or a [Component].
type Operand = eval.Operand

// Component is a component whose fields expressions may read. Games get one from ecs.Fields, and list it in their [Catalog].
type Component = eval.Component

// Get returns the parameter's value for one agent. All agents share a literal's slices and maps: do not change them.
func (p *Param[T]) Get(agent Blackboard) T { return (*eval.Param[T])(p).Get(agent) }

// Given reports whether the parameter was written, as opposed to omitted.
func (p *Param[T]) Given() bool { return (*eval.Param[T])(p).Given() }

// Of returns the parameter's values for a batch. They are valid until the leaf returns.
func (p *Param[T]) Of(batch Rows) Values[T] { return Values[T]((*eval.Param[T])(p).Of(batch)) }
