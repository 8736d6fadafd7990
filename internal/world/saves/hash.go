package saves

import (
	"reflect"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/rewind"
)

// Hasher hashes one world. It knows entities by their serials, which unlike their ids are the same after a load.
type Hasher struct {
	world   *world.World
	values  rewind.Hasher
	leftOut []donburi.IComponentType

	strangers []donburi.Entity
	ranks     []uint32 // by id
	saved     savedClock
	state     []byte
	list      [eval.ChunkSize]eval.Row
	rows      []eval.Row // of the chunk in hand
	columns   uint64
	addColumn func(reflect.Value)
}

// NewHasher returns a hasher.
func NewHasher(c *world.World) *Hasher {
	h := &Hasher{world: c, leftOut: append([]donburi.IComponentType{components.Brain}, c.Local...)}
	h.values.Entity = h.number
	h.addColumn = func(column reflect.Value) { h.columns = rewind.Rows(&h.values, h.columns, column, h.rows) }
	return h
}

// Sum returns the hash of the world as it is now.
func (h *Hasher) Sum() (hash uint64) {
	h.rankStrangers()
	for i := range sections {
		hash = rewind.Mix(hash, sections[i].hash(h))
	}
	return rewind.Mix(hash, h.values.Pointees())
}

// rankStrangers numbers the entities that no system has met, and that therefore have no serial, by age.
func (h *Hasher) rankStrangers() {
	c := h.world
	h.strangers = h.strangers[:0]
	for _, a := range c.Donburi.Archetypes() {
		if !rewind.Hashes(a.ComponentTypes(), c.Local) {
			continue
		}
		for _, e := range a.Entities() {
			if c.Serial(e) == 0 {
				h.strangers = append(h.strangers, e)
			}
		}
	}
	slices.SortFunc(h.strangers, c.Compare)
	h.ranks = slices.Grow(h.ranks[:0], c.IDs())[:c.IDs()]
	clear(h.ranks)
	for rank, e := range h.strangers {
		h.ranks[e.Id()] = uint32(rank + 1)
	}
}

// number is 0 for Null, and 1 for any entity that is gone.
func (h *Hasher) number(e donburi.Entity) uint64 {
	if h.world.Alive(e) {
		return 2 + h.world.Serial(e) + uint64(h.ranks[e.Id()])<<40
	}
	return min(uint64(e), 1)
}

func (h *Hasher) entities() uint64 {
	return notesHash(h, &h.world.PathCaches) + notesHash(h, &h.world.CrowdStates) + notesHash(h, &h.world.Fractions) +
		notesHash(h, &h.world.Choices) + notesHash(h, &h.world.Guides) +
		notesHash(h, &h.world.Passages) + notesHash(h, &h.world.Pilots) + notesHash(h, &h.world.Strides)
}

func notesHash[T comparable](h *Hasher, notes *world.Notes[T]) (sum uint64) {
	if !notes.InUse() {
		return 0
	}
	blank := h.values.Of(notes.Blank())
	for e, state := range notes.All {
		if h.world.Alive(e) {
			if hash := h.values.Of(state); hash != blank {
				sum += rewind.Pair(h.number(e), hash)
			}
		}
	}
	return sum
}

// clock leaves out the reach of perception's grid, which only tunes it.
func (h *Hasher) clock() uint64 {
	h.saved = clockOf(h.world)
	hash := h.values.Of(&h.saved)
	sensed, _ := sensedOf(h.world)
	for i := range sensed {
		hash += rewind.Pair(0, h.values.Of(&sensed[i]))
	}
	return hash
}

func (h *Hasher) components() uint64 { return h.values.Components(h.world.Donburi, h.leftOut) }

func (h *Hasher) brains() (sum uint64) {
	var last *eval.Tree
	var name uint64
	for index, archetype := range h.world.Donburi.Archetypes() {
		if !archetype.Layout().HasComponent(components.Brain) {
			continue
		}
		for row, e := range archetype.Entities() {
			brain := world.At(h.world, index, row, e, components.Brain)
			if brain == nil || world.TreeOf(brain) == nil {
				continue
			}
			if world.TreeOf(brain) != last {
				last, name = world.TreeOf(brain), rewind.Text(world.TreeOf(brain).Name())
			}
			sum += rewind.Pair(h.number(e), name+uint64(brain.Interval))
		}
	}
	return sum
}

func (h *Hasher) board() uint64 { return h.values.Of(&h.world.Board) }

func (h *Hasher) chunks() (hash uint64) {
	for _, c := range h.world.Chunks {
		h.state, h.rows = c.State.AppendState(h.state[:0]), c.State.Agents().Rows(&h.list)
		h.columns = rewind.Mix(rewind.Text(c.Tree.Name()), rewind.Bytes(h.state))
		c.State.EachColumn(h.addColumn)
		hash = rewind.Mix(hash, h.columns)
		for _, row := range h.rows {
			if hash = rewind.Mix(hash, h.number(c.Entities[row])); c.Pacing != nil {
				hash = rewind.Mix(hash, uint64(c.Pacing.Last[row]))
			}
		}
	}
	return hash
}

func (h *Hasher) resources() (sum uint64) {
	for _, resource := range h.world.Resources {
		if rewind.IsState(resource) {
			sum += h.values.Resource(resource)
		}
	}
	return sum
}
