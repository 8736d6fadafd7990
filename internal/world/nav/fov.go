package nav

import (
	"iter"
	"math"
)

// seesCell reports whether the line between the middles of two cells is clear, whatever the two are. A wall counts as the diamond
// within its cell, and the line may graze such tips as long as they are all on one side of it. So it is the same both ways.
func (t *tiles) seesCell(ax, ay, bx, by int) bool {
	length, aside, along, across := bx-ax, by-ay, 1, int(t.stride)
	if max(aside, -aside) > max(length, -length) {
		length, aside, along, across = aside, length, across, along
	}
	if length < 0 {
		length, along = -length, -along
	}
	if aside < 0 {
		aside, across = -aside, -across
	}
	var grazed [2]bool
	for cell, off, i := int(t.index(ax, ay)), 0, 1; i < length; i++ {
		if cell, off = cell+along, off+2*aside; off > length {
			cell, off = cell+across, off-2*length
		}
		if off == length { // between two cells
			grazed[0], grazed[1] = grazed[0] || t.wall[cell], grazed[1] || t.wall[cell+across]
		} else if t.wall[cell] {
			return false
		}
	}
	return !grazed[0] || !grazed[1]
}

func (g *Grid) FieldOfView(from Vec2, distance float64) iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		eyeX, eyeY, inside := g.Cell(from)
		if distance /= g.options.CellSize; !inside || !(distance >= 0) {
			return
		}
		sees := func(x, y int) bool { return g.Sees(from, g.Center(x, y)) }
		reach := int(math.Min(distance, MaxSide))
		for y := max(eyeY-reach, 0); y <= min(eyeY+reach, g.height-1); y++ {
			for x := max(eyeX-reach, 0); x <= min(eyeX+reach, g.width-1); x++ {
				dx, dy := x-eyeX, y-eyeY
				if float64(dx*dx+dy*dy) > distance*distance {
					continue
				}
				// A wall shows with the floor in front of it.
				nearX, nearY := x-max(min(dx, 1), -1), y-max(min(dy, 1), -1)
				if (sees(x, y) || g.blocked(x, y) && (sees(nearX, y) || sees(x, nearY) || sees(nearX, nearY))) && !yield(x, y) {
					return
				}
			}
		}
	}
}
