package rewind

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/world/storage"
)

const batch = 256 // of entities, whose sums stay in the cache

// Components hashes each entity's values of all components but some, whatever the order of entities, archetypes and components.
// It must come before any other of a game's values in a round.
func (h *Hasher) Components(world donburi.World, leftOut []donburi.IComponentType) (sum uint64) {
	tables := storage.TablesOf(world)
	h.world = world.Id()
	h.locals.reset(world, leftOut)
	h.keys.update(world, leftOut)
	for index, a := range world.Archetypes() {
		if a.Count() == 0 {
			continue
		}
		if bus := waiting(world, a.ComponentTypes(), a.Entities()); bus.Waiting > 0 && !slices.Contains(leftOut, a.ComponentTypes()[0]) {
			key, first := h.keys.of(a.ComponentTypes()[0]), len(h.edges)
			sum += Pair(key, h.value(1, planOf(bus.Type, deep), bus.At))
			h.label(first, key)
		}
		layout := gamesPart(a.ComponentTypes())
		for first := 0; first < a.Count(); first += batch {
			var sums [batch]uint64
			rows := a.Entities()[first:min(first+batch, a.Count())]
			for _, c := range layout {
				if !slices.Contains(leftOut, c) {
					h.column(sums[:len(rows)], rows, c, cellsOf(world, tables, index, first, rows, c))
				}
			}
			for row, e := range rows {
				if sums[row] != 0 {
					sum += Pair(h.Entity(e), sums[row])
				}
			}
		}
	}
	return sum
}

// Hashes reports whether the entities of a layout count for anything in [Hasher.Components].
func Hashes(layout, leftOut []donburi.IComponentType) bool {
	return slices.ContainsFunc(gamesPart(layout), func(c donburi.IComponentType) bool { return !slices.Contains(leftOut, c) })
}

// gamesPart leaves out what makes an event bus, so that an empty one is as if it had not been made yet.
func gamesPart(layout []donburi.IComponentType) []donburi.IComponentType {
	if storage.IsBus(layout) {
		return layout[storage.BusComponents:]
	}
	return layout
}

// waiting returns the bus of an archetype that is not empty, if it has one that can be read.
func waiting(world donburi.World, layout []donburi.IComponentType, entities []donburi.Entity) (bus storage.Bus) {
	if storage.IsBus(layout) {
		bus, _ = storage.BusOf(world.Entry(entities[0])) // Snapshot reports the error
	}
	return bus
}

func cellsOf(world donburi.World, tables storage.Tables, archetype, first int, rows []donburi.Entity, c donburi.IComponentType) []unsafe.Pointer {
	if storage.Direct {
		return tables.Table(int(c.Id())).Of(archetype)[first:]
	}
	cells := make([]unsafe.Pointer, len(rows))
	for i, e := range rows {
		cells[i] = world.Entry(e).Component(c)
	}
	return cells
}

// column adds a hash of each entity's cell to its sum.
func (h *Hasher) column(sums []uint64, rows []donburi.Entity, c donburi.IComponentType, cells []unsafe.Pointer) {
	p, key := planOf(c.Typ(), deep), h.keys.of(c)
	cells = cells[:len(sums)]
	for i := 0; i < len(sums) && len(p.terms) == 0; i++ { // having it is all that there is to tell
		sums[i] += finish(key)
	}
	for k := range p.terms {
		term := &p.terms[k]
		if term.kind <= floats32Part {
			key = addNumbers(sums, cells, term, p.size, key)
			continue
		}
		if key = finish(key); term.kind == entityPart { // as in every Target, so it is spared the work of the loop below
			for i, cell := range cells {
				if cell != nil {
					sums[i] += fold(h.Entity(*(*donburi.Entity)(unsafe.Add(cell, term.offset))) ^ key)
				}
			}
			continue
		}
		for i, cell := range cells {
			if cell == nil {
				continue
			}
			first := len(h.edges)
			if sums[i] += Mix(h.term(key, term, cell), 1); len(h.edges) > first {
				h.label(first, h.Entity(rows[i]))
			}
		}
	}
}

// componentKeys stands for component types by numbers on which peers agree, as they need not on ids.
type componentKeys struct {
	inUse, last []donburi.IComponentType
	byID        []uint64
	listed      []bool // by id
}

func (k *componentKeys) of(c donburi.IComponentType) uint64 { return k.byID[c.Id()] }

func (k *componentKeys) update(world donburi.World, leftOut []donburi.IComponentType) {
	k.inUse, k.last = k.last[:0], k.inUse
	for _, a := range world.Archetypes() {
		if a.Count() == 0 {
			continue
		}
		if waiting(world, a.ComponentTypes(), a.Entities()).Waiting > 0 {
			k.list(a.ComponentTypes()[0], leftOut)
		}
		for _, c := range gamesPart(a.ComponentTypes()) {
			k.list(c, leftOut)
		}
	}
	changed := !slices.Equal(k.inUse, k.last)
	for _, c := range k.inUse {
		if k.listed[c.Id()] = false; changed {
			k.byID[c.Id()] = keyOf(c, k.inUse)
		}
	}
}

func (k *componentKeys) list(c donburi.IComponentType, leftOut []donburi.IComponentType) {
	id := int(c.Id())
	if more := id + 1 - len(k.byID); more > 0 {
		k.byID, k.listed = append(k.byID, make([]uint64, more)...), append(k.listed, make([]bool, more)...)
	}
	if !k.listed[id] && !slices.Contains(leftOut, c) {
		k.listed[id], k.inUse = true, append(k.inUse, c)
	}
}

// keyOf tells components of one name apart by the order in which they were made. Only those in use count, so that worlds agree which
// each made types of their own. But a tag with no name has nothing else to tell it from another, so there all of the program's count.
func keyOf(c donburi.IComponentType, inUse []donburi.IComponentType) uint64 {
	key, rivals := Text(c.Name()), inUse
	if isNamelessTag(c) {
		rivals = donburi.AllComponentTypes()
	}
	for _, other := range rivals {
		if other.Id() < c.Id() && other.Name() == c.Name() && isNamelessTag(other) == isNamelessTag(c) {
			key = finish(key)
		}
	}
	return Pair(key, 0)
}

func isNamelessTag(c donburi.IComponentType) bool {
	t := c.Typ()
	return t == reflect.TypeFor[donburi.Tag]() && (c.Name() == t.Name() || c.Name() == "") || t.Size() == 0 && c.Name() == ""
}
