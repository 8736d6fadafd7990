package nav

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/base/pool"
)

// layer is the grid as bodies of one size find it. Its cell (x, y) is the square that holds such a body and whose
// least corner is the grid's (x, y). It follows from the tiles alone, so no save holds it.
type layer struct {
	*tiles
	body          int // the side of that square
	radius        float64
	columns, rows int // of blocks
	blocks        []*block
	islands

	// base is the level's layer, or nil. Blocks that both have belong to it, and so do the tables while they are borrowed.
	base     *layer
	borrowed bool

	network atomic.Pointer[network]

	stale   atomic.Bool
	dirty   []uint16 // blocks
	isDirty []bool
}

// place is a cell of a layer.
type place struct {
	*block
	spot spot
}

func (p place) cell() (x, y int) { return p.x + int(p.spot%side), p.y + int(p.spot/side) }

func (p place) zone() uint8 { return p.zoneOf[p.spot] }

func (g *gate) place() place { return place{g.block, g.spot} }

// layer returns the layer for a size, up to date.
func (g *Grid) layer(size int) *layer {
	if l := g.layers[size].Load(); l != nil && !l.stale.Load() {
		return l
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.lockedLayer(size)
}

func (g *Grid) lockedLayer(size int) *layer {
	l := g.layers[size].Load()
	switch {
	case l != nil:
	case g.level != nil && g.sameSize(&g.level.tiles):
		l = g.level.layer(size).lend(&g.tiles)
		for x, y := range g.differences(&g.level.tiles) {
			l.disturb(x, y)
		}
	default:
		l = newLayer(&g.tiles, size)
	}
	l.repair()
	g.layers[size].Store(l)
	return l
}

// Prepare builds now what the first walk of small bodies, and of those with some radii, would have to.
func (g *Grid) Prepare(radii ...float64) {
	if g == nil || g.wall == nil { // it is yet to be loaded
		return
	}
	g.layer(1)
	for _, radius := range radii {
		g.layer(g.newTrip(Vec2{}, Vec2{}, radius).size)
	}
}

func blocksAlong(cells int) int { return (cells + side - 1) / side }

// blocksEach is how many blocks are worth a goroutine.
const blocksEach = 128

func newLayer(t *tiles, size int) *layer {
	l := &layer{tiles: t, body: widthOf(size), columns: blocksAlong(t.width), rows: blocksAlong(t.height)}
	l.radius = min(radii[size], float64(l.body)/2-4*skin) + skin
	l.blocks = make([]*block, l.columns*l.rows)
	pool.New(0).RunFunc(len(l.blocks), blocksEach, func(_, i int) { l.blocks[i] = l.scan(i) })
	l.countZones()
	l.findIslands()
	return l
}

// lend returns a layer for other tiles with the same cells. It copies nothing until they change.
func (l *layer) lend(to *tiles) *layer {
	return &layer{tiles: to, body: l.body, radius: l.radius, columns: l.columns, rows: l.rows, blocks: l.blocks, islands: l.islands, base: l, borrowed: true}
}

// original returns a block as the level has it, or nil.
func (l *layer) original(index int) *block {
	if l.base == nil {
		return nil
	}
	return l.base.blocks[index]
}

// placeAt returns false if the body does not fit there.
func (l *layer) placeAt(x, y int) (place, bool) {
	if !l.has(x, y) {
		return place{}, false
	}
	p := place{l.blocks[uint(y)/side*uint(l.columns)+uint(x)/side], spot(uint(y)%side*side + uint(x)%side)}
	return p, p.weights[p.spot] != 0
}

func (l *layer) center(p place) Vec2 {
	x, y := p.cell()
	return l.point(x, y, p.stances[p.spot])
}

// corner turns the middle of a body into a point whose cell is the layer's.
func (l *layer) corner(p Vec2) Vec2 {
	return geom.Sub(p, Vec2{X: float64(l.body-1) / 2, Y: float64(l.body-1) / 2})
}

// blocksIn visits the blocks that overlap a rectangle of cells, until told to stop.
func (l *layer) blocksIn(left, top, right, bottom int) func(func(*block) bool) {
	return func(yield func(*block) bool) {
		for row := max(top, 0) / side; row <= min(bottom/side, l.rows-1); row++ {
			for column := max(left, 0) / side; column <= min(right/side, l.columns-1); column++ {
				if !yield(l.blocks[row*l.columns+column]) {
					return
				}
			}
		}
	}
}

// disturb notes the blocks whose cells or gates depend on one of the grid's cells.
func (l *layer) disturb(x, y int) {
	if l.isDirty == nil {
		l.isDirty = make([]bool, len(l.blocks))
	}
	beyond := min(l.body-1, 2) // a wide body looks for room outside its square
	if l.weights != nil || l.base != nil && l.base.weights != nil {
		beyond = gateDepth
	}
	for b := range l.blocksIn(x-l.body-beyond, y-l.body-beyond, x+1+beyond, y+1+beyond) {
		if !l.isDirty[b.index] {
			l.isDirty[b.index], l.dirty = true, append(l.dirty, b.index)
		}
	}
	l.stale.Store(true)
}

// repair scans the dirty blocks. The islands of the whole layer are worked out again only if
// the blocks around those are no longer joined as they were.
func (l *layer) repair() {
	if len(l.dirty) == 0 {
		return
	}
	if l.borrowed {
		l.blocks, l.firstZone, l.islandOf, l.borrowed = slices.Clone(l.blocks), slices.Clone(l.firstZone), slices.Clone(l.islandOf), false
	}
	around := window{l.width, l.height, 0, 0}
	for _, index := range l.dirty {
		b := l.blocks[index]
		around = window{min(around.left, b.x-2*side), min(around.top, b.y-2*side), max(around.right, b.x+2*side), max(around.bottom, b.y+2*side)}
	}
	f := spareFloods.Get().(*flood)
	defer spareFloods.Put(f)
	f.before = f.joins(l, around, f.before)
	for _, index := range l.dirty {
		old := l.blocks[index]
		if l.blocks[index] = l.scan(int(index)); old != l.original(int(index)) {
			spareBlocks.Put(old)
		}
	}
	l.countZones()
	if f.after = f.joins(l, around, f.after); slices.Equal(f.before, f.after) && l.lastIsland < math.MaxInt32 {
		l.extendIslands(f, around)
	} else {
		l.findIslands()
	}
	clear(l.isDirty)
	l.dirty = l.dirty[:0]
	l.stale.Store(false)
}

// approaches remembers the fields of goals, for the last stretch. A field follows from its ground alone, so all grids share them.
var approaches [4093]struct {
	sync.Mutex
	key   uint64
	field field
}

func (l *layer) fieldOf(goal place, into *field) {
	if m := openMeadow(); goal.ground == &m.ground {
		*into = m.fields[goal.spot]
		return
	}
	key := goal.serial*area + uint64(goal.spot)
	a := &approaches[key%uint64(len(approaches))]
	a.Lock()
	defer a.Unlock()
	if a.key != key {
		a.key = key
		goal.spread(goal.spot, &a.field)
	}
	*into = a.field
}
