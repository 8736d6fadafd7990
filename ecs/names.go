package ecs

import (
	"sync"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/world"
)

// Resolve returns the entity that a reference stands for, or false if there is none.
// During a tick, a name keeps the meaning that it had when first asked for, unless its entity is removed.
func (w *World) Resolve(ref Ref) (donburi.Entity, bool) {
	if ref.Name != "" {
		if !w.ticking {
			w.names.round++
		}
		ref.Entity = w.names.find(w.core, ref.Name)
	}
	return w.ifAlive(ref.Entity)
}

func (w *World) ifAlive(e donburi.Entity) (donburi.Entity, bool) {
	if !w.core.Alive(e) {
		return donburi.Null, false
	}
	return e, true
}

// names finds entities by name. Answers last for a round, which is a tick or one question between ticks.
type names struct {
	resolver func(name string) (donburi.Entity, bool)
	round    uint64

	mu       sync.Mutex // workers ask too
	answered uint64     // the round that entities is for
	entities map[string]donburi.Entity
	named    []namedEntity // every Name, as last seen
}

type namedEntity struct {
	name   string
	entity donburi.Entity
	serial uint64 // which decides between namesakes, and may come later
}

// forget is for a world that has been put back, in which the older of two with one name may be another.
func (n *names) forget() {
	n.named = n.named[:0]
	clear(n.entities)
}

func (n *names) find(w *world.World, name string) donburi.Entity {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.answered != n.round {
		n.answered = n.round
		if n.resolver != nil {
			clear(n.entities)
		} else if n.scan(w) {
			n.index(w)
		}
	}
	e, ok := n.entities[name]
	if !ok && n.resolver != nil {
		if e, ok = n.resolver(name); !ok {
			e = donburi.Null
		}
		n.entities[name] = e
	}
	return e
}

// scan lists every Name and reports whether any has changed, which is much cheaper than indexing them.
func (n *names) scan(w *world.World) (changed bool) {
	previous := n.named
	n.named = n.named[:0]
	for index, archetype := range w.Donburi.Archetypes() {
		if !archetype.Layout().HasComponent(components.Name) {
			continue
		}
		for row, e := range archetype.Entities() {
			found, i := namedEntity{*world.At(w, index, row, e, components.Name), e, w.Serial(e)}, len(n.named)
			changed = changed || i >= len(previous) || previous[i] != found
			n.named = append(n.named, found)
		}
	}
	return changed || len(n.named) != len(previous)
}

func (n *names) index(w *world.World) {
	clear(n.entities)
	for _, found := range n.named {
		if holder, taken := n.entities[found.name]; !taken || w.Compare(found.entity, holder) < 0 {
			n.entities[found.name] = found.entity
		}
	}
}
