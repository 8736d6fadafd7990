package world

import (
	"slices"
	"sync"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
)

// Resolve returns the entity that a name stands for, or else e, and whether that exists. Any worker may call it.
func (w *World) Resolve(name string, e donburi.Entity) (donburi.Entity, bool) {
	if name != "" {
		if !w.Ticking {
			w.Round++
		}
		e = w.names.find(w, name)
	}
	if !w.Alive(e) {
		return donburi.Null, false
	}
	return e, true
}

// CallsGame reports whether the stock leaves reach functions of the game's.
func (w *World) CallsGame() bool {
	return w.Positions.Own || w.names.resolver != nil || w.Ground.Own()
}

// names finds entities by name. Answers last for a round, which is a tick or one question between ticks.
type names struct {
	resolver func(name string) (donburi.Entity, bool)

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

// ForgetNames is for a world that has been put back, in which the older of two with one name may be another.
func (w *World) ForgetNames() {
	w.names.named = w.names.named[:0]
	clear(w.names.entities)
}

func (n *names) find(w *World, name string) donburi.Entity {
	n.mu.Lock()
	defer n.mu.Unlock()
	if e := n.entities[name]; w.Turn.Agent != donburi.Null && n.resolver == nil { // a turn has no time to look at every name
		if held := Find(w, e, components.Name); held != nil && *held == name {
			return e
		}
	}
	if n.answered != w.Round {
		n.answered = w.Round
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
func (n *names) scan(w *World) (changed bool) {
	previous := n.named
	n.named = n.named[:0]
	for index, archetype := range w.Donburi.Archetypes() {
		if !archetype.Layout().HasComponent(components.Name) {
			continue
		}
		for row, e := range archetype.Entities() {
			found, i := namedEntity{*At(w, index, row, e, components.Name), e, w.Serial(e)}, len(n.named)
			changed = changed || i >= len(previous) || previous[i] != found
			n.named = append(n.named, found)
		}
	}
	return changed || len(n.named) != len(previous)
}

func (n *names) index(w *World) {
	clear(n.entities)
	for _, found := range n.named {
		if holder, taken := n.entities[found.name]; !taken || w.Compare(found.entity, holder) < 0 {
			n.entities[found.name] = found.entity
		}
	}
}

// Nameless returns those of some names that no entity has. It reuses the list.
func (w *World) Nameless(names []string) []string {
	if !w.Ticking {
		w.Round++
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" || w.Alive(w.names.find(w, name)) })
}
