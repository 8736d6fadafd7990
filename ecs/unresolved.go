package ecs

import (
	"maps"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
)

// Unresolved returns, sorted, the names in agents' params and variables that no entity has now.
// It looks at every agent, so call it after loading a level and not in every frame.
func (w *World) Unresolved() []string {
	used := nameSet{}
	var buffer [bt.ChunkSize]bt.Row
	for _, c := range w.core.Chunks {
		// An agent whose entity or Brain has gone keeps its row until the next tick.
		gone := func(row bt.Row) bool { return !w.core.Holds(c, row) }
		if rows := slices.DeleteFunc(c.State.Agents().Rows(&buffer), gone); len(rows) > 0 {
			used.addFrom(c.Tree, c.State, rows...)
		}
	}
	// Brains that have not started are tried out on the side, since asking must not change the world.
	tried, board := map[*bt.Tree]bool{nil: true}, w.trialBoard()
	for entry := range donburi.NewQuery(filter.Contains(components.Brain)).Iter(w.core.Donburi) {
		tree := components.Brain.Get(entry).Tree()
		if _, _, started := w.core.Locate(entry.Entity()); !started && !tried[tree] {
			tried[tree] = true
			tree = w.core.Current(tree)
			if trial, err := bt.NewChunk(tree, board, 1); err == nil {
				row, _ := trial.Add(tree)
				used.addFrom(tree, trial, row)
			}
		}
	}
	if !w.ticking {
		w.names.round++
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(used)), func(name string) bool {
		return name == "" || w.core.Alive(w.names.find(w.core, name))
	})
}

type nameSet map[string]bool

func (s nameSet) add(refs ...Ref) {
	for _, ref := range refs {
		s[ref.Name] = true
	}
}

func (s nameSet) addFrom(tree *bt.Tree, state *bt.Chunk, rows ...bt.Row) {
	s.add(bt.Literals[Ref](tree)...)
	for _, v := range tree.Variables() {
		for _, row := range rows {
			switch held := state.Variable(v, row).(type) {
			case *Ref:
				s.add(*held)
			case *[]Ref:
				s.add(*held...)
			}
		}
	}
}
