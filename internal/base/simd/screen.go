package simd

import "unsafe"

// Screen is a map of squares, marked where something may be within Reach. The assembly relies on the order of the fields.
type Screen struct {
	Low     vec     // the corner of the first square
	PerUnit float64 // squares
	Reach   float64
	// LastCol and LastRow are below 1<<31.
	LastCol, LastRow uint32
	Near             []uint8 // 0 or 1
}

// Square returns the number of the square that a point is in. Whatever is off the map counts as in the last column or row.
func (s *Screen) Square(at vec) uint32 {
	return clamped((at.Y-s.Low.Y)*s.PerUnit, s.LastRow)*(s.LastCol+1) + clamped((at.X-s.Low.X)*s.PerUnit, s.LastCol)
}

func clamped(v float64, last uint32) uint32 {
	if v > -1 && v < 1<<31 {
		return min(uint32(int32(v)), last)
	}
	return last
}

// Screened keeps the rows that are in a marked square, or whose range is more than the screen's reach.
// It notes each row's square in squares.
func Screened[R Row, V Vec2](rows []R, from Column[V], ranges Field[float64], s *Screen, into *[Window]R, squares *[Window]uint32) []R {
	if from.array != nil && ranges.array.sweeps(len(rows)) {
		return into[:screenAVX2(raw(ranges.array), raw(into), ranges.first(), (*byte)(from.array.First), raw(s), raw(squares))]
	}
	var kept Marks
	for _, row := range rows {
		square, far := s.Square(*(*vec)(from.rows[uint8(row)])), *(*float64)(unsafe.Add(ranges.rows[uint8(row)], ranges.offset)) > s.Reach
		squares[uint8(row)], kept[uint8(row)] = square, int(s.Near[square])|one(far) != 0
	}
	return Marked(&kept, rows, into)
}

// Squares notes the [Screen.Square] of each point.
func Squares(points []Point, s *Screen, squares []uint32) {
	squares = squares[:len(points)]
	done := grouped(len(points), 8)
	if done > 0 {
		squaresAVX2(start(points), done, raw(s), start(squares))
	}
	for i := done; i < len(points); i++ {
		squares[i] = s.Square(vec{points[i].X, points[i].Y})
	}
}
