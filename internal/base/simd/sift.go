package simd

import "unsafe"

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
	var kept Marks
	for _, row := range rows {
		kept[uint8(row)] = (wordAt(field.rows[uint8(row)], offset)&bits == want) == equal
	}
	return Marked(&kept, rows, into)
}

// Beyond keeps the rows whose two points are a squared distance of limit or more apart.
func Beyond[R Row, V Vec2](rows []R, from Column[V], to Field[V], limit float64, into *[Window]R) []R {
	if from.array != nil && to.array.sweeps(len(rows)) {
		return into[:beyondAVX2(raw(to.array), raw(into), to.first(), (*byte)(from.array.First), limit)]
	}
	var kept Marks
	for _, row := range rows {
		a, b := (*vec)(from.rows[uint8(row)]), (*vec)(unsafe.Add(to.rows[uint8(row)], to.offset))
		kept[uint8(row)] = squared(a.X-b.X, a.Y-b.Y) >= limit
	}
	return Marked(&kept, rows, into)
}

// squared rounds each product, which keeps the compiler from fusing it with the sum.
func squared(x, y float64) float64 { return float64(x*x) + float64(y*y) }
