package world

import (
	"math"
	"math/bits"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/world/storage"
)

// A game moves its entities without saying so, and a turn must not cost more in a larger world. So a turn reads all positions
// again only while there are few. Among many it reads a share of each archetype, the new, those near the agent,
// and those that the game has moved before. The end of a round reads all.
const (
	fewEntities, manyShare = 512, 16
	mostRestless           = 8
)

// Whereabouts finds the entities that have one component by the square of a lattice that they are in. It is only ever a hint
// of where to look, and no save holds it.
type Whereabouts struct {
	world  *World
	of     donburi.IComponentType
	origin components.Vec2
	side   float64

	spots   []spot   // by id
	heads   []uint32 // ids, by the hash of a square
	count   int
	holders []holder
	known   int // archetypes

	births   uint64
	round    uint64 // in which it was brought up to date; 0 if it is in doubt
	partial  bool   // that was not by reading all
	claims   bool   // some are noted where the game is about to put them
	restless [mostRestless]donburi.Entity
	entered  []donburi.Entity // since they were last taken, if they have no serial
}

type spot struct {
	entity donburi.Entity
	at     components.Vec2
	square Square
	next   uint32
}

// Square is a column and a row.
type Square struct{ X, Y int32 }

// holder is an archetype that has the component.
type holder struct{ archetype, next int }

// use starts afresh if the lattice is another.
func (x *Whereabouts) use(w *World, of donburi.IComponentType, origin components.Vec2, side float64) {
	if x.world == nil || x.origin != origin || x.side != side {
		*x = Whereabouts{world: w, of: of, origin: origin, side: side, heads: make([]uint32, 2), births: math.MaxInt64}
		w.KeepNewborn()
	}
}

// SquareOf gives all places that are far off, or not finite, the squares at the lattice's ends.
func (x *Whereabouts) SquareOf(at components.Vec2) Square {
	line := func(v float64) int32 {
		if v = math.Floor(v / x.side); v > -1<<30 {
			return int32(min(v, 1<<30))
		}
		return -1 << 30
	}
	return Square{line(at.X - x.origin.X), line(at.Y - x.origin.Y)}
}

func (x *Whereabouts) head(s Square) *uint32 {
	return &x.heads[(uint32(s.X)*0x9e3779b1+uint32(s.Y)*0x7feb352d)>>((33-bits.Len(uint(len(x.heads))))&31)]
}

// Doubt says that game code may have moved somebody.
func (x *Whereabouts) Doubt() { x.round = 0 }

// update reads positions again, unless it has in this round.
func (x *Whereabouts) update(all bool) {
	w := x.world
	if x.round == w.Round && (!all || !x.partial) {
		return
	}
	archetypes, total := w.Donburi.Archetypes(), 0
	for ; x.known < len(archetypes); x.known++ {
		if archetypes[x.known].Layout().HasComponent(x.of) {
			x.holders = append(x.holders, holder{archetype: x.known})
		}
	}
	for _, h := range x.holders {
		total += archetypes[h.archetype].Count()
	}
	if ids := w.IDs(); ids > len(x.spots) {
		x.spots = resized(x.spots, ids)
	}
	newborn, complete := w.BornSince(x.births)
	x.round, x.claims, x.births, x.partial = w.Round, false, w.Births(), !all && complete && total > fewEntities
	for i := range x.holders {
		h := &x.holders[i]
		entities, first := archetypes[h.archetype].Entities(), 0
		if share := max(manyShare/len(x.holders), 4); x.partial && len(entities) > share {
			first = h.next % len(entities)
			h.next = min(first+share, len(entities))
			entities = entities[:h.next]
		}
		x.readRows(h.archetype, entities, first)
	}
	for i := 0; x.partial && i < len(newborn)+mostRestless; i++ {
		if i < len(newborn) {
			x.Read(newborn[i])
		} else {
			x.Read(x.restless[i-len(newborn)])
		}
	}
}

func (x *Whereabouts) readRows(archetype int, entities []donburi.Entity, first int) {
	w := x.world
	for _, source := range w.Positions.Sources {
		held := w.tables.Table(int(source.Component.Id())).Of(archetype)
		if len(held) == 0 {
			continue
		}
		held, spots := held[:len(entities)], x.spots
		for row := first; row < len(entities); row++ {
			e, at := entities[row], storage.At[components.Vec2](held[row])
			if source.Read != nil {
				read := w.read(source, e, held[row])
				at = &read
			}
			if s := &spots[e>>32]; s.entity != e || s.at != *at {
				x.found(e, *at)
			}
		}
		return
	}
	for i := first; !storage.Direct && i < len(entities); i++ {
		x.Read(entities[i])
	}
}

// Read looks at one entity again, and reports whether it is where it was.
func (x *Whereabouts) Read(e donburi.Entity) (same bool) {
	id := int(e.Id())
	if id == 0 || id >= len(x.spots) {
		return false
	}
	at, placed := x.world.PositionOf(e)
	switch s := &x.spots[id]; {
	case !placed || !x.world.Alive(e) || x.world.Component(e, x.of) == nil:
		if s.entity == e {
			x.drop(s)
		}
	case s.entity == e && (s.at == at || at != at && s.square == x.SquareOf(at)): //nolint:gocritic,staticcheck // it is not a number
		return true
	default:
		x.found(e, at)
	}
	return false
}

func (x *Whereabouts) found(e donburi.Entity, at components.Vec2) {
	if x.spots[e.Id()].entity != e {
		if x.of == components.Sensed && x.world.Serial(e) == 0 {
			x.entered = append(x.entered, e)
		}
	} else if x.partial && !slices.Contains(x.restless[:], e) {
		copy(x.restless[1:], x.restless[:])
		x.restless[0] = e
	}
	x.put(e, at)
}

// Moved notes a move of Thicket's own.
func (x *Whereabouts) Moved(e donburi.Entity, to components.Vec2) {
	if id := int(e.Id()); id < len(x.spots) && x.spots[id].entity == e {
		x.put(e, to)
	}
}

// Claim notes a move that the game is to make. It holds until the next update.
func (x *Whereabouts) Claim(e donburi.Entity, to components.Vec2) {
	x.claims = true
	x.Moved(e, to)
}

func (x *Whereabouts) put(e donburi.Entity, at components.Vec2) {
	s, square := &x.spots[e.Id()], x.SquareOf(at)
	if s.entity == e && s.square == square {
		s.at = at
		return
	}
	x.drop(s)
	head := x.head(square)
	*s, *head = spot{e, at, square, *head}, uint32(e.Id())
	if x.count++; 2*x.count > len(x.heads) {
		x.heads = make([]uint32, 2*len(x.heads))
		for id := range x.spots {
			if s := &x.spots[id]; s.entity != donburi.Null {
				s.next, *x.head(s.square) = *x.head(s.square), uint32(id)
			}
		}
	}
}

func (x *Whereabouts) drop(s *spot) {
	if s.entity == donburi.Null {
		return
	}
	link := x.head(s.square)
	for *link != uint32(s.entity.Id()) {
		link = &x.spots[*link].next
	}
	*link, *s = s.next, spot{}
	x.count--
}

// In returns one who is in a square, or Null.
func (x *Whereabouts) In(square Square) donburi.Entity {
	for id := *x.head(square); id != 0; {
		if s := &x.spots[id]; s.square != square {
			id = s.next
		} else if e := s.entity; x.claims || x.Read(e) {
			return e
		} else {
			id = *x.head(square)
		}
	}
	return donburi.Null
}

// Around appends those who were last seen within some distance of a place, along each axis.
func (x *Whereabouts) Around(list []donburi.Entity, at components.Vec2, distance float64) []donburi.Entity {
	first, last := x.SquareOf(components.Vec2{X: at.X - distance, Y: at.Y - distance}), x.SquareOf(components.Vec2{X: at.X + distance, Y: at.Y + distance})
	take := func(id uint32, only *Square) {
		for ; id != 0; id = x.spots[id].next {
			if s := &x.spots[id]; (only == nil || s.square == *only) && math.Abs(s.at.X-at.X) <= distance && math.Abs(s.at.Y-at.Y) <= distance {
				list = append(list, s.entity)
			}
		}
	}
	if (int64(last.X)-int64(first.X)+1)*(int64(last.Y)-int64(first.Y)+1) >= int64(len(x.heads)) {
		for _, id := range x.heads {
			take(id, nil)
		}
		return list
	}
	for s := first; s.Y <= last.Y; s.Y++ {
		for s.X = first.X; s.X <= last.X; s.X++ {
			take(*x.head(s), &s)
		}
	}
	return list
}
