package world

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/tree/eval"
)

// Tally is the entities that have something in common.
type Tally struct {
	Count   int
	Example donburi.Entity
}

func (t Tally) String() string {
	if t.Count == 1 {
		return fmt.Sprintf("entity %d", t.Example.Id())
	}
	return fmt.Sprintf("entity %d and %d more", t.Example.Id(), t.Count-1)
}

// Plus keeps the lower id, so that the example does not depend on the order of counting.
func (t Tally) Plus(other Tally) Tally {
	if t.Count == 0 || other.Example.Id() < t.Example.Id() {
		t.Example = other.Example
	}
	return Tally{t.Count + other.Count, t.Example}
}

// Archetype is the entities of one archetype.
type Archetype struct {
	world    *World
	index    int
	Entities []donburi.Entity
	First    *donburi.Entry
}

func (g Archetype) Has(c donburi.IComponentType) bool {
	return g.world.Positions.meets(c, g.First.HasComponent)
}

func (g Archetype) All() Tally { return Tally{len(g.Entities), g.Entities[0]} }

func (g Archetype) Where(test func(row int) bool) (t Tally) {
	for row, e := range g.Entities {
		if test(row) {
			t = t.Plus(Tally{1, e})
		}
	}
	return t
}

func HeldBy[T any](g Archetype, row int, c *donburi.ComponentType[T]) *T {
	return At(g.world, g.index, row, g.Entities[row], c)
}

// Archetypes yields each archetype that has entities.
func (w *World) Archetypes(yield func(Archetype) bool) {
	for index, archetype := range w.Donburi.Archetypes() {
		if entities := archetype.Entities(); len(entities) > 0 && !yield(Archetype{w, index, entities, w.Entry(entities[0])}) {
			return
		}
	}
}

// TreeAgents is an archetype's agents of one tree.
type TreeAgents struct {
	Tree *eval.Tree
	Tally
}

// ByTree counts the agents of each tree, whether or not they have started, in the order of their first rows.
func (g Archetype) ByTree() (all []TreeAgents) {
	if !g.Has(components.Brain) {
		return nil
	}
	type identity struct {
		name string
		base *eval.Tree
	}
	places, at := map[identity]int{}, 0
	var last *eval.Tree // neighbours mostly share a tree, which saves the look-ups
	for row, e := range g.Entities {
		tree := TreeOf(HeldBy(g, row, components.Brain))
		if tree == nil {
			continue
		}
		if tree != last && (last == nil || tree.Base() != last.Base() || tree.Name() != last.Name()) {
			current, known := g.world.Current(tree), false
			id := identity{current.Name(), current.Base()}
			if at, known = places[id]; !known {
				at, places[id] = len(all), len(all)
				all = append(all, TreeAgents{current, Tally{Example: e}})
			}
			last = tree
		}
		all[at].Count++
	}
	return all
}
