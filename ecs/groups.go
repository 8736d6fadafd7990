package ecs

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/world"
)

// tally is the entities that have something in common.
type tally struct {
	count   int
	example donburi.Entity
}

func (t tally) String() string {
	if t.count == 1 {
		return fmt.Sprintf("entity %d", t.example.Id())
	}
	return fmt.Sprintf("entity %d and %d more", t.example.Id(), t.count-1)
}

// plus keeps the lower id, so that the example does not depend on the order of counting.
func (t tally) plus(other tally) tally {
	if t.count == 0 || other.example.Id() < t.example.Id() {
		t.example = other.example
	}
	return tally{t.count + other.count, t.example}
}

// group is the entities of one archetype.
type group struct {
	world    *world.World
	index    int
	entities []donburi.Entity
	first    *donburi.Entry
}

func (g group) has(c donburi.IComponentType) bool { return g.first.HasComponent(c) }

func (g group) all() tally { return tally{len(g.entities), g.entities[0]} }

func (g group) where(test func(row int) bool) (t tally) {
	for row, e := range g.entities {
		if test(row) {
			t = t.plus(tally{1, e})
		}
	}
	return t
}

func heldBy[T any](g group, row int, c *donburi.ComponentType[T]) *T {
	return world.At(g.world, g.index, row, g.entities[row], c)
}

// groups yields each archetype that has entities.
func (w *World) groups(yield func(group) bool) {
	for index, archetype := range w.core.Donburi.Archetypes() {
		if entities := archetype.Entities(); len(entities) > 0 && !yield(group{w.core, index, entities, w.core.Entry(entities[0])}) {
			return
		}
	}
}

// agentsOf is a group's agents of one tree.
type agentsOf struct {
	tree *bt.Tree
	tally
}

// byTree counts the agents of each tree, whether or not they have started, in the order of their first rows.
func (g group) byTree() (all []agentsOf) {
	if !g.has(components.Brain) {
		return nil
	}
	type identity struct {
		name string
		base *bt.Tree
	}
	places, at := map[identity]int{}, 0
	var last *bt.Tree // neighbours mostly share a tree, which saves the look-ups
	for row, e := range g.entities {
		tree := heldBy(g, row, components.Brain).Tree()
		if tree == nil {
			continue
		}
		if tree != last && (last == nil || tree.Base() != last.Base() || tree.Name() != last.Name()) {
			current, known := g.world.Current(tree), false
			id := identity{current.Name(), current.Base()}
			if at, known = places[id]; !known {
				at, places[id] = len(all), len(all)
				all = append(all, agentsOf{current, tally{example: e}})
			}
			last = tree
		}
		all[at].count++
	}
	return all
}
