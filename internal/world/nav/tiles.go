package nav

import (
	"bytes"
	"iter"
	"math"
	"math/bits"
	"slices"
)

// tiles holds the walls and the costs. Its methods measure in cells, not world units.
// A border of walls spares rays from checking bounds.
type tiles struct {
	width, height int
	stride        int32
	wall          []bool
	// solid is the walls again, a bit for each cell, for each 8 by 8 and for each 64 by 64, so that a sweep can skip open ground.
	solid [3]bitmap
	costs
	// What other tiles have too is copied before it is changed.
	sharedWalls, sharedWeights bool
}

func newTiles(width, height int) tiles {
	t := tiles{width: width, height: height, stride: int32(width + 2), wall: make([]bool, (width+2)*(height+2))}
	for y := -1; y <= height; y++ {
		for x := -1; x <= width; x++ {
			t.wall[t.index(x, y)] = !t.has(x, y)
		}
	}
	for level := range t.solid {
		t.solid[level] = newBitmap(width>>(3*level)+1, height>>(3*level)+8)
	}
	return t
}

func (t *tiles) setWall(x, y int, wall bool) {
	if t.sharedWalls {
		t.wall, t.sharedWalls = slices.Clone(t.wall), false
		for level := range t.solid {
			t.solid[level].words = slices.Clone(t.solid[level].words)
		}
	}
	t.wall[t.index(x, y)] = wall
	for level := range t.solid {
		bits := &t.solid[level]
		bits.set(x, y, wall)
		for row := y &^ 7; row <= y|7 && !wall; row++ {
			wall = bits.any(row, x&^7, x|7)
		}
		x, y = x>>3, y>>3
	}
}

// share returns a copy that takes no memory until either is changed.
func (t *tiles) share() tiles {
	if !t.sharedWalls || !t.sharedWeights { // a level's tiles, which many goroutines copy, are only read
		t.sharedWalls, t.sharedWeights = true, true
	}
	return *t
}

func (t *tiles) sameSize(other *tiles) bool {
	return t.width == other.width && t.height == other.height
}

// differences visits the cells whose wall or weight is another in some tiles of the same size, row by row.
func (t *tiles) differences(other *tiles) iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		perRow := t.solid[0].perRow
		for i, word := range t.solid[0].words[:perRow*t.height] {
			left, y := i%perRow*64, i/perRow
			for differ := word ^ other.solid[0].words[i] | t.weightsUnlike(other, left, y); differ != 0; differ &= differ - 1 {
				if !yield(left+bits.TrailingZeros64(differ), y) {
					return
				}
			}
		}
	}
}

// weightsUnlike has a bit for each of 64 cells in a row.
func (t *tiles) weightsUnlike(other *tiles, left, y int) (differ uint64) {
	first, count := t.index(left, y), min(t.width-left, 64)
	if t.uneven+other.uneven == 0 || t.uneven > 0 && other.uneven > 0 && bytes.Equal(t.weights[first:][:count], other.weights[first:][:count]) {
		return 0
	}
	for i := range count {
		differ |= flag(t.weight(left+i, y) != other.weight(left+i, y)) << i
	}
	return differ
}

func (t *tiles) has(x, y int) bool { return x >= 0 && y >= 0 && x < t.width && y < t.height }

func (t *tiles) blocked(x, y int) bool { return !t.has(x, y) || t.wall[t.index(x, y)] }

func (t *tiles) index(x, y int) int32 { return int32(y+1)*t.stride + int32(x+1) }

func (t *tiles) coordinates(cell int32) (x, y int) {
	return int(cell%t.stride) - 1, int(cell/t.stride) - 1
}

// contains is false for NaN.
func (t *tiles) contains(p Vec2) bool {
	return p.X >= 0 && p.Y >= 0 && p.X < float64(t.width) && p.Y < float64(t.height)
}

// at returns the cell of a point that the grid contains.
func (t *tiles) at(p Vec2) int32 { return t.index(int(p.X), int(p.Y)) }

func (t *tiles) open(p Vec2) bool { return t.contains(p) && !t.solid[0].has(int(p.X), int(p.Y)) }

func middle(x, y int) Vec2 { return Vec2{X: float64(x) + 0.5, Y: float64(y) + 0.5} }

func floor(v float64) int { return int(math.Floor(v)) }

// nearestIn returns the point of a cell nearest to p, at least inset from its edges.
func nearestIn(x, y int, p Vec2, inset float64) Vec2 {
	return Vec2{
		X: min(max(p.X, float64(x)+inset), float64(x+1)-inset),
		Y: min(max(p.Y, float64(y)+inset), float64(y+1)-inset),
	}
}

// bitmap is rows of bits.
type bitmap struct {
	words  []uint64
	perRow int
}

func newBitmap(width, height int) bitmap {
	return bitmap{make([]uint64, (width+63)/64*height), (width + 63) / 64}
}

func (b *bitmap) set(x, y int, on bool) {
	word := &b.words[y*b.perRow+x>>6]
	if *word &^= 1 << (x & 63); on {
		*word |= 1 << (x & 63)
	}
}

func (b *bitmap) has(x, y int) bool { return b.words[y*b.perRow+x>>6]>>(x&63)&1 != 0 }

// from returns the bits of a row from first to last, or to the end of first's word.
func (b *bitmap) from(y, first, last int) uint64 {
	return b.words[y*b.perRow+first>>6] >> (first & 63) & (math.MaxUint64 >> (63 - min(last-first, 63)))
}

func (b *bitmap) any(y, first, last int) bool {
	for x := first; x <= last; x = x | 63 + 1 {
		if b.from(y, x, last) != 0 {
			return true
		}
	}
	return false
}

// anyIn is any for a rectangle that is at most 64 wide, with no branch for each row.
func (b *bitmap) anyIn(top, bottom, first, last int) bool {
	var left, right uint64
	for at, next, end := top*b.perRow+first>>6, last>>6-first>>6, (bottom+1)*b.perRow; at < end; at += b.perRow {
		left, right = left|b.words[at], right|b.words[at+next]
	}
	return (left>>(first&63)|right<<(64-first&63))<<(63-(last-first)&63) != 0
}
