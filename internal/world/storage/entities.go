package storage

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/yohamta/donburi"
)

// Entities is a copy of which archetypes and entities a world had, in which order, and where their components were.
// It does not hold the components' values. Each use keeps its buffers for the next.
type Entities struct {
	world      donburi.World
	inside     Pointer
	local      []donburi.IComponentType
	count      int
	nextID     uint32
	freed      []donburi.Entity
	removed    []removedEntry // for each of freed
	archetypes []archetype
}

type archetype struct {
	self     Pointer
	layout   []donburi.IComponentType
	entities []donburi.Entity
	cells    [][]Pointer // for each of its components
}

// removedEntry is what the entry of a removed entity still says. A game may hold one, as a transform does its parent's.
type removedEntry struct {
	entity donburi.Entity
	location
}

// Keep copies a world's tables. A local component that the game replaces later stays replaced.
func (k *Entities) Keep(world donburi.World, local []donburi.IComponentType) error {
	inside, tables := insideOf(world), TablesOf(world)
	if len(unfamiliar) > 0 {
		return errUnfamiliar(unfamiliar)
	}
	if inside == nil {
		return fmt.Errorf("the world is a %T, which neither is nor embeds one from donburi.NewWorld", world)
	}
	k.world, k.inside, k.local = world, inside, local
	k.count, k.nextID, k.freed = world.Len(), *worldNextID.in(inside), append(k.freed[:0], *worldFreed.in(inside)...)
	places, entries := *worldLocations.in(inside), *worldEntries.in(inside)
	k.removed = lengthened(k.removed, len(k.freed))
	for i, e := range k.freed {
		k.removed[i] = removedEntry{entries[e.Id()].Entity(), *places.byID[e.Id()]}
	}
	k.archetypes = lengthened(k.archetypes, len(world.Archetypes()))
	for index, live := range world.Archetypes() {
		a := &k.archetypes[index]
		a.self, a.layout = Pointer(live), live.ComponentTypes()
		if a.entities = append(a.entities[:0], live.Entities()...); live.Count() == 0 {
			continue
		}
		a.cells = lengthened(a.cells, len(a.layout))
		for i, c := range a.layout {
			if cells := tables.Table(int(c.Id())).Of(index); !Same(a.cells[i], cells) {
				clear(a.cells[i][min(len(cells), len(a.cells[i])):])
				a.cells[i] = append(a.cells[i][:0], cells...)
			}
		}
	}
	return nil
}

// Cells returns where the values of one of an archetype's components were, if it had entities. It lasts until the next Keep.
func (k *Entities) Cells(archetype, component int) []Pointer {
	return k.archetypes[archetype].cells[component]
}

// lengthened keeps the buffers of a list's old elements.
func lengthened[T any](list []T, length int) []T {
	return slices.Grow(list[:cap(list)], max(length-cap(list), 0))[:length]
}

// Restore puts the tables back, and calls none of the world's callbacks.
func (k *Entities) Restore() {
	if len(k.local) > 0 {
		k.followLocals()
	}
	k.restoreArchetypes()
	places, entries, tables := *worldLocations.in(k.inside), *worldEntries.in(k.inside), TablesOf(k.world)
	lastRow := *lastRows.in(Pointer(k.world.StorageAccessor().Components))
	for index, live := range k.world.Archetypes() { // first, since an entity may have changed archetype
		if then, now := k.archetypes[index].entities, live.Entities(); !Same(then, now) {
			for row, e := range now {
				if row >= len(then) || then[row] != e {
					places.byID[e.Id()].valid = false
				}
			}
		}
	}
	for index := range k.archetypes {
		a := &k.archetypes[index]
		then, now := a.entities, archetypeRows.in(a.self)
		lastRow[index] = len(then) - 1 // also if it stays empty, since donburi miscounts a layout that AddComponent has made
		if len(then)+len(*now) == 0 {
			continue
		}
		if !Same(then, *now) {
			for row, e := range then {
				if row >= len(*now) || (*now)[row] != e {
					*places.byID[e.Id()], *entryEntity.in(Pointer(entries[e.Id()])) = location{index, row, true}, e
				}
			}
			*now = append((*now)[:0], then...)
		}
		for i, c := range a.layout {
			if table := tables.Table(int(c.Id())); len(then) == 0 {
				table[index] = table[index][:0]
			} else if !Same(table[index], a.cells[i]) {
				table[index] = append(table[index][:0], a.cells[i]...)
			}
		}
	}
	for i, e := range k.freed {
		*places.byID[e.Id()], *entryEntity.in(Pointer(entries[e.Id()])) = k.removed[i].location, k.removed[i].entity
	}
	freed := worldFreed.in(k.inside)
	places.count, *worldNextID.in(k.inside), *freed = k.count, k.nextID, append((*freed)[:0], k.freed...)
}

// restoreArchetypes leaves those that it brings back empty. Queries go through archetypes in the order in which they were made,
// so one that is merely emptied would still put its entities first, should the game make it again.
func (k *Entities) restoreArchetypes() {
	all, layouts := worldArchetypes.in(k.inside), indexLayouts.in(Pointer(k.world.StorageAccessor().Index))
	common := 0
	for common < min(len(*all), len(k.archetypes)) && (*all)[common] == k.archetypes[common].self {
		common++
	}
	if common < len(*all) {
		k.empty(common)
		*all, *layouts = (*all)[:common], (*layouts)[:common]
		*worldID.in(k.inside) = donburi.WorldId(lastID.Add(-1))
	}
	for _, a := range k.archetypes[common:] {
		*all, *layouts = append(*all, a.self), append(*layouts, a.layout)
	}
}

// lastID counts down, away from donburi's own ids. A query remembers for each world's id which archetypes it has matched, and
// never looks at those again. Nothing leads from a world to its queries, so a new id is the only way to make them start afresh.
var lastID atomic.Int64

// empty takes the entities out of the archetypes from one on.
func (k *Entities) empty(first int) {
	places, tables := *worldLocations.in(k.inside), TablesOf(k.world)
	lastRow := *lastRows.in(Pointer(k.world.StorageAccessor().Components))
	for _, place := range places.byID[1:] {
		if place.archetype >= first {
			*place = location{}
		}
	}
	for i, live := range k.world.Archetypes()[first:] {
		index, rows := first+i, archetypeRows.in(Pointer(live))
		*rows, lastRow[index] = (*rows)[:0], -1
		for _, c := range live.ComponentTypes() {
			if table := tables.Table(int(c.Id())); index < len(table) {
				clear(table[index])
				table[index] = table[index][:0]
			}
		}
	}
}

// followLocals keeps the local components that the game has replaced, for the entities that have lasted.
func (k *Entities) followLocals() {
	for _, a := range k.archetypes {
		for i, c := range a.layout {
			if !slices.Contains(k.local, c) {
				continue
			}
			for row, e := range a.entities {
				if k.world.Valid(e) && k.world.Entry(e).HasComponent(c) {
					a.cells[i][row] = k.world.Entry(e).Component(c)
				}
			}
		}
	}
}
