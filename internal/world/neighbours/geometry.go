package neighbours

import (
	"math"
	"math/bits"

	dmath "github.com/yohamta/donburi/features/math"
)

// Only squaredLength decides whether an item matches. The arithmetic that picks
// cells errs towards too many, by these margins, so its rounding never shows.
const (
	margin     = 1e-9   // relative
	cellMargin = 1e-5   // in cells
	tiny       = 1e-150 // covers every length whose square underflows
	huge       = 1e150  // a length whose square does not overflow
)

func finite(v dmath.Vec2) bool {
	return float64(v.X*0)+float64(v.Y*0) == 0
}

func squaredLength(dx, dy float64) float64 {
	return float64(dx*dx) + float64(dy*dy)
}

// interval is a closed range on one axis.
type interval struct{ low, high float64 }

// gap is the distance from v to the interval.
func (i interval) gap(v float64) float64 {
	if v < i.low {
		return i.low - v
	}
	if v > i.high {
		return v - i.high
	}
	return 0
}

// length is capped so that it stays finite.
func (i interval) length() float64 {
	return min(i.high-i.low, huge)
}

func (i *interval) include(v float64) {
	if v < i.low {
		i.low = v
	}
	if v > i.high {
		i.high = v
	}
}

type box struct{ x, y interval }

// nothing is the bounds of no points.
var nothing = box{interval{math.Inf(1), math.Inf(-1)}, interval{math.Inf(1), math.Inf(-1)}}

func boundsOf(points []point) box { return nothing.including(points) }

func (b box) including(points []point) box {
	x, y := b.x, b.y
	for i := range points {
		x.include(points[i].X)
		y.include(points[i].Y)
	}
	return box{x, y}
}

// squaredGap is never more than the squared distance to any point in the box.
func (b *box) squaredGap(from dmath.Vec2) float64 {
	return squaredLength(b.x.gap(from.X), b.y.gap(from.Y))
}

// squaredGapTo is never more than the squared distance between a point in one box and a point in the other.
func (b *box) squaredGapTo(o *box) float64 {
	return squaredLength(max(b.x.low-o.x.high, o.x.low-b.x.high, 0), max(b.y.low-o.y.high, o.y.low-b.y.high, 0))
}

// halfChord is how far a circle of squared radius limit extends to either side,
// along a line that passes gap from its centre. It is NaN if the line misses.
func halfChord(limit, gap float64) float64 {
	if gap > huge {
		gap = huge
	}
	return math.Sqrt(float64(limit*(1+margin))-float64(gap*gap)) + tiny
}

// clampCell turns a coordinate, measured in cells, into an index from 0 to last.
func clampCell(v float64, last int) int {
	if v > 1<<30 {
		v = 1 << 30
	} else if v < -1<<30 {
		v = 0
	}
	return atMost(atLeast(int(v), 0), last)
}

// atLeast and atMost are max and min for indices. The compiler would use a branch there, which queries mispredict.
func atLeast(v, low int) int { return v - (v-low)&((v-low)>>(bits.UintSize-1)) }
func atMost(v, high int) int { return v + (high-v)&((high-v)>>(bits.UintSize-1)) }

func validCircle(centre dmath.Vec2, radius float64) bool {
	return radius >= 0 && finite(centre)
}
