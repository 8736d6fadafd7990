package eval

import (
	"math/bits"

	"github.com/thicket/thicket/internal/base/simd"
)

// ChunkSize is the most agents that one [Chunk], and so one [Batch], holds.
const ChunkSize = 256

// Row is an agent's place in its chunk. It indexes everything that a [Batch] hands out.
type Row = uint8

// Mask is a set of rows. The zero Mask is empty.
type Mask struct {
	// Four fields, not an array: the compiler keeps a struct in registers and an array in memory.
	a, b, c, d uint64
}

// And returns the rows in both sets.
func (m Mask) And(o Mask) Mask { return Mask{m.a & o.a, m.b & o.b, m.c & o.c, m.d & o.d} }

// Or returns the rows in either set.
func (m Mask) Or(o Mask) Mask { return Mask{m.a | o.a, m.b | o.b, m.c | o.c, m.d | o.d} }

// Minus returns the rows of m that are not in o.
func (m Mask) Minus(o Mask) Mask { return Mask{m.a &^ o.a, m.b &^ o.b, m.c &^ o.c, m.d &^ o.d} }

func (m Mask) flipped(o Mask) Mask { return Mask{m.a ^ o.a, m.b ^ o.b, m.c ^ o.c, m.d ^ o.d} }

// inFirstWord is true of all the sets of a small chunk, for which there are short cuts.
func (m Mask) inFirstWord() bool { return m.b|m.c|m.d == 0 }

// Empty reports whether the set has no rows.
func (m Mask) Empty() bool { return m.a|m.b|m.c|m.d == 0 }

// Count returns the number of rows in the set.
func (m Mask) Count() int {
	return bits.OnesCount64(m.a) + bits.OnesCount64(m.b) + bits.OnesCount64(m.c) + bits.OnesCount64(m.d)
}

// Has reports whether row is in the set.
func (m Mask) Has(row Row) bool { return m.words()[row>>6]>>(row&63)&1 != 0 }

// With returns the set with row added.
func (m Mask) With(row Row) Mask {
	bit := uint64(1) << (row & 63)
	in := func(word Row) uint64 { return bit & -uint64(Mark(row>>6 == word)) }
	return m.Or(Mask{in(0), in(1), in(2), in(3)})
}

// MaskOf returns the set of some rows.
func MaskOf(rows []Row) Mask {
	var set maskBuilder
	for _, row := range rows {
		set.add(row)
	}
	return set.mask()
}

// Rows lists the set in rising order, in buffer.
func (m Mask) Rows(buffer *[ChunkSize]Row) []Row {
	if m.a&m.b&m.c&m.d == ^uint64(0) {
		*buffer = everyRow
		return buffer[:]
	}
	if m.inFirstWord() {
		return simd.ListOne(m.a, buffer)
	}
	return simd.List(&simd.Set{m.a, m.b, m.c, m.d}, buffer)
}

func maskOfSet(s simd.Set) Mask { return Mask{s[0], s[1], s[2], s[3]} }

func (m Mask) words() [4]uint64 { return [4]uint64{m.a, m.b, m.c, m.d} }

// maskBuilder is a Mask in memory, where a row can index its word.
type maskBuilder [4]uint64

func (b *maskBuilder) add(row Row) { b[row>>6] |= 1 << (row & 63) }

func (b *maskBuilder) mask() Mask { return Mask{b[0], b[1], b[2], b[3]} }

// first returns the lowest row of a set that is not empty.
func (m Mask) first() Row {
	for i, word := range m.words() {
		if word != 0 {
			return Row(i*64 + bits.TrailingZeros64(word))
		}
	}
	return 0
}

var everyRow = func() (rows [ChunkSize]Row) {
	for i := range rows {
		rows[i] = Row(i)
	}
	return rows
}()
