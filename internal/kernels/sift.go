package kernels

import (
	"unsafe"

	"github.com/thicket/thicket/internal/geom"
)

// These kernels keep some of a list of rows, in order and without a branch, since which are kept cannot be predicted.
// The result is in into, which may be where the list itself begins.

// Nonzero keeps the rows whose field is not zero. Of a longer field it looks at four bytes.
func Nonzero[R Row, F any](rows []R, field Field[F], into *[Window]R) []R {
	return match(rows, field, 0, false, into)
}

// Zero keeps the rows that [Nonzero] does not.
func Zero[R Row, F any](rows []R, field Field[F], into *[Window]R) []R {
	return match(rows, field, 0, true, into)
}

// Split parts a list that is not empty into the rows whose field is the same as the first's, and the rest.
func Split[R Row](rows []R, field Field[uint32], alike, unlike *[Window]R) (same, rest []R) {
	first := wordAt(field.rows[rows[0]], field.offset)
	if same = match(rows, field, first, true, alike); len(same) == len(rows) {
		return same, nil
	}
	return same, match(rows, field, first, false, unlike)
}

func match[R Row, F any](rows []R, field Field[F], want uint32, equal bool, into *[Window]R) []R {
	offset, bits := field.word()
	if a := field.array; a.sweeps(len(rows)) {
		return into[:matchAVX2(raw(a), raw(into), (*byte)(unsafe.Add(a.First, offset)), bits, want, -uint32(one(!equal)))]
	}
	kept, flip := 0, one(!equal)
	for _, row := range rows {
		into[uint8(kept)] = row
		kept += one(wordAt(field.rows[uint8(row)], offset)&bits == want) ^ flip
	}
	return into[:kept]
}

// Beyond keeps the rows whose two points are a squared distance of limit or more apart.
func Beyond[R Row](rows []R, from Column[geom.Vec2], to Field[geom.Vec2], limit float64, into *[Window]R) []R {
	if from.array != nil && to.array.sweeps(len(rows)) {
		return into[:beyondAVX2(raw(to.array), raw(into), to.first(), (*byte)(from.array.First), limit)]
	}
	kept := 0
	for _, row := range rows {
		into[uint8(kept)] = row
		kept += one(geom.DistanceSquared(*from.At(uint8(row)), *to.at(uint8(row))) >= limit)
	}
	return into[:kept]
}

// Screen is a map of squares, marked where something may be within Reach. The assembly relies on the order of the fields.
type Screen struct {
	Low     geom.Vec2 // the corner of the first square
	PerUnit float64   // squares
	Reach   float64
	// LastCol and LastRow are below 1<<31.
	LastCol, LastRow uint32
	Near             []uint8 // 0 or 1
}

// Square returns the number of the square that a point is in. Whatever is off the map counts as in the last column or row.
func (s *Screen) Square(at geom.Vec2) uint32 {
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
func Screened[R Row](rows []R, from Column[geom.Vec2], ranges Field[float64], s *Screen, into *[Window]R, squares *[Window]uint32) []R {
	if from.array != nil && ranges.array.sweeps(len(rows)) {
		return into[:screenAVX2(raw(ranges.array), raw(into), ranges.first(), (*byte)(from.array.First), raw(s), raw(squares))]
	}
	kept := 0
	for _, row := range rows {
		square := s.Square(*from.At(uint8(row)))
		into[uint8(kept)], squares[uint8(row)] = row, square
		kept += int(s.Near[square]) | one(*ranges.at(uint8(row)) > s.Reach)
	}
	return into[:kept]
}
