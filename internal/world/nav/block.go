package nav

import (
	"math"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"
)

const (
	side = 16 // of a block, in cells
	area = side * side
	// gateSpacing is the longest opening in a block's edge that has only one gate.
	gateSpacing = 8
	// Where costs vary within gateDepth cells of an edge, every crossing is a gate. A grid of over fineCells cannot afford that.
	gateDepth, fineCells = 8, 1 << 17
	// never is the cost of a way that there is not. Sums of a few are still far from overflow.
	never int64 = 1 << 40
)

// A spot is a cell of a block, numbered by rows.
type spot = uint8

// steps are the eight ways to a neighbour. The first four are also a block's edges, and i^1 is the opposite of i.
var steps = [8]struct {
	x, y   int
	offset spot
	length uint32
}{
	{1, 0, 1, straightStep}, {-1, 0, area - 1, straightStep}, {0, 1, side, straightStep}, {0, -1, area - side, straightStep},
	{1, 1, side + 1, diagonalStep}, {-1, -1, area - side - 1, diagonalStep}, {-1, 1, side - 1, diagonalStep}, {1, -1, area - side + 1, diagonalStep},
}

// ground is how a block's cells join up.
type ground struct {
	moves   [area]uint8 // a bit for each of steps that stays in the block and cuts no corner
	weights [area]uint8 // 0 where the body does not fit
	zoneOf  [area]uint8
	stances [area]stance
	zones   uint8  // sets of cells that are connected within the block
	serial  uint64 // is another after each change, and no other ground has it
}

var groundSerials atomic.Uint64

// block is a square of a layer, with all ways across it worked out. It never changes while it is in use,
// and points to no neighbour, so the layers of many grids can share it.
type block struct {
	*ground
	x, y    int
	index   uint16
	gates   []gate
	gateAt  [4 * side]uint8 // by id: a place in gates, from 1
	between []uint32        // the cost from each gate to each other's twin, side by side for the search

	// Room for a ground and fields that it cannot borrow.
	ownGround *ground
	ownFields []field
}

// spareBlocks keeps a busy door from making garbage.
var spareBlocks = sync.Pool{New: func() any { return new(block) }}

// gate is a way out of a block. Its twin is the way in, one step on.
type gate struct {
	block  *block
	field  *field
	x, y   int16
	id     uint8 // its edge and its place on it
	spot   spot
	index  uint8  // in its block's gates
	cross  uint16 // the cost of the step to its twin
	beyond uint16 // its twin's block
}

func (l *layer) twin(g *gate) *gate {
	b := l.blocks[g.beyond]
	return &b.gates[b.gateAt[(g.id^side)%(4*side)]-1]
}

// costFrom returns the cost from a spot to the gate's twin, or math.MaxUint32 if there is no way.
func (g *gate) costFrom(s spot) uint32 {
	return uint32(min(g.field.at(s)+int64(g.cross), math.MaxUint32))
}

func (b *block) gate(id uint8) *gate {
	if at := b.gateAt[id%(4*side)]; at != 0 {
		return &b.gates[at-1]
	}
	return nil
}

// field is the cost of the way from each spot of a block to one of them.
type field struct {
	costs [area]uint16
	shift uint8 // low bits that were dropped to fit. They are less than any step
}

func (f *field) at(s spot) int64 {
	if f.costs[s] == math.MaxUint16 {
		return never
	}
	return int64(f.costs[s]) << (f.shift & 7)
}

// spread corrects costs in the order that they were found, which in so small a square beats a heap.
func (g *ground) spread(from spot, f *field) {
	var costs [area]uint32
	var queue [area]spot
	var queued [area]bool
	for i := range costs {
		costs[i] = math.MaxUint32
	}
	costs[from], queue[0] = 0, from
	for head, waiting := spot(0), 1; waiting > 0; head, waiting = head+1, waiting-1 {
		at := queue[head]
		queued[at] = false
		for moves := g.moves[at]; moves != 0; moves &= moves - 1 {
			step := &steps[bits.TrailingZeros8(moves)&7]
			next := at + step.offset
			if cost := costs[at] + step.length*(uint32(g.weights[at])+uint32(g.weights[next])); cost < costs[next] {
				if costs[next] = cost; !queued[next] {
					queued[next], queue[head+spot(waiting)] = true, next
					waiting++
				}
			}
		}
	}
	most := uint32(0)
	for _, cost := range costs {
		most = max(most, cost+1) // which wraps for those that were not reached
	}
	f.shift = uint8(max(bits.Len32(most+16)-16, 0))
	for i, cost := range costs {
		f.costs[i] = uint16(cost >> f.shift)
	}
}

// downhill returns the next spot of the cheapest way. At the field's own it returns that.
func (g *ground) downhill(f *field, at spot) spot {
	best, least := at, never
	for moves := g.moves[at]; moves != 0; moves &= moves - 1 {
		step := &steps[bits.TrailingZeros8(moves)&7]
		if next := at + step.offset; f.costs[next] < f.costs[at] {
			if cost := f.at(next) + int64(step.length*(uint32(g.weights[at])+uint32(g.weights[next]))); cost < least {
				best, least = next, cost
			}
		}
	}
	return best
}

// join works out the moves and the zones from the weights.
func (g *ground) join(passes func(from spot, step int) bool) {
	g.zones, g.serial = 0, groundSerials.Add(1)
	open := func(x, y int) bool { return uint(x) < side && uint(y) < side && g.weights[y*side+x] != 0 }
	for at := range area {
		x, y := at%side, at/side
		g.moves[at], g.zoneOf[at] = 0, math.MaxUint8
		for i, step := range steps {
			if open(x, y) && open(x+step.x, y+step.y) && open(x+step.x, y) && open(x, y+step.y) && (passes == nil || passes(spot(at), i)) {
				g.moves[at] |= 1 << i
			}
		}
	}
	for seed := range area {
		if g.weights[seed] == 0 || g.zoneOf[seed] != math.MaxUint8 {
			continue
		}
		g.zoneOf[seed] = g.zones
		for stack := append(make([]spot, 0, area), spot(seed)); len(stack) > 0; {
			at := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for i := range 4 {
				if next := at + steps[i].offset; g.moves[at]>>i&1 != 0 && g.zoneOf[next] == math.MaxUint8 {
					g.zoneOf[next], stack = g.zones, append(stack, next)
				}
			}
		}
		g.zones++
	}
}

// meadow is what all blocks without a wall or a cost share.
type meadow struct {
	ground
	fields [area]field
}

var openMeadow = sync.OnceValue(func() *meadow {
	m := &meadow{}
	for at := range area {
		m.weights[at] = plainWeight
	}
	m.join(nil)
	for at := range area {
		m.spread(spot(at), &m.fields[at])
	}
	return m
})

// scan returns a block as the tiles now have it. It borrows what it can from the level's, which may be all.
func (l *layer) scan(index int) *block {
	b := spareBlocks.Get().(*block)
	b.x, b.y, b.index = index%l.columns*side, index/l.columns*side, uint16(index)
	var weights [area]uint8
	var stances [area]stance
	for at := range weights {
		f := l.footingAt(b.x+at%side, b.y+at/side)
		weights[at], stances[at] = f.weight, f.stance
	}
	m, model := openMeadow(), l.original(index)
	squares, alike := stances == m.stances, model != nil && weights == model.weights && stances == model.stances
	switch {
	case squares && weights == m.weights:
		b.ground = &m.ground
	case squares && alike:
		b.ground = model.ground
	default:
		if b.ownGround == nil {
			b.ownGround = new(ground)
		}
		if b.ground, b.ownGround.weights, b.ownGround.stances = b.ownGround, weights, stances; squares {
			b.join(nil)
		} else if b.join(func(from spot, step int) bool { return l.squeezes(b, from, step) }); alike && b.moves == model.moves {
			b.ground = model.ground
		}
	}
	b.gates = append(b.gates[:0], l.findGates(b, make([]gate, 0, 2*side))...)
	if model == nil || model.ground != b.ground {
		model = nil
	} else if slices.EqualFunc(b.gates, model.gates, func(a, b gate) bool { return a.id == b.id && a.cross == b.cross }) {
		spareBlocks.Put(b)
		return model
	}
	b.connect(model)
	return b
}

// connect works out the ways to a block's gates, but for those of a model on the same ground, which may be nil.
func (b *block) connect(model *block) {
	m, missing := openMeadow(), 0
	b.gateAt = [4 * side]uint8{}
	for i := range b.gates {
		g := &b.gates[i]
		switch g.index, b.gateAt[g.id] = uint8(i), uint8(i+1); {
		case b.ground == &m.ground:
			g.field = &m.fields[g.spot]
		case model != nil && model.gate(g.id) != nil:
			g.field = model.gate(g.id).field
		default:
			missing++
		}
	}
	b.ownFields = slices.Grow(b.ownFields[:0], missing)[:missing]
	b.between = slices.Grow(b.between[:0], len(b.gates)*len(b.gates))[:len(b.gates)*len(b.gates)]
	for out := range b.gates {
		g := &b.gates[out]
		if g.field == nil {
			missing--
			g.field = &b.ownFields[missing]
			b.spread(g.spot, g.field)
		}
		for in := range b.gates {
			b.between[in*len(b.gates)+out] = g.costFrom(b.gates[in].spot)
		}
	}
}

// findGates cuts each opening into pieces, and gives each a gate at its cheapest crossing, or else in its middle.
// The block on the other side comes to the same.
func (l *layer) findGates(b *block, gates []gate) []gate {
	for edge, out := range steps[:4] {
		var crossings [side + 1]gate
		var parted [side + 1]bool // from the crossing before, by a gap that is too narrow
		for i := range side {
			x, y := i, max(out.y, 0)*(side-1)
			if out.x != 0 {
				x, y = max(out.x, 0)*(side-1), i
			}
			if here, there := (place{b, spot(y*side + x)}).footing(), l.footingAt(b.x+x+out.x, b.y+y+out.y); l.joins(here, there) {
				crossings[i] = gate{
					block: b, x: int16(b.x + x), y: int16(b.y + y), id: uint8(edge*side + i), spot: spot(y*side + x),
					cross: straightStep * (uint16(here.weight) + uint16(there.weight)), beyond: uint16(int(b.index) + out.y*l.columns + out.x),
				}
				parted[i] = l.body > 1 && i > 0 && crossings[i-1].block != nil &&
					(!l.joins(here, l.footingAt(here.x-out.y*out.y, here.y-out.x*out.x)) || !l.joins(there, l.footingAt(there.x-out.y*out.y, there.y-out.x*out.x)))
			}
		}
		for first, end := 0, 0; end <= side; end++ {
			if crossings[end].block != nil && !parted[end] {
				continue
			}
			for piece, pieces := 0, (end-first+gateSpacing-1)/gateSpacing; piece < pieces; piece++ {
				gates = l.appendGates(gates, crossings[first+(end-first)*piece/pieces:first+(end-first)*(piece+1)/pieces])
			}
			if first = end + 1; parted[end] {
				first = end
			}
		}
	}
	return gates
}

// appendGates gives a piece of an opening its gate. Where costs differ sharply, so that a body cannot move along the edge
// to that gate for little, each stretch of like cost gets one too.
func (l *layer) appendGates(gates []gate, piece []gate) []gate {
	main := cheapest(piece)
	gates = append(gates, main)
	fine := l.width*l.height <= fineCells && l.costsVary(piece)
	unlike := func(i int) bool {
		return fine || 2*piece[i].cross > 3*piece[i-1].cross || 2*piece[i-1].cross > 3*piece[i].cross
	}
	for first, end := 0, 1; end <= len(piece); end++ {
		if end < len(piece) && !unlike(end) {
			continue
		}
		if g := cheapest(piece[first:end]); g.id != main.id {
			gates = append(gates, g)
		}
		first = end
	}
	return gates
}

func (l *layer) costsVary(piece []gate) bool {
	out, weight := steps[piece[0].id/side], uint8(0)
	for i := 0; i < len(piece) && l.uneven > 0; i++ {
		for depth := 1 - gateDepth; depth <= gateDepth; depth++ {
			if x, y := int(piece[i].x)+l.body/2+depth*out.x, int(piece[i].y)+l.body/2+depth*out.y; l.has(x, y) {
				if weight != 0 && l.weight(x, y) != weight {
					return true
				}
				weight = l.weight(x, y)
			}
		}
	}
	return false
}

func cheapest(crossings []gate) gate {
	best, offCentre := 0, func(i int) int { return max(2*i+1-len(crossings), len(crossings)-2*i-1) }
	for i := range crossings {
		if a, b := crossings[i].cross, crossings[best].cross; a < b || a == b && offCentre(i) < offCentre(best) {
			best = i
		}
	}
	return crossings[best]
}
