package nav

import "math"

// The costs of a step. 99/70 is the square root of two to one part in 19,000.
const (
	straightCost = 70
	diagonalCost = 99
)

// tiles holds the walls. Its methods measure in cells, not world units.
// A border of walls spares searches from checking bounds.
type tiles struct {
	width, height int
	stride        int32
	wall          []bool
}

func newTiles(width, height int) tiles {
	t := tiles{width: width, height: height, stride: int32(width + 2), wall: make([]bool, (width+2)*(height+2))}
	for y := -1; y <= height; y++ {
		for x := -1; x <= width; x++ {
			t.wall[t.index(x, y)] = !t.has(x, y)
		}
	}
	return t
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

func (t *tiles) open(p Vec2) bool { return t.contains(p) && !t.wall[t.at(p)] }

func (t *tiles) center(cell int32) Vec2 { return middle(t.coordinates(cell)) }

// sides returns the offsets to the four cells that share an edge with a cell.
func (t *tiles) sides() [4]int32 { return [4]int32{1, -1, t.stride, -t.stride} }

// corners returns each diagonal step as two side steps.
func (t *tiles) corners() [4][2]int32 {
	return [4][2]int32{{1, t.stride}, {-1, t.stride}, {1, -t.stride}, {-1, -t.stride}}
}

// adjacent reports whether two open cells are at most one legal step apart.
func (t *tiles) adjacent(a, b int32) bool {
	ax, ay := t.coordinates(a)
	bx, by := t.coordinates(b)
	return max(ax-bx, bx-ax, ay-by, by-ay) <= 1 && !t.blocked(ax, by) && !t.blocked(bx, ay)
}

func middle(x, y int) Vec2 { return Vec2{X: float64(x) + 0.5, Y: float64(y) + 0.5} }

func floor(v float64) int { return int(math.Floor(v)) }

// nearestIn returns the point of a cell nearest to p, at least inset from its edges.
func nearestIn(x, y int, p Vec2, inset float64) Vec2 {
	return Vec2{
		X: min(max(p.X, float64(x)+inset), float64(x+1)-inset),
		Y: min(max(p.Y, float64(y)+inset), float64(y+1)-inset),
	}
}
