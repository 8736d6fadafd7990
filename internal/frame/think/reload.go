package think

import (
	"cmp"
	"errors"
	"fmt"
	"maps"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
)

func (w *World) Reload(trees []*eval.Tree) error {
	err := w.reload(trees)
	var why world.Refusals
	errors.As(err, &why)
	for _, tree := range trees {
		if own := cmp.Or(why[tree.Name()], why[tree.Base().Name()]); own != nil || err == nil {
			w.state.NoteReload(tree.Name(), own)
		}
	}
	return err
}

func (w *World) reload(trees []*eval.Tree) error {
	w.state.StartWritten()
	reloaded := maps.Clone(w.state.Replacements)
	for _, tree := range trees {
		reloaded[tree.Base().Name()] = tree.Base()
	}
	for _, tree := range trees { // so a tree that is given wins over the one that a kind of it was loaded with
		reloaded[tree.Name()] = tree
	}
	var sharing []*eval.Tree
	for _, tree := range trees {
		if base := tree.Latest(reloaded).Base(); world.HasWorldVariables(base) {
			sharing = append(sharing, base)
		}
	}
	refusals := w.vetNeeds(reloaded)
	if len(sharing) > 0 { // a trial, so that a refusal leaves no variable behind to clash with the corrected tree
		board := w.state.TrialBoard()
		for _, tree := range sharing {
			if err := world.Declare(board, []*eval.Tree{tree}); err != nil {
				refusals[tree.Name()] = err
			}
		}
	}
	if len(refusals) > 0 {
		return refusals
	}
	w.Report(w.Turn("Reload", func() {
		for _, tree := range sharing {
			if old := w.state.Declarers[tree.Name()]; old != nil {
				eval.Migrate(old, tree).Board(&w.state.Board)
			}
			w.state.Declared(tree)
		}
		_ = world.Declare(&w.state.Board, sharing) // as in the trial
		w.state.Replacements, w.reloaded = reloaded, reloaded
		w.state.ForgetDrafts()
		w.state.Migrate(w.worker(0).dismiss)
	}))
	return nil
}

// vetNeeds looks only at what an edit adds: an agent that never reaches a leaf may well have done without its components.
func (w *World) vetNeeds(reloaded map[string]*eval.Tree) world.Refusals {
	refusals := world.Refusals{}
	for g := range w.state.Archetypes {
		for _, agents := range g.ByTree() {
			tree := agents.Tree.Latest(reloaded)
			if err := w.vetEdit(g, agents, tree); err != nil {
				culprit := tree.Base().Name()
				if agents.Tree.Base().Name() != culprit { // a kind has become one of another tree
					culprit = tree.Name()
				}
				refusals[culprit] = cmp.Or(refusals[culprit], err)
			}
		}
	}
	return refusals
}

func (w *World) vetEdit(g world.Archetype, agents world.TreeAgents, tree *eval.Tree) (err error) {
	if tree.Base() == agents.Tree.Base() {
		return nil
	}
	eval.Migrate(agents.Tree, tree).NewNeeds(func(node eval.NodeInfo, wanted eval.Need) {
		if c, lacking := w.state.Lacks(g.First, wanted); lacking && err == nil {
			err = fmt.Errorf("tree %q: node %s needs the component %s, which entity %d lacks", tree.Name(), node.Path(), c.Name(), agents.Example.Id())
		}
	})
	return err
}
