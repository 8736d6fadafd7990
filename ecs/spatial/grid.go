package spatial

import (
	"cmp"
	"math/bits"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
)

// Item is something that queries can find.
type Item struct {
	Position dmath.Vec2
	Entity   donburi.Entity
	// Serial breaks ties and orders results. It should be unique.
	Serial uint64
	// Layers has one bit for each layer that the item is on.
	Layers uint32
}

// Grid indexes items by layer and position. The zero value is empty and ready
// to use. Queries may run concurrently with each other, but not with Build.
type Grid struct {
	items   []Item
	layers  uint32    // the layers in use
	roots   [32]int32 // each layer's outermost region
	regions []region
	points  []point // grouped by layer, then region, then cell
	starts  []int32 // for each cell, the index of its first point

	// Build's working space.
	unsorted []point
	cellOf   []int32
}

// point repeats what a scan needs of an Item, so that scans read memory in order.
type point struct {
	x, y   float64
	entity donburi.Entity
	item   int32
	layers uint32
}

// Build replaces the grid's contents with items, ignoring those that have no
// layer or a position that is not finite. The grid keeps the slice and never
// writes to it; leave it unchanged while queries run, until the next Build.
//
// reach is a typical query radius. It affects only speed, and may be any value.
// Build allocates only when the grid outgrows its buffers.
func (g *Grid) Build(items []Item, reach float64) {
	g.items, g.layers = items, 0
	g.regions, g.starts = g.regions[:0], g.starts[:0]

	var counts, next [32]int
	for i := range items {
		for rest := items[i].indexedLayers(); rest != 0; rest &= rest - 1 {
			counts[bits.TrailingZeros32(rest)]++
		}
	}
	total := 0
	for layer, count := range counts {
		next[layer] = total
		total += count
	}
	g.points = resize(g.points, total)
	g.unsorted = resize(g.unsorted, total)
	g.cellOf = resize(g.cellOf, total)

	for i := range items {
		item := &items[i]
		for rest := item.indexedLayers(); rest != 0; rest &= rest - 1 {
			layer := bits.TrailingZeros32(rest)
			g.unsorted[next[layer]] = point{item.Position.X, item.Position.Y, item.Entity, int32(i), item.Layers}
			next[layer]++
		}
	}
	for layer, count := range counts {
		if count > 0 {
			g.layers |= 1 << layer
			g.roots[layer] = g.addRegion(next[layer]-count, next[layer], reach, 0)
		}
	}
}

func (item *Item) indexedLayers() uint32 {
	if !finite(item.Position) {
		return 0
	}
	return item.Layers
}

// compareItems is the order of ties and of lists.
func compareItems(a, b Item) int {
	if a.Serial != b.Serial {
		return cmp.Compare(a.Serial, b.Serial)
	}
	return cmp.Compare(a.Entity, b.Entity)
}

// resize returns s with length n, keeping its contents. It grows with room to
// spare, because sizes drift from frame to frame.
func resize[T any](s []T, n int) []T {
	if n <= cap(s) {
		return s[:n]
	}
	grown := make([]T, n, n+n/2)
	copy(grown, s)
	return grown
}
