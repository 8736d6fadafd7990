package audit

import (
	"maps"
	"reflect"
	"slices"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/expr"
	"github.com/thicket/thicket/internal/world"
)

// Unresolved is ecs.World.Unresolved.
func Unresolved(w *world.World) []string {
	used := nameSet{}
	var buffer [eval.ChunkSize]eval.Row
	for _, c := range w.Chunks {
		// An agent whose entity or Brain has gone keeps its row until the next tick.
		gone := func(row eval.Row) bool { return !w.Holds(c, row) }
		if rows := slices.DeleteFunc(c.State.Agents().Rows(&buffer), gone); len(rows) > 0 {
			used.addFrom(c.Tree, c.State, rows...)
		}
	}
	// Brains that have not started are tried out on the side, since asking must not change the world.
	tried, board := map[*eval.Tree]bool{nil: true}, w.TrialBoard()
	for g := range w.Archetypes {
		for row := 0; row < len(g.Entities) && g.Has(components.Brain); row++ {
			tree := world.TreeOf(world.HeldBy(g, row, components.Brain))
			if _, _, started := w.Locate(g.Entities[row]); started || tried[tree] {
				continue
			}
			tried[tree], tree = true, w.Current(tree)
			if trial, err := eval.NewChunk(tree, board, 1); err == nil {
				at, _ := trial.Add(tree)
				used.addFrom(tree, trial, at)
			}
		}
	}
	return w.Nameless(slices.Sorted(maps.Keys(used)))
}

type nameSet map[string]bool

// add takes any value, and looks for references in it and in a list of them.
func (s nameSet) add(v reflect.Value) {
	switch {
	case !v.IsValid():
	case v.Type() == expr.RefType():
		s[expr.RefOf(v).Name] = true
	case v.Kind() == reflect.Slice && v.Type().Elem() == expr.RefType():
		for i := range v.Len() {
			s.add(v.Index(i))
		}
	}
}

func (s nameSet) addFrom(tree *eval.Tree, state *eval.Chunk, rows ...eval.Row) {
	for _, literal := range tree.Literals() {
		s.add(reflect.ValueOf(literal))
	}
	for _, v := range tree.Variables() {
		for _, row := range rows {
			s.add(reflect.ValueOf(state.Variable(v, row)).Elem())
		}
	}
}
