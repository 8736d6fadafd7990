package bt

import (
	"encoding/binary"
	"math/bits"
)

// ChunkSize is the most agents that one [Chunk], and so one [Batch], holds.
const ChunkSize = 256

// Row is an agent's place in its chunk. It indexes everything that a [Batch] hands out.
type Row uint8

// Mask is a set of rows. The zero Mask is empty.
// It is for hosts; a game does not need it.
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
	in := func(word Row) uint64 { return bit & -uint64(mark(row>>6 == word)) }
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
	n := listWord(buffer, 0, 0, m.a)
	if m.b|m.c|m.d != 0 {
		n = listWord(buffer, n, 64, m.b)
		n = listWord(buffer, n, 128, m.c)
		n = listWord(buffer, n, 192, m.d)
	}
	return buffer[:n]
}

// listWord adds a word's rows to the n in buffer. It writes past their end, since the end of a short
// loop cannot be predicted; n never passes base, so what it writes fits.
func listWord(buffer *[ChunkSize]Row, n, base int, word uint64) int {
	if second := word & (word - 1); second&(second-1) == 0 {
		buffer[Row(n)], buffer[Row(n+1)] = Row(base+bits.TrailingZeros64(word)), Row(base+bits.TrailingZeros64(second))
		return n + int(mark(word != 0)+mark(second != 0))
	}
	// Eight rows at a time from a table, so the cost does not depend on which bits are set.
	offsets := uint64(base) * eachByte
	for range 4 {
		low, high := &octets[uint8(word)], &octets[uint8(word>>8)]
		putRows(buffer, n, low.rows+offsets)
		putRows(buffer, n+low.count, high.rows+offsets+8*eachByte)
		n += low.count + high.count
		if offsets, word = offsets+16*eachByte, word>>16; base == 0 && word == 0 {
			break // a rare tree's few agents
		}
	}
	return n
}

// putRows compiles to one store.
func putRows(buffer *[ChunkSize]Row, at int, packed uint64) {
	out := buffer[at : at+8]
	out[0], out[1], out[2], out[3] = Row(packed), Row(packed>>8), Row(packed>>16), Row(packed>>24)
	out[4], out[5], out[6], out[7] = Row(packed>>32), Row(packed>>40), Row(packed>>48), Row(packed>>56)
}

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

const eachByte = 0x0101010101010101

// marks holds one byte a row. Loops write bytes, which needs no branch, and planes turns them into masks.
type marks [ChunkSize]byte

// planes returns the rows of in whose byte has bit 0 set, and those whose byte has bit 1 set.
func (k *marks) planes(in Mask) (bit0, bit1 Mask) {
	bit0.a, bit1.a = packWord((*[64]byte)(k[0:]), in.a)
	if in.b|in.c|in.d == 0 {
		return bit0, bit1
	}
	bit0.b, bit1.b = packWord((*[64]byte)(k[64:]), in.b)
	bit0.c, bit1.c = packWord((*[64]byte)(k[128:]), in.c)
	bit0.d, bit1.d = packWord((*[64]byte)(k[192:]), in.d)
	return bit0, bit1
}

func packWord(k *[64]byte, in uint64) (bit0, bit1 uint64) {
	if in == 0 {
		return 0, 0
	}
	// Stacking the eight loads puts row 8i+j at bit i of byte j, which is the transpose of where it belongs.
	at := func(i int) uint64 { return binary.LittleEndian.Uint64(k[8*i:]) }
	const low2, evens = 3 * eachByte, 0x55 * eachByte
	a := at(0)&low2 | at(2)&low2<<2 | at(4)&low2<<4 | at(6)&low2<<6
	b := at(1)&low2 | at(3)&low2<<2 | at(5)&low2<<4 | at(7)&low2<<6
	return transpose(a&evens|b&evens<<1) & in, transpose(a>>1&evens|b&^evens) & in
}

// transpose mirrors a square of 8 by 8 bits, one line a byte, in its diagonal.
func transpose(x uint64) uint64 {
	t := (x ^ x>>7) & 0x00aa00aa00aa00aa
	x ^= t ^ t<<7
	t = (x ^ x>>14) & 0x0000cccc0000cccc
	x ^= t ^ t<<14
	t = (x ^ x>>28) & 0x00000000f0f0f0f0
	return x ^ t ^ t<<28
}

func mark(set bool) byte {
	if set {
		return 1
	}
	return 0
}

type octet struct {
	rows  uint64 // the positions of the set bits, one a byte
	count int
}

var everyRow, octets = func() (rows [ChunkSize]Row, table [256]octet) {
	for i := range table {
		rows[i] = Row(i)
		for bit := range 8 {
			if i>>bit&1 != 0 {
				table[i].rows |= uint64(bit) << (8 * table[i].count)
				table[i].count++
			}
		}
	}
	return rows, table
}()
