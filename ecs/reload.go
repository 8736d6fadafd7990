package ecs

import (
	"cmp"
	"errors"
	"fmt"
	"maps"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/host"
	"github.com/thicket/thicket/internal/world"
)

// Reload replaces trees by name, between two ticks, and changes only what was edited. A node that the new tree still has
// goes on running, with its timers, and with its new params from the next tick; an action that is gone is halted.
// Variables keep their values, but one that still holds its old default or argument takes the new one.
// Brains that are given an old tree later run the new one too. A kind of a tree brings that tree with it, and follows its edits.
//
// Reload returns an error, and replaces no tree, if one adds a leaf that needs a component which some of its agents lack,
// or disagrees with the world about the type of a world-wide variable.
func (w *World) Reload(trees ...*bt.Tree) error {
	err := w.reload(trees)
	var why world.Refusals
	errors.As(err, &why)
	for _, tree := range trees {
		if own := cmp.Or(why[tree.Name()], why[tree.Base().Name()]); own != nil || err == nil {
			w.core.NoteReload(tree.Name(), own)
		}
	}
	return err
}

func (w *World) reload(trees []*bt.Tree) error {
	w.core.StartWritten()
	reloaded := maps.Clone(w.core.Replacements)
	for _, tree := range trees {
		reloaded[tree.Base().Name()] = tree.Base()
	}
	for _, tree := range trees { // so a tree that is given wins over the one that a kind of it was loaded with
		reloaded[tree.Name()] = tree
	}
	var sharing []*bt.Tree
	for _, tree := range trees {
		if base := host.Latest(tree, reloaded).Base(); world.HasWorldVariables(base) {
			sharing = append(sharing, base)
		}
	}
	refusals := w.vetNeeds(reloaded)
	if len(sharing) > 0 { // a trial, so that a refusal leaves no variable behind to clash with the corrected tree
		board := w.trialBoard()
		for _, tree := range sharing {
			if err := world.Declare(board, []*bt.Tree{tree}); err != nil {
				refusals[tree.Name()] = err
			}
		}
	}
	if len(refusals) > 0 {
		return refusals
	}
	w.report(w.between("Reload", func() {
		for _, tree := range sharing {
			if old := w.core.Declarers[tree.Name()]; old != nil {
				host.Migrate(old, tree).Board(&w.core.Board)
			}
			w.core.Declared(tree)
		}
		_ = world.Declare(&w.core.Board, sharing) // as in the trial
		w.core.Replacements, w.reloaded = reloaded, reloaded
		w.core.ForgetDrafts()
		w.core.Migrate(w.worker(0).dismiss)
	}))
	return nil
}

// vetNeeds looks only at what an edit adds: an agent that never reaches a leaf may well have done without its components.
func (w *World) vetNeeds(reloaded map[string]*bt.Tree) world.Refusals {
	refusals := world.Refusals{}
	for g := range w.groups {
		for _, agents := range g.byTree() {
			tree := host.Latest(agents.tree, reloaded)
			if err := w.vetEdit(g, agents, tree); err != nil {
				culprit := tree.Base().Name()
				if agents.tree.Base().Name() != culprit { // a kind has become one of another tree
					culprit = tree.Name()
				}
				refusals[culprit] = cmp.Or(refusals[culprit], err)
			}
		}
	}
	return refusals
}

func (w *World) vetEdit(g group, agents agentsOf, tree *bt.Tree) (err error) {
	if tree.Base() == agents.tree.Base() {
		return nil
	}
	host.Migrate(agents.tree, tree).NewNeeds(func(node bt.NodeInfo, wanted bt.Need) {
		if c, lacking := w.lacks(g.first, wanted); lacking && err == nil {
			err = fmt.Errorf("tree %q: node %s needs the component %s, which entity %d lacks", tree.Name(), node.Path(), c.Name(), agents.example.Id())
		}
	})
	return err
}
