package ecs

import (
	"reflect"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/core"
)

// Reload replaces trees by name, between two ticks. Every agent of a tree with one of these names is halted and starts
// the new one; variables of the same name and type keep their values, while cooldowns, sleep and pending
// events are dropped. Brains that are given an old tree
// later run the new one too. If a tree disagrees with the world about the type of a world-wide variable,
// Reload returns an error and replaces none.
func (w *World) Reload(trees ...*bt.Tree) error {
	// The trial comes first, so that a refusal leaves no variable behind to clash with the corrected tree.
	for _, board := range []*bt.Board{w.trialBoard(), &w.core.Board} {
		for _, tree := range trees {
			if _, err := bt.NewChunk(tree, board, 0); err != nil { // which declares the tree's variables
				return err
			}
		}
	}
	w.between("Reload", func() {
		for _, tree := range trees {
			w.core.Replacements[tree.Name()] = tree.Base()
		}
		var moving []migrants
		for _, c := range w.core.Chunks {
			if w.core.Current(c.Tree) != c.Tree {
				w.worker(0).halt(c)
				moving = append(moving, w.migrantsOf(c))
				w.worker(0).retire(c, c.State.Agents())
			}
		}
		w.core.DropEmptyChunks()
		for _, m := range moving {
			w.resettle(m)
		}
	})
	return nil
}

// trialBoard returns a copy of the world-wide variables, on which trees can declare theirs without changing the world.
func (w *World) trialBoard() *bt.Board {
	trial := &bt.Board{}
	for name, pointer := range w.core.Board.Values() {
		trial.Restore(name, pointer)
	}
	return trial
}

// migrants is agents on their way to a changed tree.
type migrants struct {
	entities  []donburi.Entity
	variables map[string]reflect.Value // by path: a slice in the order of entities
}

func (w *World) migrantsOf(c *core.Chunk) migrants {
	m := migrants{variables: map[string]reflect.Value{}}
	var buffer [bt.ChunkSize]bt.Row
	var rows []bt.Row
	for _, row := range c.State.Agents().Rows(&buffer) {
		if w.core.Holds(c, row) {
			m.entities, rows = append(m.entities, c.Entities[row]), append(rows, row)
		}
	}
	for _, v := range ownVariables(c.Tree) {
		values := reflect.MakeSlice(reflect.SliceOf(v.Type), len(rows), len(rows))
		for i, row := range rows {
			values.Index(i).Set(cell(c.State, v, row))
		}
		m.variables[v.Path] = values
	}
	return m
}

// resettle starts the agents' Brains and gives them their variables back.
func (w *World) resettle(m migrants) {
	var tree *bt.Tree
	var variables []bt.VariableInfo
	for i, e := range m.entities {
		c, row, ok := w.start(e)
		if !ok {
			continue
		}
		if c.Tree != tree {
			tree, variables = c.Tree, ownVariables(c.Tree)
		}
		for _, v := range variables {
			if values, ok := m.variables[v.Path]; ok && values.Type().Elem() == v.Type {
				cell(c.State, v, row).Set(values.Index(i))
			}
		}
	}
}

// ownVariables returns the variables of which each agent has its own.
func ownVariables(tree *bt.Tree) []bt.VariableInfo {
	return slices.DeleteFunc(tree.Variables(), func(v bt.VariableInfo) bool { return v.World })
}

func cell(c *bt.Chunk, v bt.VariableInfo, row bt.Row) reflect.Value {
	return reflect.ValueOf(c.Variable(v, row)).Elem()
}
