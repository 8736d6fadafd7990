package ecs

import (
	"fmt"
	"maps"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/core"
	"github.com/thicket/thicket/internal/host"
)

// Reload replaces trees by name, between two ticks, and changes only what was edited. A node that the new tree still has
// goes on running, with its timers, and with its new params from the next tick; an action that is gone is halted.
// Variables keep their values, but one that still holds its old default or argument takes the new one.
// Brains that are given an old tree later run the new one too. A kind of a tree brings that tree with it, and follows its edits.
//
// Reload returns an error, and replaces no tree, if one adds a leaf that needs a component which some of its agents lack,
// or disagrees with the world about the type of a world-wide variable.
func (w *World) Reload(trees ...*bt.Tree) error {
	refusal := w.reload(trees)
	for _, tree := range trees {
		w.core.NoteReload(tree.Name(), refusal)
	}
	return refusal
}

func (w *World) reload(trees []*bt.Tree) error {
	reloaded := maps.Clone(w.core.Replacements)
	for _, tree := range trees {
		reloaded[tree.Base().Name()] = tree.Base()
	}
	for _, tree := range trees { // so a tree that is given wins over the one that a kind of it was loaded with
		reloaded[tree.Name()] = tree
	}
	var sharing []*bt.Tree
	for _, tree := range trees {
		if base := host.Latest(tree, reloaded).Base(); core.HasWorldVariables(base) {
			sharing = append(sharing, base)
		}
	}
	if err := w.vetNeeds(reloaded); err != nil {
		return err
	}
	if len(sharing) > 0 { // a trial, so that a refusal leaves no variable behind to clash with the corrected tree
		if err := core.Declare(w.trialBoard(), sharing); err != nil {
			return err
		}
	}
	w.report(w.between("Reload", func() {
		for _, tree := range sharing {
			if old := w.core.Declarers[tree.Name()]; old != nil {
				host.Migrate(old, tree).Board(&w.core.Board)
			}
			w.core.Declared(tree)
		}
		_ = core.Declare(&w.core.Board, sharing) // as in the trial
		w.core.Replacements, w.reloaded = reloaded, reloaded
		w.core.Migrate(w.worker(0).dismiss)
	}))
	return nil
}

// vetNeeds looks only at what an edit adds: an agent that never reaches a leaf may well have done without its components.
func (w *World) vetNeeds(reloaded map[string]*bt.Tree) error {
	for g := range w.groups {
		for _, agents := range g.byTree() {
			if err := w.vetEdit(g, agents, host.Latest(agents.tree, reloaded)); err != nil {
				return err
			}
		}
	}
	return nil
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
