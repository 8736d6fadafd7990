package ecs

import (
	"cmp"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/host"
)

// Action returns the type of the leaf that an entity is running, or "" if there is none. Under a Parallel it is the first.
// For labels, see [World.Running].
func (w *World) Action(e donburi.Entity) string {
	if c, row, ok := w.core.Locate(e); ok {
		if leaf, ok := c.State.Action(row); ok {
			return leaf.Type()
		}
	}
	return ""
}

// Running lists all nodes that an entity is running, parents before children, each by its label or else its type.
func (w *World) Running(e donburi.Entity) (nodes []string) {
	c, row, ok := w.core.Locate(e)
	for i := 0; ok && i < c.Tree.Len(); i++ {
		if c.State.Running(i).Has(row) {
			nodes = append(nodes, cmp.Or(c.Tree.Node(i).Name(), c.Tree.Node(i).Type()))
		}
	}
	return nodes
}

// Result returns what an entity's tree returned in its latest tick, or false if it has had none, or has been halted since.
func (w *World) Result(e donburi.Entity) (result bt.Status, ok bool) {
	if c, row, found := w.core.Locate(e); found {
		result = host.Result(c.State, row)
	}
	return result, result != 0
}

// Peek returns an entity's value of a variable, or false if it has none. For a world-wide variable any entity will do.
func Peek[T any](w *World, e donburi.Entity, v bt.Var[T]) (value T, ok bool) {
	held, ok := v.Lookup(w.core.Blackboard(e, false))
	if !ok {
		held, ok = v.Lookup(w)
	}
	if ok {
		value = *held
	}
	return value, ok
}

// trialBoard returns a copy of the world-wide variables, on which trees can declare theirs without changing the world.
func (w *World) trialBoard() *bt.Board {
	trial := &bt.Board{}
	for name, pointer := range w.core.Board.Values() {
		trial.Restore(name, pointer)
	}
	return trial
}

// trialAgent starts a tree on the side.
func trialAgent(tree *bt.Tree, board *bt.Board) (trial *bt.Chunk, row bt.Row, ok bool) {
	trial, err := bt.NewChunk(tree, board, 1)
	if err == nil {
		row, ok = trial.Add(tree)
	}
	return trial, row, ok
}
