package eval

import (
	"reflect"

	"github.com/thicket/thicket/internal/tree/expr"
	"github.com/thicket/thicket/internal/tree/model"
)

func Expr[T any](text string, names ...Operand) Param[T] {
	known, typ := model.Names{Components: map[string]*expr.Component{}}, reflect.TypeFor[T]()
	for _, name := range names {
		name.addToNames(&known)
	}
	t := &model.Type{Name: typ.String(), Type: typ}
	if typ == model.AnyType.Type {
		t = model.AnyType
	}
	return Param[T]{param[T]{formula: &Formula{Expression: known.Compile(text, t)}, given: true}}
}

type Operand interface{ addToNames(names *model.Names) }

func (v varRef[T]) addToNames(names *model.Names) {
	if v.key != nil {
		names.Variables = append(names.Variables, v.key)
	}
}

type Component struct{ described *expr.Component }

// NewComponent describes a component of some type. Its host knows it by handle.
func NewComponent(name string, holds reflect.Type, handle Need) Component {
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

// Components returns the type of each component that expressions may read, by name.
func (c *Catalog) Components() map[string]reflect.Type {
	types := map[string]reflect.Type{}
	for name, component := range c.known.Components {
		types[name] = component.Type
	}
	return types
}

func Evaluate(p *Param[float64], batch Rows, agents Mask, into *[ChunkSize]float64) (absent Mask) {
	if p.formula != nil && p.IsLiteral() {
		return maskOfSet(batch.batch().evaluator.Machine(p.formula, agents).Numbers(p.formula.Program, agents.words(), into))
	}
	var list [ChunkSize]Row
	values := p.Of(batch)
	for _, row := range agents.Rows(&list) {
		into[row] = values.At(row)
	}
	return Mask{}
}
