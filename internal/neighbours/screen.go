package neighbours

import (
	"math/bits"

	dmath "github.com/yohamta/donburi/features/math"
)

// screen is a map of a sparse layer, with a bit for each square that has an item in it or next to it.
// Squares are wider than reach, so one look-up settles most queries, and the map is small enough to stay in the cache.
type screen struct {
	reach      float64 // negative if the layer has no map
	low        dmath.Vec2
	perUnit    float64
	cols, rows uint
	near       []uint64
}

// MayFind is a quick test that is false only if a query with these arguments would find nothing.
// It is worth asking first when many queries are expected to.
func (g *Grid) MayFind(from dmath.Vec2, radius float64, layers uint32) bool {
	var near uint64
	for rest := layers & g.inUse; rest != 0; rest &= rest - 1 {
		l := g.layers[bits.TrailingZeros32(rest)]
		if s := &l.screen; radius <= s.reach {
			// Off the map there is nothing to find, so it does no harm that such a conversion may give any number.
			if col, row := s.square(from.X, s.low.X), s.square(from.Y, s.low.Y); col < s.cols && row < s.rows {
				square := row*s.cols + col
				near |= s.near[square/64] >> (square % 64)
			}
		} else {
			b, reach := &l.root.box, float64(radius*(1+margin))+tiny
			near |= bit(from.X-b.x.high <= reach)&bit(b.x.low-from.X <= reach)&bit(from.Y-b.y.high <= reach)&bit(b.y.low-from.Y <= reach) |
				bit(radius > huge) // its square may overflow, and then it finds all
		}
	}
	return near&1 != 0
}

// bit lets tests that cannot be predicted be combined without a branch.
func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// square leaves a border of one square round the items.
func (s *screen) square(v, low float64) uint { return uint(int(float64((v-low)*s.perUnit) + 1)) }

// build maps points if they leave much of their area out of reach, unless the map would dwarf them.
func (s *screen) build(points []point, b box, reach float64) {
	const maxSquaresPerPoint = 1024
	s.reach, s.low, s.perUnit = -1, dmath.Vec2{X: b.x.low, Y: b.y.low}, 1/(reach*(1+cellMargin))
	squares := (float64((b.x.high-b.x.low)*s.perUnit) + 3) * (float64((b.y.high-b.y.low)*s.perUnit) + 3)
	worthwhile := squares > 4*float64(len(points)) && squares < min(maxSquaresPerPoint*float64(len(points)), 1<<30)
	if usable := reach > tiny && reach < huge; !usable || !worthwhile {
		return
	}
	s.reach, s.cols, s.rows = reach, s.square(b.x.high, s.low.X)+2, s.square(b.y.high, s.low.Y)+2
	s.near = resize(s.near, int(s.cols*s.rows/64+2))
	clear(s.near)
	for i := range points {
		corner := (s.square(points[i].y, s.low.Y)-1)*s.cols + s.square(points[i].x, s.low.X) - 1
		for row := range uint(3) {
			first := corner + row*s.cols
			s.near[first/64] |= 0b111 << (first % 64)
			s.near[first/64+1] |= 0b111 >> (64 - first%64)
		}
	}
}
