package tiled

import (
	"iter"
	"math"
	"slices"

	tmx "github.com/lafriks/go-tiled"

	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/internal/base/geom"
)

// shape is a polygon, or a line if it is open.
type shape struct {
	corners []vec
	open    bool
}

func box(corner, size vec) shape {
	return shape{corners: []vec{corner, corner.Add(vec{X: size.X}), corner.Add(size), corner.Add(vec{Y: size.Y})}}
}

// shapeOf returns an object's shape, before it is turned and placed. A point has no corners.
func shapeOf(o *tmx.Object) (s shape) {
	var points *tmx.Points
	switch size := (vec{X: o.Width, Y: o.Height}); {
	case len(o.PolyLines) > 0:
		points, s.open = o.PolyLines[0].Points, true
	case len(o.Polygons) > 0:
		points = o.Polygons[0].Points
	case size == vec{} || o.Text != nil:
	case len(o.Ellipses) > 0:
		const corners = 16
		for i := range corners {
			around := geom.Around(float64(i) / corners)
			s.corners = append(s.corners, vec{X: (1 + around.X) * size.X / 2, Y: (1 + around.Y) * size.Y / 2})
		}
	default:
		s = box(vec{}, size)
	}
	for i := 0; points != nil && i < len(*points); i++ {
		s.corners = append(s.corners, vec{X: (*points)[i].X, Y: (*points)[i].Y})
	}
	return s
}

// placement turns a point clockwise about an object's origin, and puts it there.
func placement(o *tmx.Object, offset vec) func(vec) vec {
	origin, turn := offset.Add(vec{X: o.X, Y: o.Y}), vec{X: 1}
	if turns := o.Rotation / 360; turns != 0 {
		turn = geom.Around(turns - math.Floor(turns))
	}
	return func(p vec) vec { return origin.Add(geom.Rotate(p, turn)) }
}

func (s shape) mapped(to func(vec) vec) shape {
	corners := make([]vec, len(s.corners))
	for i, p := range s.corners {
		corners[i] = to(p)
	}
	return shape{corners, s.open}
}

func (s shape) bounds() (low, high vec) {
	low, high = s.corners[0], s.corners[0]
	for _, p := range s.corners {
		low, high = vec{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, vec{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	return low, high
}

// overhang is how far a shape may reach into a cell and not count, as a share of the cell: few are drawn exactly on the grid.
const overhang = 1.0 / 8

// cells yields the cells of a grid that a shape covers.
func (s shape) cells(g *nav.Grid) iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		if len(s.corners) == 0 {
			return
		}
		s := s.mapped(func(p vec) vec { return p.DivScalar(g.CellSize()) })
		low, high := s.bounds()
		if s.open { // its far edges have no inside to stand for them
			high = high.Add(vec{X: hair, Y: hair})
		}
		columns, rows := g.Size()
		for y := max(math.Floor(low.Y), 0); y < min(max(high.Y, low.Y+hair), float64(rows)); y++ {
			for x := max(math.Floor(low.X), 0); x < min(max(high.X, low.X+hair), float64(columns)); x++ {
				if s.covers(vec{X: x + 0.5, Y: y + 0.5}) && !yield(int(x), int(y)) {
					return
				}
			}
		}
	}
}

// hair gives the edge between two cells to the later one.
const hair = 1e-6

// covers takes the middle of a cell. A shape so thin that it fits between two cells counts for one of them, so that it leaves no gap.
func (s shape) covers(middle vec) bool {
	core := vec{X: 0.5 - overhang, Y: 0.5 - overhang}
	if s.overlaps(middle, core) {
		return true
	}
	return slices.ContainsFunc([]vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}, func(way vec) bool {
		half := vec{X: math.Abs(way.X) / 4, Y: math.Abs(way.Y) / 4}
		return s.overlaps(middle.Add(way.DivScalar(4)).Sub(half.MulScalar(hair)), half) && !s.overlaps(middle.Add(way), core)
	})
}

// overlaps reports whether an edge crosses a box, or the box is inside.
func (s shape) overlaps(middle, half vec) (inside bool) {
	low, high := middle.Sub(half), middle.Add(half)
	for i, a := range s.corners {
		if s.open && i == len(s.corners)-1 {
			return false
		}
		b := s.corners[(i+1)%len(s.corners)]
		edge := b.Sub(a)
		aside := geom.Cross(edge, middle.Sub(a))
		if max(a.X, b.X) >= low.X && min(a.X, b.X) <= high.X && max(a.Y, b.Y) >= low.Y && min(a.Y, b.Y) <= high.Y &&
			math.Abs(aside) <= geom.Dot(half, vec{X: math.Abs(edge.Y), Y: math.Abs(edge.X)}) {
			return true
		}
		if a.Y > middle.Y != (b.Y > middle.Y) && aside > 0 == (edge.Y > 0) {
			inside = !inside
		}
	}
	return inside
}
