package rewind

import (
	"encoding/binary"
	"math"
	"math/bits"
	"reflect"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/storage"
)

const batch = 256 // of entities, whose sums stay in the cache

// Components hashes each entity's values of all components but some, whatever the order of entities, archetypes and components.
func (h *Hasher) Components(world donburi.World, leftOut []donburi.IComponentType) (sum uint64) {
	tables := storage.TablesOf(world)
	for index, a := range world.Archetypes() {
		if a.Count() == 1 && isBus(a.ComponentTypes()) {
			sum += h.bus(world, a.Entities()[0], a.ComponentTypes())
			continue
		}
		for first := 0; first < a.Count(); first += batch {
			var sums [batch]uint64
			rows := a.Entities()[first:min(first+batch, a.Count())]
			for _, c := range a.ComponentTypes() {
				if !slices.Contains(leftOut, c) {
					h.column(sums[:len(rows)], c.Name(), c.Typ(), cellsOf(world, tables, index, first, rows, c))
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
	return !isBus(layout) && slices.ContainsFunc(layout, func(c donburi.IComponentType) bool { return !slices.Contains(leftOut, c) })
}

// bus is 0 for one that is empty, as if it had not been made yet.
func (h *Hasher) bus(world donburi.World, e donburi.Entity, layout []donburi.IComponentType) uint64 {
	c := layout[1-slices.IndexFunc(layout, isBusMark)]
	p, bus := planIn(layout, c), world.Entry(e).Component(c)
	if (*sliceHeader)(unsafe.Add(bus, p.terms[0].offset)).len == 0 {
		return 0
	}
	return Pair(Text(c.Name()), h.value(1, p, bus))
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

// column adds up a hash of each word of each cell. Each word has a key of its own, so that no two can trade values unseen.
func (h *Hasher) column(sums []uint64, name string, t reflect.Type, cells []unsafe.Pointer) {
	p, key := planOf(t, false), Text(name)
	cells = cells[:len(sums)]
	for i := 0; i < len(sums) && len(p.terms) == 0; i++ { // having it is all that there is to tell
		sums[i] += finish(key)
	}
	for k := range p.terms {
		term := &p.terms[k]
		if term.kind != bytesPart || p.size < 8 {
			key = finish(key)
			for i, cell := range cells {
				if cell != nil {
					sums[i] += Mix(h.term(key, term, cell), 1)
				}
			}
			continue
		}
		for offset, end := term.offset, term.offset+term.size; offset < end; offset += 8 {
			from := min(offset, p.size-8) // a whole word is read, but within the value
			key = finish(key)
			addWords(sums, cells, from, math.MaxUint64>>(64-8*min(end-offset, 8))<<(8*(offset-from)), key)
		}
	}
}

func addWords(sums []uint64, cells []unsafe.Pointer, offset uintptr, mask, key uint64) {
	sums = sums[:len(cells)]
	for i, cell := range cells {
		if cell != nil {
			high, low := bits.Mul64(binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(cell, offset))[:])&mask^key, 0x9e3779b97f4a7c15)
			sums[i] += high ^ low
		}
	}
}
