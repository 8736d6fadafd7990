package core

import (
	"math/bits"
	"slices"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/storage"
)

// mover moves stray components into their seats without changing what any entity's component holds, or with which
// other entity it is shared. With Set, a game can give one value to several entities, or hand it from one to another.
type mover struct {
	claims []claim // an open hash table, since a Go map takes several times as long
	others []*storage.Pointer
}

// claim is what is known of one address.
type claim struct {
	address storage.Pointer
	shelter storage.Pointer // where its value has been taken
	holders int32           // cells that point to it; more than 1 if the value is not one agent's alone
	wanted  bool            // it is the seat of a stray, and so about to be overwritten
}

func (m *mover) find(address storage.Pointer) *claim {
	last := uint32(len(m.claims) - 1)
	for i := scramble(uint64(uintptr(address))); ; i++ {
		if c := &m.claims[i&last]; c.address == address || c.address == nil {
			return c
		}
	}
}

func (m *mover) add(address storage.Pointer) *claim {
	c := m.find(address)
	c.address = address
	return c
}

// move returns the strays that stay where they are, because they share their value or have none.
func (m *mover) move(w *World, s *store, strays []stray) (left []stray) {
	if len(strays) == 0 {
		return nil
	}
	m.claims = resized(m.claims, 4<<bits.Len(uint(len(strays))))
	defer func() { m.claims, m.others = Recycle(m.claims), Recycle(m.others) }()
	if !m.count(w, s, strays) {
		return strays
	}
	m.countOthers(w, s)
	m.shelter(s, strays)
	return slices.DeleteFunc(strays, func(st stray) bool {
		c := m.find(*st.cell)
		if c.holders != 1 {
			return false
		}
		if *st.cell = s.homeOf(st.seat); c.shelter != nil {
			s.Copy(*st.cell, c.shelter)
		} else {
			s.Copy(*st.cell, c.address)
		}
		return true
	})
}

func (s *store) homeOf(at seat) storage.Pointer {
	return s.Element(s.arrays[at/bt.ChunkSize], int(at%bt.ChunkSize))
}

// count notes what the strays hold and want, and reports whether any might move.
func (m *mover) count(w *World, s *store, strays []stray) (movable bool) {
	for _, st := range strays {
		if c, _ := w.at(st.seat); s.arrays[c.id] == nil {
			s.arrays[c.id], s.byAddress = s.Array(arrayLength(c)), s.byAddress[:0]
		}
	}
	table := w.tables.Table(s.id)
	for _, st := range strays {
		if *st.cell == nil {
			continue
		}
		m.add(s.homeOf(st.seat)).wanted = true
		held := m.add(*st.cell)
		held.holders++
		if c, row := w.at(s.seatAt(w, *st.cell)); c.placed.Has(row) {
			if cells, at := table.Of(int(c.archetypes[row])), c.rows[row]; len(cells) > 0 && cells[at] == *st.cell {
				held.holders++ // the agent in that seat
			}
		}
	}
	return slices.ContainsFunc(strays, func(st stray) bool { return m.find(*st.cell).holders == 1 })
}

// countOthers finds the entities that are not agents, but point to what is about to be left or overwritten.
func (m *mover) countOthers(w *World, s *store) {
	note := func(cell *storage.Pointer) {
		if c := m.find(*cell); c.address != nil {
			c.holders, m.others = c.holders+2, append(m.others, cell)
		}
	}
	table := w.tables.Table(s.id)
	for archetype := range w.survey.mirrors {
		if cells := table.Of(archetype); !w.survey.mirrors[archetype].hasBrains {
			for row := range cells {
				note(&cells[row])
			}
		}
	}
	for _, at := range w.survey.loose {
		if cells := table.Of(int(at.archetype)); len(cells) > 0 {
			note(&cells[at.row])
		}
	}
}

// shelter takes values out of the seats that are about to be overwritten: a shared one to the heap, for good.
func (m *mover) shelter(s *store, strays []stray) {
	evict := func(cell *storage.Pointer) {
		if c := m.find(*cell); c.wanted && c.holders > 1 {
			if c.shelter == nil {
				c.shelter = s.Array(1)
				s.Copy(c.shelter, c.address)
			}
			*cell = c.shelter
		}
	}
	for _, cell := range m.others {
		evict(cell)
	}
	used := 0
	for _, st := range strays {
		if c := m.find(*st.cell); !c.wanted || c.holders != 1 {
			evict(st.cell)
		} else {
			if used == s.spares { // those in use stay where they are
				s.spares, used = 2*s.spares+16, 0
				s.spare = s.Array(s.spares)
			}
			c.shelter, used = s.Element(s.spare, used), used+1
			s.Copy(c.shelter, c.address)
		}
	}
}
