// Package entity knows which of a donburi world's entities are alive, and how old they are.
package entity

import (
	"cmp"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/world/storage"
)

// Entities answers what donburi cannot answer quickly, or from several goroutines, or for a stale entity.
// It points to nothing of the AI's, because donburi holds on to it until [Entities.Release].
type Entities struct {
	// Removals counts removed entities, so that a loop can tell cheaply that none has gone.
	Removals   uint64
	LastSerial uint64
	// Vacated lists the seats of removed entities, for the owner of the seats to empty.
	Vacated []uint32

	versions    []uint32 // by id: the low half of the Entity, with the bit gone once it is removed
	serials     []uint64 // by id
	entries     []*donburi.Entry
	seats       []uint32
	births      uint64
	newborn     []donburi.Entity `rewind:"-"` // the last few, if somebody wants them
	removalHook *removalHook
}

// unnumbered marks a serial that is still only a birth order. Entities get a serial when a system
// first meets them, so those that the AI never sees, such as particles, cannot change its results.
const unnumbered = 1 << 63

// Watch starts following a world, which may already have entities.
func Watch(world donburi.World) *Entities {
	existing := make([]donburi.Entity, 0, world.Len())
	for _, archetype := range world.Archetypes() {
		existing = append(existing, archetype.Entities()...)
	}
	slices.Sort(existing)
	room := len(existing) + 1
	es := &Entities{
		versions: make([]uint32, 0, room), serials: make([]uint64, 0, room),
		entries: make([]*donburi.Entry, 0, room), seats: make([]uint32, 0, room),
	}
	for _, e := range existing {
		es.born(world, e)
	}
	es.removalHook = &removalHook{strong: es}
	storage.OnCreateFirst(world, es.removalHook.born) // so that the game's own callbacks can ask about the entity
	world.OnRemove(es.removalHook.died)
	return es
}

func (es *Entities) born(world donburi.World, e donburi.Entity) {
	id := int(e.Id())
	for id >= len(es.versions) {
		es.versions, es.serials = append(es.versions, unused), append(es.serials, 0)
		es.entries, es.seats = append(es.entries, nil), append(es.seats, 0)
	}
	// Where this callback could not be put first, an earlier one may have removed the entity already.
	if world.Valid(e) {
		es.versions[id], es.entries[id], es.seats[id] = uint32(e), world.Entry(e), 0
		es.Unnumber(e)
	}
}

// died leaves the seat noted, for the OnRemove callbacks that come after it.
func (es *Entities) died(e donburi.Entity) {
	if es.Alive(e) {
		es.versions[e.Id()] |= gone
		es.Removals++
		if seat := *es.Seat(e); seat != 0 {
			es.Vacated = append(es.Vacated, seat)
		}
	}
}

// Alive reports whether e exists. Any value is safe to ask about.
func (es *Entities) Alive(e donburi.Entity) bool {
	// Null needs no branch of its own, which matters: whether an agent has a target is hard to predict.
	id := uint64(e >> 32)
	return id < uint64(len(es.versions)) && es.versions[id] == uint32(e)
}

// Living returns e if it exists, and otherwise Null, with no branch on which.
func (es *Entities) Living(e donburi.Entity) donburi.Entity {
	id := uint64(e >> 32)
	if id >= uint64(len(es.versions)) {
		return donburi.Null
	}
	return e & donburi.Entity((int64(es.versions[id]^uint32(e))-1)>>63)
}

const (
	gone   = 1 << 31 // donburi's versions have 25 bits
	unused = math.MaxUint32
)

// Entry returns e's entry, or nil if e does not exist. Unlike donburi's World.Entry it writes nothing.
func (es *Entities) Entry(e donburi.Entity) *donburi.Entry { return es.EntryOr(e, nil) }

// EntryOr is Entry, with another answer than nil.
func (es *Entities) EntryOr(e donburi.Entity, otherwise *donburi.Entry) *donburi.Entry {
	if es.Alive(e) {
		return es.entries[e>>32]
	}
	return otherwise
}

// Lookup is Entry for game code, which may be in an OnRemove callback: it also finds an entity that donburi
// is still removing. No callback is sure to be the last, so only donburi knows when that is over.
func (es *Entities) Lookup(e donburi.Entity) *donburi.Entry {
	id := uint64(e >> 32)
	if id >= uint64(len(es.versions)) {
		return nil
	}
	entry, version := es.entries[id], es.versions[id]
	if version == uint32(e) || version == uint32(e)|gone && entry != nil && entry.World.Valid(e) {
		return entry
	}
	return nil
}

// Seat returns where to note a number for a live entity, of which only the id counts. It is 0 at birth.
func (es *Entities) Seat(e donburi.Entity) *uint32 { return &es.seats[e.Id()] }

// Serial returns e's serial: a number that rises with age, is never reused, and survives a save.
// It is 0 if e does not exist or has none yet.
func (es *Entities) Serial(e donburi.Entity) uint64 {
	if !es.Alive(e) || es.serials[e.Id()] >= unnumbered {
		return 0
	}
	return es.serials[e.Id()]
}

// Unnumber makes a live entity the newest of those without a serial.
func (es *Entities) Unnumber(e donburi.Entity) {
	if es.births++; es.newborn != nil {
		if len(es.newborn) == cap(es.newborn) {
			es.newborn = es.newborn[:0]
		}
		es.newborn = append(es.newborn, e)
	}
	es.serials[e.Id()] = unnumbered | es.births
}

// Compare orders live entities by serial, and after those the ones without, by birth.
func (es *Entities) Compare(a, b donburi.Entity) int {
	return cmp.Compare(es.serials[a.Id()], es.serials[b.Id()])
}

// Number sorts live entities, oldest first, and gives serials to those that have none.
func (es *Entities) Number(list []donburi.Entity) {
	slices.SortFunc(list, es.Compare)
	for _, e := range list {
		es.NumberOne(e)
	}
}

// NumberOne gives a live entity a serial, unless it has one.
func (es *Entities) NumberOne(e donburi.Entity) {
	if es.serials[e.Id()] >= unnumbered {
		es.LastSerial++
		es.serials[e.Id()] = es.LastSerial
	}
}

// Trim gives back the room of the ids above the highest in use, if they are most.
func (es *Entities) Trim() {
	ids := len(es.versions)
	for ids > 0 && es.Lookup(donburi.Entity(ids-1)<<32|donburi.Entity(es.versions[ids-1]&^gone)) == nil {
		ids--
	}
	if ids < len(es.versions)/2 {
		es.versions, es.serials = slices.Clone(es.versions[:ids]), slices.Clone(es.serials[:ids])
		es.entries, es.seats = slices.Clone(es.entries[:ids]), slices.Clone(es.seats[:ids])
	}
}

// IDs returns a number above the id of every live entity.
func (es *Entities) IDs() int { return len(es.versions) }

// ByAge lists the live entities in the order of Compare.
func (es *Entities) ByAge() []donburi.Entity {
	var all []donburi.Entity
	for id, version := range es.versions {
		if version < gone {
			all = append(all, donburi.Entity(id)<<32|donburi.Entity(version))
		}
	}
	slices.SortFunc(all, es.Compare)
	return all
}

// Renumber gives entities, oldest first, the serials that a save holds, 0 being none. All others become newer than those.
func (es *Entities) Renumber(saved []donburi.Entity, serials []uint64, last uint64) {
	before, restored := es.ByAge(), make([]bool, es.IDs())
	for i, e := range saved {
		if !es.Alive(e) {
			continue
		}
		if es.serials[e.Id()], restored[e.Id()] = serials[i], true; serials[i] == 0 {
			es.Unnumber(e)
		}
	}
	for _, e := range before {
		if !restored[e.Id()] {
			es.Unnumber(e)
		}
	}
	es.LastSerial = last
}

// KeepNewborn starts the list that BornSince needs.
func (es *Entities) KeepNewborn() {
	if es.newborn == nil {
		es.newborn = make([]donburi.Entity, 0, 1024)
	}
}

// Births counts the entities that have been created.
func (es *Entities) Births() uint64 { return es.births }

// BornSince lists those that have been since an earlier count, or returns false if it no longer knows all.
func (es *Entities) BornSince(births uint64) (_ []donburi.Entity, complete bool) {
	if count := es.births - births; count <= uint64(len(es.newborn)) {
		return es.newborn[len(es.newborn)-int(count):], true
	}
	return nil, false
}
