package core

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/handle"
	"github.com/thicket/thicket/internal/kernels"
)

// Leftover is what a chunk's agents were running and cannot go on with. Its actions are still to be halted.
type Leftover struct {
	Chunk *Chunk
	// Former is the chunk that watchers know, or nil after a load.
	Former *Chunk
	Rest   bt.Rest
}

// HasWorldVariables reports whether a tree uses the board.
func HasWorldVariables(tree *bt.Tree) bool {
	return slices.ContainsFunc(tree.Variables(), func(v bt.VariableInfo) bool { return v.World })
}

// Declared notes that a tree's variables are on the board, so that a later version can tell which defaults it changes.
func (r *Roster) Declared(tree *bt.Tree) {
	if r.Declarers[tree.Name()] != tree && HasWorldVariables(tree) {
		r.Declarers[tree.Name()] = tree
	}
}

// Migrate moves all agents to the Replacements of their trees. They keep their seats, so no component moves.
func (w *World) Migrate(dismiss func(Leftover)) {
	var left []Leftover
	for i, old := range w.Chunks {
		if tree := w.Current(old.Tree); tree != old.Tree {
			c, rest := w.migrate(old, tree)
			w.Chunks[i], w.byID[c.id] = c, c
			w.dense.replace(old, c)
			left = append(left, Leftover{c, old, rest})
		}
	}
	if len(left) > 0 { // several trees of one name may have become one
		clear(w.groups)
		for _, c := range w.Chunks {
			w.join(c)
			c.group.agents += c.State.Agents().Count()
		}
	}
	for _, l := range left { // last, since hooks may do anything
		dismiss(l)
		l.Former.Entities = make([]donburi.Entity, len(l.Chunk.Entities))
	}
}

// TreesOf returns the tree of each row's Brain, or nil where there is none.
func TreesOf(brains *[bt.ChunkSize]*components.BrainData) func(bt.Row) *bt.Tree {
	return func(row bt.Row) *bt.Tree {
		if brains[row] == nil {
			return nil
		}
		return brains[row].Tree()
	}
}

// migrate makes a new chunk, since tools take a chunk's tree for granted. The old one is left empty.
func (w *World) migrate(old *Chunk, tree *bt.Tree) (*Chunk, bt.Rest) {
	var list [bt.ChunkSize]bt.Row
	var brains [bt.ChunkSize]*components.BrainData
	rows := old.State.Agents().Rows(&list)
	for _, row := range rows {
		e := old.Entities[row]
		if brain := Find(w, e, components.Brain); brain != nil && *w.Seat(e) == old.seat(row) && old.stands(brain, e) {
			brains[row] = brain
		}
	}
	state, rest := bt.Migration{From: old.Tree, To: tree}.Chunk(old.State, &w.Board, w.Now, TreesOf(&brains))
	c := new(Chunk)
	*c = *old
	c.run(tree, state)
	var before, after *bt.Tree
	for _, row := range rows {
		if brain := brains[row]; brain != nil {
			if brain.Tree() != before {
				before, after = brain.Tree(), w.Current(brain.Tree())
			}
			setTree(brain, after)
			*handle.Of(brain) = kernels.Stamp(uint64(c.Entities[row]), c.salt)
		}
	}
	return c, rest
}
