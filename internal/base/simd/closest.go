package simd

import (
	"math"
)

// Point is something that can be found. The assembly relies on its layout.
type Point struct {
	X, Y   float64
	Entity uint64
	Item   int32
	Layers uint32
}

// Run is a range of points.
type Run struct{ Begin, End int32 }

// Width is how many searches [Closest] does at once.
const Width = 8

// Searches is the queries of [Closest] and their answers. The assembly relies on its layout.
type Searches struct {
	X, Y   [Width]float64
	Except [Width]uint64
	// Least and Next are the two least squared distances, which are equal in a tie, and infinite if there are none.
	Least, Next [Width]float64
	// Index is that of the first point at the least distance.
	Index [Width]int64
}

// Closest measures from each search to each point of some runs, but for the point that is the search's Except.
func Closest(s *Searches, points []Point, runs []Run) {
	if vector {
		closestAVX2(raw(s), start(points), start(runs), len(runs))
		return
	}
	for lane := range Width {
		x, y, except := s.X[lane], s.Y[lane], s.Except[lane]
		least, next, index := math.Inf(1), math.Inf(1), int64(0)
		for _, run := range runs {
			for i := range points[run.Begin:run.End] {
				p := &points[int(run.Begin)+i]
				if d := squared(p.X-x, p.Y-y); d < next && p.Entity != except {
					if next = d; d < least {
						least, next, index = d, least, int64(run.Begin)+int64(i)
					}
				}
			}
		}
		s.Least[lane], s.Next[lane], s.Index[lane] = least, next, index
	}
}
