package nav

import (
	"math"
	"math/bits"

	"github.com/thicket/thicket/internal/base/geom"
)

// fits reports whether a body can go straight between two points.
func (t *tiles) fits(a, b Vec2, radius float64) bool {
	return t.roomy(a, b, radius) || t.plainlyFits(a, b, radius, math.MaxInt)
}

// roomy is the quick answer for one step of a small body: whether the box round it covers two cells by two at most, and all are open.
func (t *tiles) roomy(a, b Vec2, radius float64) bool {
	// Which end is the lesser cannot be predicted, so the box is found from its middle. The margin covers rounding.
	x, y := float64((a.X+b.X)/2), float64((a.Y+b.Y)/2)
	wide, high := math.Abs(a.X-x)+radius+skin/8, math.Abs(a.Y-y)+radius+skin/8
	if !(wide < 0.5 && high < 0.5 && x > wide && y > high && x+wide < float64(t.width) && y+high < float64(t.height)) {
		return false
	}
	walls, left, right := &t.solid[0], int(x-wide), int(x+wide) // whose bits stay in the cache on a large map
	top, bottom := int(y-high)*walls.perRow, int(y+high)*walls.perRow
	return ((walls.words[top+left>>6]|walls.words[bottom+left>>6])>>(left&63)|(walls.words[top+right>>6]|walls.words[bottom+right>>6])>>(right&63))&1 == 0
}

// FitsBox reports whether a square body, of twice half a side, is clear of the walls. It may touch them.
func (g *Grid) FitsBox(at Vec2, half float64) bool {
	p, r := g.toCells(at), half/g.options.CellSize-skin
	if !g.contains(Vec2{X: p.X - r, Y: p.Y - r}) || !g.contains(Vec2{X: p.X + r, Y: p.Y + r}) {
		return false
	}
	for y := int(p.Y - r); y <= int(p.Y+r); y++ {
		if g.solid[0].any(y, int(p.X-r), int(p.X+r)) {
			return false
		}
	}
	return true
}

// inTheOpen is the quick answer for a short line: whether the box round it has no wall.
func (t *tiles) inTheOpen(a, b Vec2, radius float64) bool {
	x, y := float64((a.X+b.X)/2), float64((a.Y+b.Y)/2)
	wide, high := math.Abs(a.X-x)+radius+skin, math.Abs(a.Y-y)+radius+skin
	return wide < 16 && high < 8 && x > wide && y > high && x+wide < float64(t.width) && y+high < float64(t.height) &&
		!t.solid[0].anyIn(int(y-high), int(y+high), int(x-wide), int(x+wide))
}

// plainlyFits also says no once it has looked at so many rows and walls.
func (t *tiles) plainlyFits(a, b Vec2, radius float64, effort int) bool {
	s := sweep{a: a, b: b, radius: radius, effort: effort, top: a.Y, bottom: b.Y, left: a.X, right: b.X}
	if b.Y < a.Y {
		s.top, s.bottom = b.Y, a.Y
	}
	if b.X < a.X {
		s.left, s.right = b.X, a.X
	}
	if !(s.top >= radius && s.left >= radius && s.bottom+radius <= float64(t.height) && s.right+radius <= float64(t.width)) {
		return false
	}
	first, last, level := int(s.top-radius), int(s.bottom+radius), 0
	if s.sloped = s.bottom-s.top > 1.0/64; s.sloped {
		s.slope = (b.X - a.X) / (b.Y - a.Y)
	}
	if last-first > 96 {
		level = 2
	} else if last-first > 8 {
		level = 1
	}
	return t.passes(&s, level, first, last)
}

// sweep is a body's way between two points.
type sweep struct {
	a, b                     Vec2
	radius, slope            float64
	top, bottom, left, right float64
	sloped                   bool
	effort                   int
}

// columns returns those that the body may touch between two rows.
func (s *sweep) columns(firstRow, lastRow int) (first, last int) {
	left, right := s.left, s.right
	if s.sloped {
		top, bottom := float64(firstRow)-s.radius, float64(lastRow+1)+s.radius
		p, q := s.a.X+float64(s.slope*(top-s.a.Y)), s.a.X+float64(s.slope*(bottom-s.a.Y))
		if s.slope < 0 {
			p, q = q, p
		}
		if p > left {
			left = p
		}
		if q < right {
			right = q
		}
	}
	return int(left - s.radius), int(right + s.radius)
}

// passes scans some rows in bands of one level's height, from a's end, where a wall is likeliest.
func (t *tiles) passes(s *sweep, level, firstRow, lastRow int) bool {
	shift, solid := 3*level, &t.solid[level]
	band, end, step := firstRow>>shift, lastRow>>shift, 1
	if s.b.Y < s.a.Y {
		band, end, step = end, band, -1
	}
	for ; band != end+step; band += step {
		top, bottom := max(band<<shift, firstRow), min((band+1)<<shift-1, lastRow)
		first, last := s.columns(top, bottom)
		if s.effort--; s.effort < 0 {
			return false
		}
		if level > 0 {
			if solid.any(band, first>>shift, last>>shift) && !t.passes(s, level-1, top, bottom) {
				return false
			}
			continue
		}
		for x := first; x <= last; x = x | 63 + 1 {
			for walls := solid.from(band, x, last); walls != 0; walls &= walls - 1 {
				if s.effort--; s.effort < 0 || sweeps(s.a, s.b, s.radius, x+bits.TrailingZeros64(walls), band) {
					return false
				}
			}
		}
	}
	return true
}

// sweeps reports whether a body going from a to b overlaps a cell on the way.
func sweeps(a, b Vec2, radius float64, x, y int) bool {
	d, toCell := geom.Sub(b, a), geom.Sub(middle(x, y), a)
	left, top := float64(x), float64(y)
	aside := math.Abs(float64(d.X*toCell.Y) - float64(d.Y*toCell.X))
	if aside <= (math.Abs(d.X)+math.Abs(d.Y))/2 &&
		max(a.X, b.X) >= left && min(a.X, b.X) <= left+1 && max(a.Y, b.Y) >= top && min(a.Y, b.Y) <= top+1 {
		return true
	}
	// The segment misses the cell, so they are nearest at an end or at a corner.
	limit := float64(radius * radius)
	if geom.DistanceSquared(a, nearestIn(x, y, a, 0)) < limit || geom.DistanceSquared(b, nearestIn(x, y, b, 0)) < limit {
		return true
	}
	span := geom.Dot(d, d)
	for corner := range 4 {
		v := geom.Sub(Vec2{X: float64(x + corner&1), Y: float64(y + corner>>1)}, a)
		along, across := geom.Dot(v, d), float64(d.X*v.Y)-float64(d.Y*v.X)
		if along > 0 && along < span && float64(across*across) < float64(limit*span) {
			return true
		}
	}
	return false
}
