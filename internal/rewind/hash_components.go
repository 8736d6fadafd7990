package rewind

import (
	"encoding/binary"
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

// column goes word by word down all the cells, whose products then do not wait for one another.
func (h *Hasher) column(sums []uint64, name string, t reflect.Type, cells []unsafe.Pointer) {
	var room [batch]uint64
	p, hashes := planOf(t, false), room[:len(sums)]
	cells = cells[:len(hashes)]
	for k := range p.terms {
		term := &p.terms[k]
		offset, end := term.offset, term.offset+term.size
		for ; term.kind == bytesPart && offset+8 <= end; offset += 8 {
			for i, cell := range cells {
				if cell != nil {
					hashes[i] = Mix(hashes[i], binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(cell, offset))[:]))
				}
			}
		}
		for i := 0; i < len(cells) && offset < end; i++ {
			switch {
			case cells[i] == nil:
			case term.kind == bytesPart:
				hashes[i] = mixBytes(hashes[i], bytesAt(unsafe.Add(cells[i], offset), end-offset))
			default:
				hashes[i] = h.term(hashes[i], term, cells[i])
			}
		}
	}
	seed := Text(name) + 1
	for i, hash := range hashes {
		sums[i] += Mix(hash, seed)
	}
}
