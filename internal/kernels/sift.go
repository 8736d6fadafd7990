package kernels

import (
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
	done, kept := grouped(len(rows), 8), 0
	if done > 0 {
		kept = matchAVX2(start(rows), done, raw(into), raw(field.rows), offset, bits, want, -uint32(one(!equal)))
	}
	for _, row := range rows[done:] {
		into[uint8(kept)] = row
		kept += one((wordAt(field.rows[row], offset)&bits == want) == equal)
	}
	return into[:kept]
}

// Beyond keeps the rows whose two points are a squared distance of limit or more apart.
func Beyond[R Row](rows []R, from Column[geom.Vec2], to Field[geom.Vec2], limit float64, into *[Window]R) []R {
	done, kept := grouped(len(rows), 8), 0
	if done > 0 {
		kept = beyondAVX2(start(rows), done, raw(into), raw(from.rows), raw(to.rows), to.offset, limit)
	}
	for _, row := range rows[done:] {
		into[uint8(kept)] = row
		kept += one(geom.DistanceSquared(*from.At(uint8(row)), *to.at(uint8(row))) >= limit)
	}
	return into[:kept]
}

// Screen is a map of squares, with a bit for each from which something may be within Reach.
// The assembly relies on the order of the fields.
type Screen struct {
	Low     geom.Vec2 // the corner of the first square
	Last    geom.Vec2 // the numbers of the last column and row
	PerUnit float64   // squares
	Reach   float64
	Cols    uint32
	Near    []uint32
}

// Square returns the number of the square that a point is in, or else of the nearest. A NaN is in the first.
func (s *Screen) Square(at geom.Vec2) uint32 {
	return clamped((at.Y-s.Low.Y)*s.PerUnit, s.Last.Y)*s.Cols + clamped((at.X-s.Low.X)*s.PerUnit, s.Last.X)
}

func clamped(v, last float64) uint32 {
	if !(v > 0) {
		return 0
	}
	if v > last {
		v = last
	}
	return uint32(int32(v))
}

// Screened keeps the rows that are in a marked square, or whose range is more than the screen's reach.
func Screened[R Row](rows []R, from Column[geom.Vec2], ranges Field[float64], s *Screen, into *[Window]R) []R {
	done, kept := grouped(len(rows), 8), 0
	if done > 0 {
		kept = screenAVX2(start(rows), done, raw(into), raw(from.rows), raw(ranges.rows), ranges.offset, raw(s))
	}
	for _, row := range rows[done:] {
		square := s.Square(*from.At(uint8(row)))
		into[uint8(kept)] = row
		kept += int(s.Near[square/32]>>(square%32)&1) | one(*ranges.at(uint8(row)) > s.Reach)
	}
	return into[:kept]
}
