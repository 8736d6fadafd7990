package rewind

import (
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/storage"
)

// entities is which entities a donburi world had, in which rows, and where their components were.
type entities struct {
	world      donburi.World
	inside     unsafe.Pointer
	local      []donburi.IComponentType
	count      int
	nextID     uint32
	freed      []donburi.Entity
	archetypes []archetype
}

type archetype struct {
	entities []donburi.Entity
	cells    [][]unsafe.Pointer // for each of its components
}

// KeepWorld copies a donburi world: its entities, with their ids and their order, and all components but the local ones.
// Restoring it calls none of the world's callbacks.
func (im *Image) KeepWorld(world donburi.World, local []donburi.IComponentType) error {
	inside, err := insideOf(world)
	if err != nil {
		return err
	}
	kept, tables := Extra[entities](im), storage.TablesOf(world)
	kept.world, kept.inside, kept.local = world, inside, local
	kept.count, kept.nextID, kept.freed = world.Len(), *worldNextID.in(inside), append(kept.freed[:0], *worldFreed.in(inside)...)
	kept.archetypes = lengthened(kept.archetypes, len(world.Archetypes()))
	for index, live := range world.Archetypes() {
		a := &kept.archetypes[index]
		if a.entities = append(a.entities[:0], live.Entities()...); live.Count() == 0 {
			continue
		}
		a.cells = lengthened(a.cells, len(live.ComponentTypes()))
		for i, c := range live.ComponentTypes() {
			if cells := tables.Table(int(c.Id())).Of(index); !storage.Same(a.cells[i], cells) {
				clear(a.cells[i][min(len(cells), len(a.cells[i])):])
				a.cells[i] = append(a.cells[i][:0], cells...)
			}
			if !slices.Contains(local, c) {
				im.keepCells(planIn(live.ComponentTypes(), c), a.cells[i])
			}
		}
	}
	return nil
}

// lengthened keeps the buffers of a list's old elements.
func lengthened[T any](list []T, length int) []T {
	return slices.Grow(list[:cap(list)], max(length-cap(list), 0))[:length]
}

func (k *entities) rowsOf(archetype int) []donburi.Entity {
	if archetype < len(k.archetypes) {
		return k.archetypes[archetype].entities
	}
	return nil
}

// Restore leaves later archetypes in place, empty, since the game's queries remember them.
func (k *entities) Restore() {
	if len(k.local) > 0 {
		k.followLocals()
	}
	places, entries, tables := *worldLocations.in(k.inside), *worldEntries.in(k.inside), storage.TablesOf(k.world)
	lastRow := *lastRows.in(unsafe.Pointer(k.world.StorageAccessor().Components))
	for index, live := range k.world.Archetypes() { // first, since an entity may have changed archetype
		if then, now := k.rowsOf(index), live.Entities(); !storage.Same(then, now) {
			for row, e := range now {
				if row >= len(then) || then[row] != e {
					places.byID[e.Id()].valid = false
				}
			}
		}
	}
	for index, live := range k.world.Archetypes() {
		then, now := k.rowsOf(index), archetypeRows.in(unsafe.Pointer(live))
		lastRow[index] = len(then) - 1 // also if it stays empty, since donburi miscounts a layout that AddComponent has made
		if len(then)+len(*now) == 0 {
			continue
		}
		if !storage.Same(then, *now) {
			for row, e := range then {
				if row >= len(*now) || (*now)[row] != e {
					*places.byID[e.Id()], *entryEntity.in(unsafe.Pointer(entries[e.Id()])) = location{index, row, true}, e
				}
			}
			*now = append((*now)[:0], then...)
		}
		for i, c := range live.ComponentTypes() {
			if table := tables.Table(int(c.Id())); len(then) == 0 {
				table[index] = table[index][:0]
			} else if cells := k.archetypes[index].cells[i]; !storage.Same(table[index], cells) {
				table[index] = append(table[index][:0], cells...)
			}
		}
	}
	freed := worldFreed.in(k.inside)
	places.count, *worldNextID.in(k.inside), *freed = k.count, k.nextID, append((*freed)[:0], k.freed...)
}

// followLocals keeps the local components that the game has replaced, for the entities that have lasted.
func (k *entities) followLocals() {
	for index, a := range k.archetypes {
		for i, c := range k.world.Archetypes()[index].ComponentTypes() {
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
