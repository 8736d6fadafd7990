package ecs

import (
	"maps"
	"slices"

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
	for g := range w.groups {
		for row := 0; row < len(g.entities) && g.has(components.Brain); row++ {
			tree := heldBy(g, row, components.Brain).Tree()
			if _, _, started := w.core.Locate(g.entities[row]); !started && !tried[tree] {
				tried[tree] = true
				tree = w.core.Current(tree)
				if trial, at, ok := trialAgent(tree, board); ok {
					used.addFrom(tree, trial, at)
				}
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
