package nav

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/thicket/thicket/internal/base/geom"
)

// layer is the grid as bodies of one size find it. Its cell (x, y) is the square that holds such a body and whose
// least corner is the grid's (x, y). It follows from the tiles alone, so no save holds it.
type layer struct {
	*tiles
	body          int // the side of that square
	radius        float64
	columns, rows int // of blocks
	blocks        []block

	stale  atomic.Bool
	dirty  []*block
	floods uint64
	stack  []place
	seeds  [2][]int32

	approaches []approach
}

// place is a cell of a layer.
type place struct {
	*block
	spot spot
}

func (p place) cell() (x, y int) { return p.x + int(p.spot%side), p.y + int(p.spot/side) }

func (p place) zone() *zone { return &p.zones[p.zoneOf[p.spot]] }

func (g *gate) place() place { return place{g.block, g.spot} }

// layer returns the layer for a size, up to date.
func (g *Grid) layer(size int) *layer {
	if l := g.layers[size].Load(); l != nil && !l.stale.Load() {
		return l
	}
	g.building.Lock()
	defer g.building.Unlock()
	l := g.layers[size].Load()
	if l == nil {
		l = newLayer(&g.tiles, size)
	}
	l.repair()
	g.layers[size].Store(l)
	return l
}

func blocksAlong(cells int) int { return (cells + side - 1) / side }

func newLayer(t *tiles, size int) *layer {
	l := &layer{tiles: t, body: widthOf(size), columns: blocksAlong(t.width), rows: blocksAlong(t.height)}
	l.radius = min(radii[size], float64(l.body)/2-4*skin) + skin
	l.blocks = make([]block, l.columns*l.rows)
	for i := range l.blocks {
		l.blocks[i] = block{x: i % l.columns * side, y: i / l.columns * side, index: uint16(i), dirty: true}
		l.dirty = append(l.dirty, &l.blocks[i])
	}
	l.approaches = make([]approach, min(4*len(l.blocks)+3, 509))
	return l
}

// placeAt returns false if the body does not fit there.
func (l *layer) placeAt(x, y int) (place, bool) {
	if !l.has(x, y) {
		return place{}, false
	}
	p := place{&l.blocks[uint(y)/side*uint(l.columns)+uint(x)/side], spot(uint(y)%side*side + uint(x)%side)}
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
				if !yield(&l.blocks[row*l.columns+column]) {
					return
				}
			}
		}
	}
}

// disturb notes the blocks whose cells or gates depend on one of the grid's cells.
func (l *layer) disturb(x, y int) {
	beyond := min(l.body-1, 2) // a wide body looks for room outside its square
	if l.weights != nil {
		beyond = gateDepth
	}
	for b := range l.blocksIn(x-l.body-beyond, y-l.body-beyond, x+1+beyond, y+1+beyond) {
		if !b.dirty {
			b.dirty, l.dirty = true, append(l.dirty, b)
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
	around := window{l.width, l.height, 0, 0}
	for _, b := range l.dirty {
		around = window{min(around.left, b.x-2*side), min(around.top, b.y-2*side), max(around.right, b.x+2*side), max(around.bottom, b.y+2*side)}
	}
	before := l.floodAround(around, l.seeds[0])
	for _, b := range l.dirty {
		l.scan(b)
	}
	for _, b := range l.dirty {
		for i := range b.gates {
			g, out := &b.gates[i], steps[b.gates[i].id/side]
			g.twin = l.blocks[int(b.index)+out.y*l.columns+out.x].gate(g.id ^ side)
			g.twin.twin = g
		}
	}
	round := l.floods
	l.seeds = [2][]int32{before, l.floodAround(around, l.seeds[1])}
	all := window{0, 0, l.width, l.height}
	if slices.Equal(l.seeds[0], l.seeds[1]) {
		all = around
	} else {
		round = l.floods
	}
	for b := range l.blocksIn(all.left, all.top, all.right, all.bottom) {
		b.dirty = false
		for i := range b.zones {
			if z := &b.zones[i]; z.flood <= round {
				z.island = l.floods + 1
				l.flood(b, i, all, round)
			}
		}
	}
	l.dirty = l.dirty[:0]
	l.stale.Store(false)
}

// window is a rectangle of cells.
type window struct{ left, top, right, bottom int }

// floodAround returns, for each zone of a window's clean blocks, the first of them that it is joined to within the window.
func (l *layer) floodAround(w window, seeds []int32) []int32 {
	round, seeds := l.floods, seeds[:0]
	for b := range l.blocksIn(w.left, w.top, w.right, w.bottom) {
		for i := 0; i < len(b.zones) && !b.dirty; i++ {
			if z := &b.zones[i]; z.flood <= round {
				z.seed = int32(len(seeds))
				l.flood(b, i, w, round)
			}
			seeds = append(seeds, b.zones[i].seed)
		}
	}
	return seeds
}

// flood copies a zone to those that it is joined to within a window, and that no flood since a round has reached.
func (l *layer) flood(b *block, index int, w window, round uint64) {
	l.floods++
	b.zones[index].flood = l.floods
	source := b.zones[index]
	for stack := l.stack[:0]; ; {
		for i := range b.gates {
			next := b.gates[i].twin.place()
			inside := next.x+side > w.left && next.x <= w.right && next.y+side > w.top && next.y <= w.bottom
			if inside && int(b.zoneOf[b.gates[i].spot]) == index && next.zone().flood <= round {
				*next.zone(), stack = source, append(stack, next)
			}
		}
		if l.stack = stack; len(stack) == 0 {
			return
		}
		last := stack[len(stack)-1]
		b, index, stack = last.block, int(last.zoneOf[last.spot]), stack[:len(stack)-1]
	}
}

// approach remembers the field of a goal, for the last stretch.
type approach struct {
	sync.Mutex
	goal    place
	version uint64
	field   field
}

func (l *layer) fieldOf(goal place, into *field) {
	a := &l.approaches[(int(goal.index)*area+int(goal.spot))%len(l.approaches)]
	a.Lock()
	defer a.Unlock()
	if a.goal != goal || a.version != goal.version {
		a.goal, a.version = goal, goal.version
		goal.spread(goal.spot, &a.field)
	}
	*into = a.field
}
