package ecs

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/tree/expr"
)

// Ref is a parameter or variable that stands for an entity. The zero Ref stands for none.
// In files its type is "entity" and its value is a name.
//
// A leaf fails for an agent, without being called, while one of its bt.Param[Ref] params is given, or has a default, but
// stands for no entity; if it was running, it is halted. To see absent entities, take a bt.Var[Ref].
type Ref struct {
	// Name, if not empty, means whichever entity has that name at the moment, in each world.
	Name string
	// Entity otherwise means one entity, until it is removed.
	Entity donburi.Entity
}

// String returns the name, or the entity's id.
func (r Ref) String() string {
	if r.Name != "" || r.Entity == donburi.Null {
		return r.Name
	}
	return fmt.Sprintf("entity %d", r.Entity.Id())
}

// MarshalText returns the name. It fails for a Ref to one particular entity, which no file can mean.
func (r Ref) MarshalText() ([]byte, error) {
	if r.Name == "" && r.Entity != donburi.Null {
		return nil, errors.New("a file can refer to an entity only by name")
	}
	return []byte(r.Name), nil
}

// UnmarshalText takes a name.
func (r *Ref) UnmarshalText(name []byte) error {
	*r = Ref{Name: string(name)}
	return nil
}

// NewCatalog returns bt's catalog with the types "vec2" and "entity", and the stock components for expressions.
// leaves.Catalog adds the stock leaves to it.
func NewCatalog() *bt.Catalog {
	return bt.NewCatalog().With(bt.TypeOf[components.Vec2]("vec2"), bt.TypeOf[Ref]("entity")).With(stockFields...)
}

// refFields returns the indexes of a params struct's bt.Param[Ref] fields.
func refFields[P any]() (fields []int) {
	if t := reflect.TypeFor[P](); t.Kind() == reflect.Struct {
		for i := range t.NumField() {
			if f := t.Field(i); f.IsExported() && f.Type == reflect.TypeFor[bt.Param[Ref]]() {
				fields = append(fields, i)
			}
		}
	}
	return fields
}

// withholdAbsent fails the agents for which a given param stands for no entity, and reports whether any are left.
func (b *Batch) withholdAbsent(params reflect.Value, fields []int) bool {
	for _, i := range fields {
		param, _ := reflect.TypeAssert[*bt.Param[Ref]](params.Field(i).Addr())
		refs := param.Of(b)
		if !param.Given() && refs.At(0) == (Ref{}) { // omitted, and without a default
			continue
		}
		name := func() string { return params.Type().Field(i).Name }
		if !b.engine().Withhold(name, func(row bt.Row) bool { _, ok := b.Resolve(refs.At(row)); return ok }) {
			return false
		}
	}
	return true
}

func init() { expr.Register(reflect.TypeFor[Ref](), reflect.TypeFor[donburi.Entity]()) }
