package world

import (
	"math"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/world/entity"
	"github.com/thicket/thicket/internal/world/nav"
)

// PathCache is the answer that an agent last had from a grid, which it keeps for a short way. Saves hold its fields by name.
type PathCache struct {
	Goal, From, Waypoint components.Vec2
	Age                  uint8 // in steps, from 1; 0 if there is no answer

	// Proof lets a leaf skip asking whether the goal can be reached, while nothing has changed.
	Proof Proof `save:"-"`
}

// Follow notes a step that was taken without a look at the waypoint. It does nothing on a nil cache.
func (p *PathCache) Follow(from, to components.Vec2) {
	if p == nil {
		return
	}
	if p.Age > 0 && p.Age < math.MaxUint8 {
		p.Age++
	}
	if p.Proof.At == from {
		p.Proof.At = to
	}
}

// Proof says that a body has a way from a place to its cached path's goal.
type Proof struct {
	Grid    *nav.Grid
	Version uint64
	At      components.Vec2
	Radius  float64
}

// CrowdState is how an agent is getting on in a crowd. Saves hold its fields by name. Those that are read in every frame come first.
type CrowdState struct {
	// Velocity is its last. Heading is the way that it wanted to go, or zero if it stood.
	Velocity, Heading components.Vec2
	// Hold is for how many more seconds the velocity that it has Chosen stands, and Held how long it has, if it keeps its Wish for speed.
	// For Coast seconds of those it need look at nobody, if it is still At the place where it was left.
	Coast, Hold, Held, Wish float64
	At, Chosen              components.Vec2
	// Goal and Stop are of its last walk, and Left is how far off the goal it is.
	Goal       components.Vec2
	Stop, Left float64
	// Settled says that it is at its goal, or as near as the crowd lets it get, and Touches that it is up against a body that covers the goal.
	Settled, Touches bool
	// Presses says that it is held up just now, or making way for another.
	Presses bool
	// Own is its right of way, and Borne the one that it acts on, which may be another's.
	Borne, Own RightOfWay
	// Stuck grows while it makes little way, and Free while nobody is in its way. Both are in seconds.
	Stuck, Free float64
	// Anchor is a place that it has stayed near for Lingered seconds.
	Anchor   components.Vec2
	Lingered float64
	// Hand is the side on which it is going round those who stand: 1, -1, or 0 if it is not.
	Hand float64
	// Post is where it stood before it made way. It goes back there for as long as Displaced counts down.
	Post      components.Vec2
	Displaced float64
	Bypass    Bypass
}

// Bypass is an agent's way round a gate that somebody plugs. Saves hold its fields by name.
type Bypass struct {
	Active bool
	// Via is the point that it heads for, on the way to where it will Rejoin its path to Goal.
	Via, Rejoin, Goal components.Vec2
	// Pause is the seconds until it may search again.
	Pause float64
}

// Guide is what steering knows of a body that the game moves. Saves hold its fields by name.
type Guide struct {
	// At the last step, of so many Seconds, the body was At a place. Steering Meant it to have one velocity, and has Written another.
	At, Meant, Written components.Vec2
	Seconds            float64
	// Real is the velocity that it has had of late, and Owed the way that it has lost by rounding. Driven says that the game has moved it.
	Real, Owed components.Vec2
	Driven     bool
	// Caught is for how many seconds it has made little way. It has made so many Tries to get free since it was CaughtAt a place,
	// the first towards Hand. The present one goes Aside for Sidestep more seconds.
	Caught, Sidestep      float64
	CaughtAt, Hand, Aside components.Vec2
	Tries                 uint8
}

// RightOfWay is a ticket that an agent draws when it is stuck. The earlier wins, and the zero value loses to all.
type RightOfWay struct {
	Issued time.Duration
	Serial uint64
	Hops   uint8 // how many have passed it on
}

// Beats reports whether t wins over another.
func (t RightOfWay) Beats(other RightOfWay) bool {
	return t.Serial != 0 && (other.Serial == 0 || t.Issued < other.Issued || t.Issued == other.Issued && t.Serial < other.Serial)
}

// Notes is state that a system keeps about entities, since Thicket adds no component to them.
type Notes[T comparable] struct {
	byID  []Note[T]
	blank T
}

// Note is one entity's state.
type Note[T any] struct {
	Entity donburi.Entity
	State  T
}

// Cover makes room for all entities. Call it before [Notes.Of], and not at the same time.
func (n *Notes[T]) Cover(all *entity.Entities) {
	if ids := all.IDs(); ids > len(n.byID) {
		n.byID = append(n.byID, make([]Note[T], ids-len(n.byID))...)
	} else if len(n.byID) > 1024+4*ids {
		n.byID = slices.Clone(n.byID[:ids])
	}
}

// Of returns a live entity's state, which starts at zero.
func (n *Notes[T]) Of(e donburi.Entity) *T {
	note := &n.byID[e.Id()]
	if note.Entity != e {
		*note = Note[T]{Entity: e}
	}
	return &note.State
}

// InUse reports whether any entity may have state.
func (n *Notes[T]) InUse() bool { return len(n.byID) > 0 }

// Find returns nil if an entity has no state.
func (n *Notes[T]) Find(e donburi.Entity) *T {
	if id := int(e.Id()); id < len(n.byID) && n.byID[id].Entity == e {
		return &n.byID[id].State
	}
	return nil
}

// Blank returns the state that all start with. Do not change it.
func (n *Notes[T]) Blank() *T { return &n.blank }

// All yields every state, also of entities that are gone.
func (n *Notes[T]) All(yield func(donburi.Entity, *T) bool) {
	for i := 0; i < len(n.byID) && yield(n.byID[i].Entity, &n.byID[i].State); i++ {
	}
}

// List returns the notes of some entities, but for those that are zero.
func (n *Notes[T]) List(entities []donburi.Entity) (notes []Note[T]) {
	var zero T
	for _, e := range entities {
		if state := n.Find(e); state != nil && *state != zero {
			notes = append(notes, Note[T]{e, *state})
		}
	}
	return notes
}

// Restore replaces all notes.
func (n *Notes[T]) Restore(all *entity.Entities, notes []Note[T]) {
	if clear(n.byID); len(notes) > 0 {
		n.Cover(all)
	}
	for _, note := range notes {
		if all.Alive(note.Entity) {
			n.byID[note.Entity.Id()] = note
		}
	}
}
