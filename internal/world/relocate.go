package world

import (
	"cmp"
	"math/bits"
	"slices"
	"sort"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world/storage"
)

// relocator moves stray components into their seats without changing what any entity's component holds, or with which
// other entity it is shared. With Set, a game can give one value to several entities, or hand it from one to another.
type relocator struct {
	claims   []claim // an open hash table, since a Go map takes several times as long
	others   []*storage.Pointer
	shelters []storage.Pointer
}

// claim is what is known of one address.
type claim struct {
	address uintptr
	shelter int32 // where its value has been taken: an index into shelters, plus one
	holders uint8 // 1 if the value is one agent's alone, and else shared
	wanted  bool  // it is the seat of a stray, and so about to be overwritten
}

const shared = 2

func (m *relocator) find(p storage.Pointer) *claim {
	// Neighbouring components, as new ones mostly are, get neighbouring claims.
	address, last := uintptr(p), uint32(len(m.claims)-1)
	for i := scramble(uint64(address>>8)) + uint32(address>>4&15); ; i++ {
		if c := &m.claims[i&last]; c.address == address || c.address == 0 {
			return c
		}
	}
}

func (m *relocator) add(p storage.Pointer) *claim {
	c := m.find(p)
	c.address = uintptr(p)
	return c
}

// move returns the strays that stay where they are, because they share their value or have none.
func (m *relocator) move(w *World, s *store, strays []stray) (left []stray) {
	if len(strays) == 0 {
		return nil
	}
	m.claims = resized(m.claims, 4<<bits.Len(uint(len(strays))))
	defer func() { m.claims, m.others, m.shelters = Recycle(m.claims), Recycle(m.others), Recycle(m.shelters) }()
	if !m.count(w, s, strays) {
		return strays
	}
	m.countOthers(w, s)
	m.shelter(s, strays)
	return slices.DeleteFunc(strays, func(st stray) bool {
		from := *st.cell
		c := m.find(from)
		if c.holders != 1 {
			return false
		}
		if c.shelter != 0 {
			from = m.shelters[c.shelter-1]
		}
		if chunk, _ := w.at(st.seat); s.arrays[chunk.id] == nil {
			s.arrays[chunk.id], s.byAddress = s.Array(arrayLength(chunk)), s.byAddress[:0]
		}
		*st.cell = s.homeOf(st.seat)
		s.Copy(*st.cell, from)
		return true
	})
}

func (s *store) homeOf(at seat) storage.Pointer {
	return s.Element(s.arrays[at/eval.ChunkSize], int(at%eval.ChunkSize))
}

// count notes what the strays hold and want, and reports whether any might move.
func (m *relocator) count(w *World, s *store, strays []stray) (movable bool) {
	table := w.tables.Table(s.id)
	s.sortArrays()
	for _, st := range strays {
		if *st.cell == nil {
			continue
		}
		if s.arrays[st.seat/eval.ChunkSize] != nil {
			m.add(s.homeOf(st.seat)).wanted = true
		}
		held := m.add(*st.cell)
		held.holders = min(held.holders+1, shared)
		if c, row := w.at(s.seatAt(w, *st.cell)); c.placed.Has(row) {
			if cells := table.Of(int(c.archetypes[row])); len(cells) > 0 && cells[c.rows[row]] == *st.cell {
				held.holders = shared // with the agent in that seat
			}
		}
	}
	return slices.ContainsFunc(strays, func(st stray) bool { return m.find(*st.cell).holders == 1 })
}

// countOthers finds the entities that are not agents, but point to what is about to be left or overwritten.
func (m *relocator) countOthers(w *World, s *store) {
	note := func(cell *storage.Pointer) {
		if c := m.find(*cell); c.address != 0 {
			c.holders, m.others = shared, append(m.others, cell)
		}
	}
	table := w.tables.Table(s.id)
	for archetype := range w.scan.mirrors {
		if cells := table.Of(archetype); !w.scan.mirrors[archetype].hasBrains {
			for row := range cells {
				note(&cells[row])
			}
		}
	}
	for _, at := range w.scan.loose {
		if cells := table.Of(int(at.archetype)); len(cells) > 0 {
			note(&cells[at.row])
		}
	}
}

// shelter takes values out of the seats that are about to be overwritten: a shared one to the heap, for good.
func (m *relocator) shelter(s *store, strays []stray) {
	spares := 0
	take := func(cell *storage.Pointer) {
		c := m.find(*cell)
		if c.wanted && c.shelter == 0 {
			var to storage.Pointer
			if c.holders == shared {
				to = s.Array(1)
			} else {
				if spares == s.spares { // those in use stay where they are
					s.spares, spares = 2*s.spares+16, 0
					s.spare = s.Array(s.spares)
				}
				to, spares = s.Element(s.spare, spares), spares+1
			}
			s.Copy(to, *cell)
			m.shelters = append(m.shelters, to)
			c.shelter = int32(len(m.shelters))
		}
		if c.wanted && c.holders == shared {
			*cell = m.shelters[c.shelter-1]
		}
	}
	for _, cell := range m.others {
		take(cell)
	}
	for _, st := range strays {
		take(st.cell)
	}
}

func (s *store) sortArrays() {
	if len(s.byAddress) > 0 {
		return
	}
	for id, array := range s.arrays {
		if array != nil {
			s.byAddress = append(s.byAddress, located{uintptr(array), uint32(id)})
		}
	}
	slices.SortFunc(s.byAddress, func(a, b located) int { return cmp.Compare(a.address, b.address) })
}

// seatAt returns the only seat that a pointer may lead to, or 0.
func (s *store) seatAt(w *World, p storage.Pointer) seat {
	after := sort.Search(len(s.byAddress), func(i int) bool { return s.byAddress[i].address > uintptr(p) })
	if after == 0 {
		return 0
	}
	array := s.byAddress[after-1]
	if offset := uintptr(p) - array.address; offset < eval.ChunkSize*s.Size {
		return w.byID[array.chunk].seat(eval.Row(offset / s.Size))
	}
	return 0
}
