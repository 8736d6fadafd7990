package spatial

import (
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/thicket/thicket/internal/world/neighbours"
)

// Item is something that queries can find.
type Item = struct {
	Position dmath.Vec2
	Entity   donburi.Entity
	// Serial breaks ties and orders results. It should be unique.
	Serial uint64
	// Layers has one bit for each layer that the item is on.
	Layers uint32
}

// Grid indexes items by layer and position. The zero value is empty and ready
// to use. Queries may run concurrently with each other, but not with Build.
type Grid index

// index lets perception, which fills the grid on several goroutines, share it with leaves by a conversion.
type index = neighbours.Grid

// Build replaces the grid's contents with items, ignoring those that have no
// layer or a position that is not finite. The grid keeps the slice and never
// writes to it; leave it unchanged while queries run, until the next Build.
//
// reach is a typical query radius. It affects only speed, and may be any value.
// Build allocates only when the grid outgrows its buffers.
func (g *Grid) Build(items []Item, reach float64) { (*index)(g).Build(items, reach) }

// Nearest returns the closest item within radius of from that is on one of
// layers and whose Entity is not except, or nil if there is none. The result
// points into the slice given to Build.
func (g *Grid) Nearest(from dmath.Vec2, radius float64, layers uint32, except donburi.Entity) *Item {
	return g.around(from, radius).Nearest(from, radius, layers, except)
}

// NearestWhere is like [Grid.Nearest], but returns the closest item for which
// accept is true. It calls accept at most once an item, in no fixed order, and
// only for items that would beat the best so far. It panics if accept is nil.
func (g *Grid) NearestWhere(from dmath.Vec2, radius float64, layers uint32, accept func(*Item) bool) *Item {
	return g.around(from, radius).NearestWhere(from, radius, layers, accept)
}

// Within appends to dst every item within radius of from that is on one of
// layers, once each and ordered by Serial, and returns the extended slice.
// What dst already held stays as it was.
func (g *Grid) Within(dst []Item, from dmath.Vec2, radius float64, layers uint32) []Item {
	return g.around(from, radius).Within(dst, from, radius, layers)
}

func (g *Grid) around(from dmath.Vec2, radius float64) *index {
	if other := (*index)(g).For; other != nil {
		return other(from, radius)
	}
	return (*index)(g)
}
