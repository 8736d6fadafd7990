package bt

import (
	"fmt"
	"reflect"
	"unique"

	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/tree/model"
	"github.com/thicket/thicket/internal/tree/value"
)

// Var is a typed key to a blackboard variable. Variables are matched by name, so a Var made in Go
// reaches the variable of that name in a tree file. As a field of a params struct, a Var is a
// variable that the leaf may write.
type Var[T any] struct {
	key   *key
	bound *variable // set in a compiled leaf's params
}

// Variable is a [Var] of any type.
type Variable interface {
	declaration() *key
}

// NewVar returns a variable of which each agent has its own, starting at initial.
// Slices and maps in initial are copied for each agent; what pointers point to is shared.
func NewVar[T any](name string, initial T) Var[T] {
	v := value.Clone(reflect.ValueOf(&initial).Elem())
	return Var[T]{key: &key{Name: unique.Make(name), Type: v.Type(), Initial: v}}
}

// NewWorldVar returns a variable that all agents of a world share, whatever their trees.
// A tree that can write one runs on a single goroutine.
func NewWorldVar[T any](name string, initial T) Var[T] {
	return newScopedVar(name, initial, model.WorldScope)
}

// NewAgentVar returns a variable that an agent's tree and all its subtrees share, with no need to pass it down.
func NewAgentVar[T any](name string, initial T) Var[T] {
	return newScopedVar(name, initial, model.AgentScope)
}

// NewSquadVar returns a variable that all agents of one [Squad] share, whatever their trees. It lasts while one of them has it.
// A tree that can write one runs on a single goroutine.
func NewSquadVar[T any](name string, initial T) Var[T] {
	return newScopedVar(name, initial, model.SquadScope)
}

// Squad returns the variable "squad", which names an agent's squad. Every tree with a squad's variable has it.
func Squad() Var[string] { return Var[string]{key: model.Squad} }

func newScopedVar[T any](name string, initial T, scope model.Scope) Var[T] {
	v := NewVar(name, initial)
	v.key.Scope = scope
	return v
}

// FromEvent returns the variable as one that receives the value which an event carries, such as who hit the agent.
func (v Var[T]) FromEvent(event string) Var[T] {
	receiver := *v.key
	receiver.Event = event
	return Var[T]{key: &receiver}
}

// Param returns a parameter that reads the variable.
func (v Var[T]) Param() Param[T] { return Param[T]{variable: v, given: v.key != nil} }

// Is returns a starting value for the variable, for [Tree.With] or [Subtree].
func (v Var[T]) Is(to T) Setting {
	return Setting{setting{Key: v.key, Value: value.Clone(reflect.ValueOf(&to).Elem())}}
}

// From makes a subtree's variable another name for one of the caller's. It is for [Subtree].
func (v Var[T]) From(callers Var[T]) Setting {
	return Setting{setting{Key: v.key, Source: callers.key}}
}

// Get returns the variable's value, and changes nothing. It panics if the blackboard has no such variable; see [Var.Lookup].
func (v Var[T]) Get(from Blackboard) T { return *v.mustFind(from.place(false)) }

// Set changes the variable. It panics if the blackboard has no such variable; see [Var.Lookup].
func (v Var[T]) Set(in Blackboard, to T) { *v.mustFind(in.place(true)) = to }

// Lookup returns a pointer to the variable, or false if the blackboard has none of that name and type.
// Do not keep the pointer past the current frame.
func (v Var[T]) Lookup(in Blackboard) (*T, bool) {
	p := v.find(in.place(false))
	return p, p != nil
}

// Of returns the variable for each row of a batch. The result is valid until the leaf returns.
func (v Var[T]) Of(batch Rows) Cells[T] {
	b := batch.batch()
	return cellsAt[T](b.chunk, v.mustResolve(b.node.scope))
}

func (v Var[T]) mustResolve(in *scope) *variable {
	bound := v.resolve(in)
	if bound == nil {
		panic(v.missing())
	}
	return bound
}

func (v Var[T]) resolve(in *scope) *variable {
	if v.bound != nil {
		return v.bound
	}
	if found := in.find(v.key.Name); found != nil && found.Type == v.key.Type {
		return found
	}
	return nil
}

func (v Var[T]) find(at place) *T {
	if at.chunk != nil {
		if bound := v.resolve(at.scope); bound != nil {
			return cellAt[T](at.chunk, bound, at.row)
		}
		return nil
	}
	if at.board == nil || v.key.Scope != model.WorldScope {
		return nil
	}
	var cell any
	if at.writing {
		cell, _ = at.board.declare(v.key)
	} else {
		cell, _ = at.board.peek(v.key, false)
	}
	if cell != nil {
		return &cell.([]T)[0]
	}
	return nil
}

func (v Var[T]) mustFind(at place) *T {
	p := v.find(at)
	if p == nil {
		panic(v.missing())
	}
	return p
}

func (v Var[T]) missing() string {
	return fmt.Sprintf("thicket: there is no variable %q of type %s here; declare it in the tree, or in the Uses of the leaf that needs it",
		v.key.Name.Value(), v.key.Type)
}

func (v Var[T]) declaration() *key { return v.key }

func (v *Var[T]) describe() (model.Form, reflect.Type) {
	return model.VariableOnly, reflect.TypeFor[T]()
}

func (v *Var[T]) written() arg { return arg{Variable: v.key} }

func (v *Var[T]) bind(b binding) {
	if b.variable != nil {
		v.key, v.bound = b.variable.key, b.variable
	}
}

// Cells is a variable for each row of a batch.
type Cells[T any] struct {
	data []T
	mask Row
	via  *simd.Pointers // in place of the rest, for a squad's variable
}

// At returns the variable of one row.
func (c Cells[T]) At(row Row) *T {
	if c.via != nil {
		return (*T)(c.via[row])
	}
	return &c.data[row&c.mask]
}

func cellsAt[T any](c *Chunk, v *variable) Cells[T] {
	if data, ok := c.columns[v.column].([]T); ok {
		return Cells[T]{data: data, mask: v.rows}
	}
	return Cells[T]{via: c.columns[v.column].(*squadColumn).all(c)}
}

func cellAt[T any](c *Chunk, v *variable, row Row) *T {
	if data, ok := c.columns[v.column].([]T); ok {
		return &data[row&v.rows]
	}
	return (*T)(c.cell(v.column, row).Addr().UnsafePointer())
}

// Setting is a value for a variable. See [Var.Is] and [Var.From].
type Setting struct{ given setting }
