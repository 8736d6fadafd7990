package neighbours

import (
	"cmp"
	"math/bits"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/thicket/thicket/internal/base/simd"
)

// Item is spatial.Item. Both name one struct type, so slices of them pass between the packages as they are.
type Item = struct {
	Position dmath.Vec2
	Entity   donburi.Entity
	Serial   uint64
	Layers   uint32
}

// Grid indexes items by layer and position. The zero value is empty and ready
// to use. Queries may run concurrently with each other, but not with Build.
type Grid struct {
	// For, if not nil, returns the grid to put a query to, since this one may hold only what the last needed.
	For func(from dmath.Vec2, reach float64) *Grid `rewind:"-"`

	items   []Item
	reach   float64
	seekers int        `rewind:"-"`
	inUse   uint32     `rewind:"-"`
	held    uint32     `rewind:"-"` // the layers that have buffers
	layers  [32]*layer `rewind:"-"`
}

// layer indexes the items on one layer. Layers share nothing that they write, so they can be built at the same time.
type layer struct {
	items   []Item
	root    *region
	regions []region
	points  []point // grouped by region, then cell
	starts  []int32 // for each cell, the index of its first point
	reverse reverseIndex
	perCell float64

	// Build's working space.
	unsorted []point
	bounds   box // of unsorted
	cellOf   []uint32
}

// point repeats what a scan needs of an Item, so that scans read memory in order.
type point = simd.Point

// Build replaces the grid's contents with items, which it keeps. reach is a typical query radius.
func (g *Grid) Build(items []Item, reach float64) {
	for part := range g.Prepare(items, reach, 0) {
		g.BuildPart(part)
	}
}

// Contents returns what the grid was built from. Do not change the slice.
func (g *Grid) Contents() (items []Item, reach float64) { return g.items, g.reach }

// Prepare is the start of [Grid.Build], for a caller with goroutines to spare. It returns the number
// of parts that are left, one for each layer in use. Pass each to [Grid.BuildPart] before any query.
// seekers is how many will ask by way of [Seek], most of them within reach.
func (g *Grid) Prepare(items []Item, reach float64, seekers int) (parts int) {
	g.shed(len(items), seekers)
	g.items, g.reach, g.seekers, g.inUse = items, reach, seekers, 0
	for first := 0; first < len(items); first += 64 {
		g.share(items[first:min(first+64, len(items))], first)
	}
	return bits.OnesCount32(g.inUse)
}

// shed lets go of buffers that are far too large for so many items and seekers, in unused layers too.
func (g *Grid) shed(items, seekers int) {
	for rest := g.held; rest != 0; rest &= rest - 1 {
		index := bits.TrailingZeros32(rest)
		l := g.layers[index]
		if l.items = nil; cap(l.unsorted) > 1024+8*items {
			g.layers[index], g.held = nil, g.held&^(1<<index)
		} else if cap(l.reverse.lists) > 1024+64*seekers { // a seeker accounts for a dozen squares at most
			l.reverse = reverseIndex{}
		}
	}
}

// share gives up to 64 items to their layers, a layer at a time, since which layer comes next cannot be predicted.
func (g *Grid) share(items []Item, first int) {
	var layersOf [64]uint32
	var all uint32
	for i := range items {
		layers := indexedLayers(&items[i])
		layersOf[i&63], all = layers, all|layers
	}
	g.open(all &^ g.inUse)
	for ; all != 0; all &= all - 1 {
		index := bits.TrailingZeros32(all)
		var members uint64
		for i := len(items) - 1; i >= 0; i-- {
			members = members<<1 | uint64(layersOf[i&63]>>index&1)
		}
		var list [simd.Window]uint8
		l, rows := g.layers[index], simd.ListOne(members, &list)
		l.unsorted = resize(l.unsorted, len(l.unsorted)+len(rows))
		points := l.unsorted[len(l.unsorted)-len(rows):]
		for k, i := range rows {
			// Field by field: a literal is built on the stack and copied, which stalls on its small fields.
			p, item := &points[k], &items[i]
			p.X, p.Y, p.Entity, p.Item, p.Layers = item.Position.X, item.Position.Y, uint64(item.Entity), int32(first+int(i)), item.Layers
		}
		l.bounds = l.bounds.including(points)
	}
}

// open puts layers in use, empty.
func (g *Grid) open(layers uint32) {
	g.inUse, g.held = g.inUse|layers, g.held|layers
	for ; layers != 0; layers &= layers - 1 {
		index := bits.TrailingZeros32(layers)
		if g.layers[index] == nil {
			g.layers[index] = &layer{}
		}
		l := g.layers[index]
		l.items, l.unsorted, l.bounds = g.items, l.unsorted[:0], nothing
	}
}

// BuildPart builds one of the parts that [Grid.Prepare] left, counted from 0. Different parts may be built
// at the same time. It panics if there is no such part.
func (g *Grid) BuildPart(part int) {
	if part < 0 || part >= bits.OnesCount32(g.inUse) {
		panic("neighbours: BuildPart was given a part that Prepare did not leave")
	}
	rest := g.inUse
	for range part {
		rest &= rest - 1
	}
	l := g.layers[bits.TrailingZeros32(rest)]
	l.sort(pointsPerCell, g.reach)
	l.reverse.build(l.points, l.root.box, g.reach, g.seekers)
}

// sort indexes the unsorted points, of which there must be some.
func (l *layer) sort(perCell, reach float64) {
	l.regions, l.starts, l.perCell = l.regions[:0], l.starts[:0], perCell
	l.points, l.cellOf = resize(l.points, len(l.unsorted)), resize(l.cellOf, len(l.unsorted))
	root := l.addRegion(0, len(l.unsorted), l.bounds, reach, 0)
	l.root = &l.regions[root]
}

func indexedLayers(item *Item) uint32 {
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
