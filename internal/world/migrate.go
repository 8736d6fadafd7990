package world

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world/handle"
)

// Leftover is what a chunk's agents were running and cannot go on with. Its actions are still to be halted.
type Leftover struct {
	Chunk *Chunk
	// Former is the chunk that watchers know, or nil after a load.
	Former *Chunk
	Rest   *eval.Transfer
}

// HasWorldVariables reports whether a tree uses the board.
func HasWorldVariables(tree *eval.Tree) bool {
	return slices.ContainsFunc(tree.Variables(), func(v eval.VariableInfo) bool { return v.World })
}

// Declare puts trees' world-wide variables on a board.
func Declare(board *eval.Board, trees []*eval.Tree) error {
	for _, tree := range trees {
		if _, err := eval.NewChunk(tree, board, 0); err != nil {
			return err
		}
	}
	return nil
}

// Declared notes that a tree's variables are on the board, so that a later version can tell which defaults it changes.
func (r *Roster) Declared(tree *eval.Tree) {
	if r.Declarers[tree.Name()] == tree {
		return
	}
	for _, v := range tree.Variables() {
		if v.World {
			r.Declarers[tree.Name()], r.origins[v.Name] = tree, cmp.Or(r.origins[v.Name], tree.Name())
		}
	}
}

// retire lets go of a tree that has lost its last agent, unless a variable has its default from it.
func (r *Roster) retire(tree *eval.Tree) {
	if r.Declarers[tree.Name()] == tree && r.Replacements[tree.Name()] == nil &&
		!slices.ContainsFunc(tree.Variables(), func(v eval.VariableInfo) bool { return v.World && r.origins[v.Name] == tree.Name() }) {
		delete(r.Declarers, tree.Name())
	}
}

// ForgetDeclarers is for a world that gets another board.
func (r *Roster) ForgetDeclarers() {
	clear(r.Declarers)
	clear(r.origins)
}

// Migrate moves all agents to the Replacements of their trees. They keep their seats, so no component moves.
func (w *World) Migrate(dismiss func(Leftover)) {
	var left []Leftover
	for i, old := range w.Chunks {
		if c, rest := w.migrate(old); c != nil {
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

// migrate makes a new chunk, since tools take a chunk's tree for granted, and leaves the old one empty.
// It returns nil if neither the tree nor any kind of it has changed.
func (w *World) migrate(old *Chunk) (*Chunk, *eval.Transfer) {
	tree := w.Current(old.Tree).Base()
	changed := tree != old.Tree
	var list [eval.ChunkSize]eval.Row
	var brains [eval.ChunkSize]*components.BrainData
	var heirs [eval.ChunkSize]eval.Succession
	var last eval.Succession
	rows := old.State.Agents().Rows(&list)
	for _, row := range rows {
		e := old.Entities[row]
		if brain := Find(w, e, components.Brain); brain != nil && *w.Seat(e) == old.seat(row) && old.stands(brain, e) {
			if TreeOf(brain) != last.Before {
				last = eval.Succession{Before: TreeOf(brain), After: w.Current(TreeOf(brain))}
			}
			brains[row], heirs[row], changed = brain, last, changed || last.After != last.Before
		}
	}
	if !changed {
		return nil, nil
	}
	state, rest := eval.Migrate(old.Tree, tree).Chunk(old.State, &w.Board, w.Now, heirs[:])
	c := new(Chunk)
	*c = *old
	c.run(tree, state)
	for _, row := range rows {
		if brain := brains[row]; brain != nil {
			// An agent whose kind is now one of another tree gets no stamp, and so starts afresh.
			if SetTree(brain, heirs[row].After); TreeOf(brain).Base() == tree {
				*handle.Of(brain) = simd.Stamp(uint64(c.Entities[row]), c.salt)
			}
		}
	}
	return c, rest
}

// TrialBoard returns a copy of the world-wide variables, on which trees can declare theirs without changing the world.
func (w *World) TrialBoard() *eval.Board {
	trial := &eval.Board{}
	for name, pointer := range w.Board.Values() {
		trial.Restore(name, pointer)
	}
	return trial
}
