package eval

import (
	"fmt"
	"reflect"
	"unique"

	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/tree/model"
	"github.com/thicket/thicket/internal/tree/value"
)

// Var is the engine's side of bt.Var: see [Param].
type Var[T any] struct{ varRef[T] }

type varRef[T any] struct {
	key   *key
	bound *Slot // set in a compiled leaf's params
}

type Variable interface {
	declaration() *key
}

func NewVar[T any](name string, initial T) Var[T] {
	v := value.Clone(reflect.ValueOf(&initial).Elem())
	return Var[T]{varRef[T]{key: &key{Name: unique.Make(name), Type: v.Type(), Initial: v}}}
}

func NewWorldVar[T any](name string, initial T) Var[T] {
	return newScopedVar(name, initial, model.WorldScope)
}

func NewAgentVar[T any](name string, initial T) Var[T] {
	return newScopedVar(name, initial, model.AgentScope)
}

func NewSquadVar[T any](name string, initial T) Var[T] {
	return newScopedVar(name, initial, model.SquadScope)
}

func Squad() Var[string] { return Var[string]{varRef[string]{key: model.Squad}} }

func newScopedVar[T any](name string, initial T, scope model.Scope) Var[T] {
	v := NewVar(name, initial)
	v.key.Scope = scope
	return v
}

func (v Var[T]) FromEvent(event string) Var[T] {
	receiver := *v.key
	receiver.Event = event
	return Var[T]{varRef[T]{key: &receiver}}
}

func (v Var[T]) Param() Param[T] { return Param[T]{param[T]{variable: v, given: v.key != nil}} }

func (v Var[T]) Is(to T) Setting {
	return Setting{setting{Key: v.key, Value: value.Clone(reflect.ValueOf(&to).Elem())}}
}

func (v Var[T]) From(callers Var[T]) Setting {
	return Setting{setting{Key: v.key, Source: callers.key}}
}

func (v Var[T]) Get(from Blackboard) T { return *v.mustFind(from.place(false)) }

func (v Var[T]) Set(in Blackboard, to T) { *v.mustFind(in.place(true)) = to }

func (v Var[T]) Lookup(in Blackboard) (*T, bool) {
	p := v.find(in.place(false))
	return p, p != nil
}

func (v Var[T]) Of(batch Rows) Cells[T] {
	b := batch.batch()
	return CellsAt[T](b.chunk, v.mustResolve(b.node.scope))
}

func (v Var[T]) mustResolve(in *scope) *Slot {
	bound := v.resolve(in)
	if bound == nil {
		panic(v.missing())
	}
	return bound
}

func (v Var[T]) resolve(in *scope) *Slot {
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

func (v varRef[T]) declaration() *key { return v.key }

func (v *varRef[T]) describe() (model.Form, reflect.Type) {
	return model.VariableOnly, reflect.TypeFor[T]()
}

func (v *varRef[T]) written() Arg { return Arg{Variable: v.key} }

func (v *varRef[T]) bind(b Binding) {
	if b.Variable != nil {
		v.key, v.bound = b.Variable.key, b.Variable
	}
}

type Cells[T any] struct {
	data []T
	mask Row
	via  *simd.Pointers // in place of the rest, for a squad's variable
}

func (c Cells[T]) At(row Row) *T {
	if c.via != nil {
		return (*T)(c.via[row])
	}
	return &c.data[row&c.mask]
}

// NotInBatch is the panic of a leaf that asks for another row than those it was given.
const NotInBatch = "thicket: the row is not one of the batch's"

// BatchCells is [Cells] for a game's leaves, which are kept to their batch.
type BatchCells[T any] struct {
	cells Cells[T]
	rows  *[4]uint64
}

func (v Var[T]) Checked(batch Rows) BatchCells[T] {
	b := batch.batch()
	b.words = b.agents.words()
	return BatchCells[T]{v.Of(batch), &b.words}
}

func (c BatchCells[T]) At(row Row) *T {
	if c.rows[row>>6]&(1<<(row&63)) == 0 {
		panic(NotInBatch)
	}
	return c.cells.At(row)
}

func CellsAt[T any](c *Chunk, v *Slot) Cells[T] {
	if data, ok := c.columns[v.Column].([]T); ok {
		return Cells[T]{data: data, mask: v.Rows}
	}
	return Cells[T]{via: c.columns[v.Column].(*squadColumn).all(c)}
}

func cellAt[T any](c *Chunk, v *Slot, row Row) *T {
	if data, ok := c.columns[v.Column].([]T); ok {
		return &data[row&v.Rows]
	}
	return (*T)(c.Cell(v.Column, row).Addr().UnsafePointer())
}

type Setting struct{ given setting }
