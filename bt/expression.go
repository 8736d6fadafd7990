package bt

import (
	"reflect"

	"github.com/thicket/thicket/internal/tree/expr"
	"github.com/thicket/thicket/internal/tree/model"
)

// Expr returns a parameter that is worked out for each agent, such as "Health.HP < 0.3 * Health.Max".
// names is the variables and components that it reads. A mistake in it is reported when the tree compiles.
// A node whose expression reads an absent entity or component fails.
func Expr[T any](text string, names ...Operand) Param[T] {
	known, typ := model.Names{Components: map[string]*expr.Component{}}, reflect.TypeFor[T]()
	for _, name := range names {
		name.addToNames(&known)
	}
	t := &model.Type{Name: typ.String(), Type: typ}
	if typ == model.AnyType.Type {
		t = model.AnyType
	}
	return Param[T]{formula: &formula{Expression: known.Compile(text, t)}, given: true}
}

// Operand is something that an expression can name: a [Var] or a [Component].
type Operand interface{ addToNames(names *model.Names) }

func (v Var[T]) addToNames(names *model.Names) {
	if v.key != nil {
		names.Variables = append(names.Variables, v.key)
	}
}

// Component is a component whose fields expressions may read. Games get one from ecs.Fields, and list it in their [Catalog].
type Component struct{ described *expr.Component }

// newComponent describes a component of some type. Its host knows it by handle.
func newComponent(name string, holds reflect.Type, handle Need) Component {
	return Component{&expr.Component{Name: name, Type: holds, Handle: handle}}
}

func (c Component) addTo(catalog *Catalog) {
	c.addToNames(&model.Names{Components: catalog.known.Components})
}

func (c Component) addToNames(names *model.Names) {
	if c.described != nil {
		names.Components[c.described.Name] = c.described
	}
}

// components returns the type of each component that expressions may read, by name.
func (c *Catalog) components() map[string]reflect.Type {
	types := map[string]reflect.Type{}
	for name, component := range c.known.Components {
		types[name] = component.Type
	}
	return types
}

// Evaluate works out a param that has the tag read:"demand", for some agents of a batch. A leaf can change what the expression
// reads and call it again, to score one candidate after another. It returns the agents for which it reads something absent.
func Evaluate(p *Param[float64], batch Rows, agents Mask, into *[ChunkSize]float64) (absent Mask) {
	if p.formula != nil && p.isLiteral() {
		return maskOfSet(batch.batch().evaluator.machine(p.formula, agents).Numbers(p.formula.Program, agents.words(), into))
	}
	var list [ChunkSize]Row
	values := p.Of(batch)
	for _, row := range agents.Rows(&list) {
		into[row] = values.At(row)
	}
	return Mask{}
}
