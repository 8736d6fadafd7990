package ecs

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/core"
	"github.com/thicket/thicket/internal/storage"
)

// Column is one component for each row of a [Batch]. It is valid until the leaf returns.
type Column[T any] struct{ rows *[bt.ChunkSize]*T }

// At returns the component of one row.
func (c Column[T]) At(row bt.Row) *T { return c.rows[row] }

// Need returns a component of all the agents of a batch, at about a nanosecond each.
// If an agent lacks it, Need panics, naming the tree, the node, the entity and the component.
func Need[T any](b *Batch, c *donburi.ComponentType[T]) Column[T] {
	return Column[T]{storage.Typed[T](b.need(c))}
}

// Optional is [Need] for a component that agents may lack. At returns nil for those.
func Optional[T any](b *Batch, c *donburi.ComponentType[T]) Column[T] {
	return Column[T]{storage.Typed[T](b.worker.column(c).rows)}
}

// Positions is where each agent of a [Batch] is. It is valid until the leaf returns.
type Positions struct {
	rows *[bt.ChunkSize]*components.Vec2
}

// At returns the position of one row.
func (p Positions) At(row bt.Row) components.Vec2 { return *p.rows[row] }

// Positions returns the agents' positions, from whichever component the world keeps them in. It panics as [Need] does.
func (b *Batch) Positions() Positions {
	wk := b.worker
	world := wk.world.core
	column := b.need(world.Positions.Component)
	if world.Positions.Read == nil {
		return Positions{storage.Typed[components.Vec2](column)}
	}
	if wk.columns.positions == nil {
		wk.columns.positions = new(core.PositionBuffer)
	}
	for _, row := range b.Rows() {
		world.Convert(wk.columns.positions, uint8(row), wk.chunk.Entities[row], column[row])
	}
	return Positions{&wk.columns.positions.Pointers}
}

func (b *Batch) need(c donburi.IComponentType) *[bt.ChunkSize]storage.Pointer {
	column := b.worker.column(c)
	if !column.complete {
		for _, row := range b.Rows() {
			if column.rows[row] == nil {
				panic(missingComponent{b.Entity(row), c.Name()})
			}
		}
	}
	return column.rows
}

// columnCache holds the components gathered for the current chunk, so that its leaves share the work.
type columnCache struct {
	gathered  []*gathered // by component id; nil until a leaf asks
	visit     uint64      // counts chunks
	layout    uint64      // counts the occasions on which donburi's tables may have changed
	moved     bool        // entities may have moved in donburi's tables since the chunk was last checked
	positions *core.PositionBuffer
}

type gathered struct {
	visit, layout uint64 // the cache's, when rows and table were last right
	rows          *[bt.ChunkSize]storage.Pointer
	complete      bool
	table         core.Table
	buffer        [bt.ChunkSize]storage.Pointer
}

func (cc *columnCache) forget(moved bool) {
	if moved {
		cc.layout++
	}
	cc.visit++
	cc.moved = moved
}

func (cc *columnCache) find(c donburi.IComponentType) *gathered {
	id := int(c.Id())
	if id >= len(cc.gathered) {
		cc.gathered = append(cc.gathered, make([]*gathered, id+1-len(cc.gathered))...)
	}
	if cc.gathered[id] == nil {
		cc.gathered[id] = &gathered{table: core.Table{Component: c}}
	}
	return cc.gathered[id]
}

func (wk *worker) column(c donburi.IComponentType) *gathered {
	cc := &wk.columns
	g := cc.find(c)
	if g.visit == cc.visit {
		return g
	}
	if cc.moved {
		wk.chunk.Recheck(wk.world.core)
		cc.moved = false
	}
	if g.layout != cc.layout {
		g.table.Forget()
	}
	g.visit, g.layout = cc.visit, cc.layout
	g.rows, g.complete = wk.chunk.Gather(wk.world.core, &g.table, wk.rows, &g.buffer)
	return g
}
