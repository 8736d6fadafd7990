package think

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/expr"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/storage"
)

// exprWorld is the entities as a worker's expressions see them.
type exprWorld struct {
	*worker
	positions *[eval.ChunkSize]components.Vec2 // of other entities, if they have to be converted
}

// ExprWorld lets the evaluator's expressions read components.
func (wk *worker) ExprWorld() expr.World { return &exprWorld{worker: wk} }

// componentOf returns what a component is in this world, and whether it holds positions that must be converted.
func (x *exprWorld) componentOf(c *expr.Component) (_ donburi.IComponentType, converted bool) {
	if c == expr.Target {
		return components.Target, false
	}
	if n, ok := c.Handle.(world.Need); ok && n.IComponentType != components.Position {
		return n.IComponentType, false
	}
	positions := &x.world.state.Positions
	return positions.Component, positions.Converted
}

func (x *exprWorld) Own(c *expr.Component, set *simd.Set, rows []uint8) (_ *simd.Pointers, complete bool) {
	component, converted := x.componentOf(c)
	agents := storage.At[eval.Mask](storage.Pointer(set))
	if converted {
		return x.view.Converted(agents, rows)
	}
	held, complete := x.view.Pointers(component, agents, rows)
	return held.Pointers, complete
}

func (x *exprWorld) Others(c *expr.Component, rows []uint8, entities *[eval.ChunkSize]expr.ID, into *simd.Pointers) {
	component, converted := x.componentOf(c)
	if converted && x.positions == nil {
		x.positions = new([eval.ChunkSize]components.Vec2)
	}
	var last expr.ID // neighbours often share a target
	var found storage.Pointer
	for _, row := range rows {
		switch e := entities[row]; {
		case e == last:
		case converted:
			var placed bool
			if x.positions[row], placed = x.world.state.PositionOf(donburi.Entity(e)); !placed {
				last, found = e, nil
			} else {
				last, found = e, storage.Pointer(&x.positions[row])
			}
		default:
			last, found = e, x.world.state.Component(donburi.Entity(e), component)
		}
		into[row] = found
	}
}

func (x *exprWorld) Self(row uint8) expr.ID { return expr.ID(x.chunk.Entities[row]) }

func (x *exprWorld) Resolve(ref expr.Ref) expr.ID {
	e, _ := x.resolve(ref.Name, donburi.Entity(ref.Entity))
	return expr.ID(e)
}

func (x *exprWorld) Living(rows []uint8, from *simd.Pointers, offset uintptr, into *[eval.ChunkSize]expr.ID) {
	all := x.world.state.Entities
	for _, row := range rows {
		into[row] = expr.ID(all.Living(*simd.At[donburi.Entity](from[row], offset)))
	}
}
