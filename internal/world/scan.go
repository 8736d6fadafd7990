package world

import (
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/tree/eval"
)

// scan finds where agents are in donburi's tables, and which dense components have been replaced.
// It reads the tables from top to bottom, so it costs the same in whatever order the chunks hold the agents.
type scan struct {
	world   *World
	count   uint64   // of scans so far
	mirrors []mirror // by archetype
	peopled []int    // the archetypes that have Brains
	loose   []place  // entities that have a Brain but no seat

	used, unchecked []*store   `rewind:"-"` // by the stage in hand
	stores          []*store   `rewind:"-"`
	stretches       []stretch  `rewind:"-"`
	findings        []findings `rewind:"-"` // by worker
}

// mirror is an archetype's rows as they were last seen. An agent has a place exactly when the mirror shows it there.
type mirror struct {
	hasBrains bool
	ids       []uint32 // of the entities; 0 where there is no agent
	seats     []seat   // only with dense storage
	last      donburi.Entity
	placed    int
	kind      uint32 // while spans are cut: 0 unless they cover it, and else a bit for each component that the system uses
}

// stretch is one task: so many rows that their part of the mirror stays in the cache for all components.
type stretch struct{ archetype, first int }

const stretchRows = 2048

type findings struct {
	changes []change
	strays  [][]stray // by store
	_       [64]byte  // keeps workers' lists on different cache lines
}

// change is a row that does not hold the agent that the mirror showed.
type change struct {
	place
	was uint32 // an id, or 0
	is  seat
}

// run brings places up to date, and checks some dense components. Unless move is set, it leaves them where they are.
func (s *scan) run(stores []*store, move bool) {
	w := s.world
	again := w.dense != nil && w.trusted.Load() && len(w.dense.reseated) == 0 // so only components that no stage has asked for yet can be astray
	if s.used = stores; again {
		s.unchecked = slices.DeleteFunc(append(s.unchecked[:0], stores...), func(st *store) bool { return st.scanned == s.count && !st.unsorted })
		if stores = s.unchecked; len(stores) == 0 {
			return
		}
	} else {
		s.count++
	}
	for _, vacated := range w.Vacated {
		w.displace(w.at(vacated))
	}
	w.Vacated = Recycle(w.Vacated)
	if s.findings == nil {
		s.findings = make([]findings, w.Pool.Workers())
	}
	for i := range s.findings {
		found := &s.findings[i]
		found.strays = resized(found.strays, max(len(found.strays), len(stores)))
	}
	s.stores, s.loose = stores, Recycle(s.loose)
	rows := s.cut()
	w.dense.prepare(stores)
	w.Pool.Run(s, len(s.stretches), rows*(1+len(stores))/32)
	s.apply()
	if w.dense != nil {
		w.dense.settle(stores, move)
	}
	w.trusted.Store(true)
}

// cut gives each mirror its archetype's length, lists the stretches, and counts their rows.
func (s *scan) cut() (rows int) {
	w := s.world
	w.shapes, s.stretches, s.peopled = w.Donburi.StorageAccessor(), s.stretches[:0], s.peopled[:0]
	if len(w.shapes.Archetypes) > math.MaxUint16 {
		panic("thicket: the world has more than 65,535 archetypes")
	}
	for index, archetype := range w.shapes.Archetypes {
		if index == len(s.mirrors) {
			s.mirrors = append(s.mirrors, mirror{hasBrains: archetype.Layout().HasComponent(components.Brain)})
		}
		m, count := &s.mirrors[index], archetype.Count()
		if !m.hasBrains {
			continue
		}
		s.peopled, m.last = append(s.peopled, index), lastOf(archetype.Entities())
		for _, id := range m.ids[min(count, len(m.ids)):] {
			s.forget(id)
		}
		if m.ids = resized(m.ids, count); w.dense != nil {
			m.seats = resized(m.seats, count)
		}
		for first := 0; first < count; first += stretchRows {
			s.stretches = append(s.stretches, stretch{index, first})
		}
		rows += count
	}
	return rows
}

func lastOf(entities []donburi.Entity) donburi.Entity {
	if len(entities) == 0 {
		return donburi.Null
	}
	return entities[len(entities)-1]
}

// Recheck is a cheaper [World.Disturb], for after game code that seldom touches donburi. A row that leaves a table
// or joins it changes the table's length or its last row.
func (w *World) Recheck() {
	for i := 0; i < len(w.scan.peopled) && w.trusted.Load(); i++ {
		index := w.scan.peopled[i]
		if m, entities := &w.scan.mirrors[index], w.shapes.Archetypes[index].Entities(); len(entities) != len(m.ids) || lastOf(entities) != m.last {
			w.Disturb()
		}
	}
}

// resized pads a list with zeros or cuts it short, and lets go of the room of one that has shrunk a long way.
func resized[T any](list []T, length int) []T {
	if length > len(list) {
		return append(list, make([]T, length-len(list))...)
	}
	if cap(list) > 1024+8*length {
		return slices.Clone(list[:length])
	}
	return list[:length]
}

// Do scans one stretch.
func (s *scan) Do(worker, task int) {
	w, at, found := s.world, s.stretches[task], &s.findings[worker]
	m := &s.mirrors[at.archetype]
	end := min(at.first+stretchRows, len(m.ids))
	entities := w.shapes.Archetypes[at.archetype].Entities()[:end]
	for row := at.first; ; row++ {
		if row += simd.SameIDs(entities[row:], m.ids[row:]); row == end {
			break
		}
		now := *w.Seat(entities[row])
		found.changes = append(found.changes, change{place{uint32(row), uint16(at.archetype)}, m.ids[row], now})
		m.show(uint32(row), entities[row], now)
	}
	if len(s.stores) == 0 {
		return
	}
	var buffer [stretchRows/shortestRun + 1]run
	seats := m.seats[at.first:end]
	runs := cutIntoRuns(buffer[:0], seats)
	for i, store := range s.stores {
		if cells := w.tables.Table(store.id).Of(at.archetype); len(cells) > 0 {
			found.strays[i] = store.findStrays(found.strays[i], cells[at.first:end], seats, runs)
		}
	}
}

func (m *mirror) show(row uint32, e donburi.Entity, at seat) {
	if m.ids[row] = uint32(e.Id()); at == 0 {
		m.ids[row] = 0
	}
	if m.seats != nil {
		m.seats[row] = at
	}
}

// apply forgets all the old places first, since an agent may have left one changed row for another.
func (s *scan) apply() {
	for i := range s.findings {
		for _, c := range s.findings[i].changes {
			s.forget(c.was)
		}
	}
	for i := range s.findings {
		found := &s.findings[i]
		for _, c := range found.changes {
			if c.is == 0 {
				s.loose = append(s.loose, c.place)
			} else {
				chunk, row := s.world.at(c.is)
				s.world.place(chunk, row, c.place)
			}
		}
		found.changes = Recycle(found.changes)
	}
}

// straysOf returns what all workers found of one of the stores. It is valid until the next scan.
func (s *scan) straysOf(store int) []stray {
	all := s.findings[0].strays[store]
	for i := range s.findings[1:] {
		found := &s.findings[1+i].strays[store]
		all, *found = append(all, *found...), Recycle(*found)
	}
	s.findings[0].strays[store] = all[:0]
	if cap(all) > 1024+8*len(all) {
		s.findings[0].strays[store] = nil
	}
	return all
}

// forget takes its place from the agent of an entity, if any, and leaves the mirror alone.
func (s *scan) forget(id uint32) {
	if id == 0 {
		return
	}
	c, row := s.world.at(*s.world.Seat(donburi.Entity(id) << 32))
	if at, ok := c.unplace(row); ok {
		s.mirrors[at.archetype].placed--
	}
}

func (w *World) place(c *Chunk, row eval.Row, at place) {
	c.place(row, at)
	m := &w.scan.mirrors[at.archetype]
	m.show(at.row, c.Entities[row], c.seat(row))
	m.placed++
}

// displace takes an agent's place from it, so that the next scan looks at that row afresh.
func (w *World) displace(c *Chunk, row eval.Row) (at place, ok bool) {
	if at, ok = c.unplace(row); ok {
		m := &w.scan.mirrors[at.archetype]
		m.show(at.row, donburi.Null, 0)
		m.placed--
	}
	return at, ok
}

func (w *World) entityAt(at place) donburi.Entity {
	if entities := w.shapes.Archetypes[at.archetype].Entities(); int(at.row) < len(entities) {
		return entities[at.row]
	}
	return donburi.Null
}
