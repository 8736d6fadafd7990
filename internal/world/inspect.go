package world

import (
	"cmp"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/tree/eval"
)

func (w *World) Action(e donburi.Entity) string {
	if c, row, ok := w.Locate(e); ok {
		if leaf, ok := c.State.Action(row); ok {
			return leaf.Type()
		}
	}
	return ""
}

func (w *World) Running(e donburi.Entity) (nodes []string) {
	c, row, ok := w.Locate(e)
	for i := 0; ok && i < c.Tree.Len(); i++ {
		if c.State.Running(i).Has(row) {
			nodes = append(nodes, cmp.Or(c.Tree.Node(i).Name(), c.Tree.Node(i).Type()))
		}
	}
	return nodes
}

func (w *World) Result(e donburi.Entity) (result eval.Status, ok bool) {
	if c, row, found := w.Locate(e); found {
		result = c.State.Result(row)
	}
	return result, result != 0
}
