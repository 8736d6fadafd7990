package simd

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// Set has a bit for each row.
type Set = [Window / 64]uint64

const eachByte = 0x0101010101010101

// setBits holds, for each byte, the positions of its set bits, one a byte.
var setBits = func() (table [256]uint64) {
	for set := range table {
		for bit := 7; bit >= 0; bit-- {
			if set>>bit&1 != 0 {
				table[set] = table[set]<<8 | uint64(bit)
			}
		}
	}
	return table
}()

// bitCounts is quicker than bits.OnesCount8 where that has to ask what the processor has.
var bitCounts = func() (table [256]uint8) {
	for set := range table {
		table[set] = uint8(bits.OnesCount(uint(set)))
	}
	return table
}()

// List returns the rows of a set in rising order, in into.
func List[R Row](set *Set, into *[Window]R) []R {
	if vector {
		return into[:listAVX2(raw(set), raw(into))]
	}
	count := 0
	for i, word := range set {
		count = listWord((*[Window]byte)(unsafe.Pointer(into)), count, 64*i, word)
	}
	return into[:count]
}

// ListOne is [List] for a set of the first 64 rows.
func ListOne[R Row](word uint64, into *[Window]R) []R {
	return into[:listWord((*[Window]byte)(unsafe.Pointer(into)), 0, 0, word)]
}

// listWord adds a word's rows, which count from base, to those in a list. It writes past their end, since the end of a short
// loop cannot be predicted; count never passes base, so what it writes fits.
func listWord(list *[Window]byte, count, base int, word uint64) int {
	if second := word & (word - 1); second&(second-1) == 0 {
		list[uint8(count)], list[uint8(count+1)] = byte(base+bits.TrailingZeros64(word)), byte(base+bits.TrailingZeros64(second))
		return count + one(word != 0) + one(second != 0)
	}
	// Eight rows at a time from a table, so the cost does not depend on which bits are set.
	put := func(octet uint8, offsets uint64) {
		binary.LittleEndian.PutUint64((*[8]byte)(unsafe.Add(unsafe.Pointer(list), count))[:], setBits[octet]+offsets)
		count += int(bitCounts[octet])
	}
	offsets := uint64(base) * eachByte
	for range 4 {
		put(uint8(word), offsets)
		put(uint8(word>>8), offsets+8*eachByte)
		if offsets, word = offsets+16*eachByte, word>>16; base == 0 && word == 0 {
			break // a rare tree's few agents
		}
	}
	return count
}

// Planes gathers bit 0 of each byte into out[0], and bit 1 into out[1], at least for the rows of a set.
func Planes(marks *[Window]byte, of *Set, out *[2]Set) {
	if vector {
		planesAVX2(raw(marks), raw(out))
		return
	}
	for word := range out[0] {
		if of[word] != 0 {
			out[0][word], out[1][word] = PlanesOfWord((*[64]byte)(marks[64*word:]))
		}
	}
}

// PlanesOfWord is [Planes] for 64 bytes.
func PlanesOfWord(k *[64]byte) (bit0, bit1 uint64) {
	// Stacking the eight loads puts row 8i+j at bit i of byte j, which is the transpose of where it belongs.
	at := func(i int) uint64 { return binary.LittleEndian.Uint64(k[8*i:]) }
	const low2, evens = 3 * eachByte, 0x55 * eachByte
	a := at(0)&low2 | at(2)&low2<<2 | at(4)&low2<<4 | at(6)&low2<<6
	b := at(1)&low2 | at(3)&low2<<2 | at(5)&low2<<4 | at(7)&low2<<6
	return transpose(a&evens | b&evens<<1), transpose(a>>1&evens | b&^evens)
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

// Marks is how a loop keeps some rows without a branch. Writing each row to the end of a list would do too, but then
// each store's address waits for the test before it, and some processors hold all later loads back until they know it.
type Marks [Window]bool

// Marked returns the marked rows, which are among some that are in rising order, in into.
func Marked[R Row](marks *Marks, among []R, into *[Window]R) []R {
	bytes := (*[Window]byte)(unsafe.Pointer(marks))
	switch {
	case len(among) == 0:
		return nil
	case among[len(among)-1] < 64:
		return ListOne(gather((*[64]byte)(bytes[:]), int(among[len(among)-1])), into)
	}
	var planes [2]Set
	if vector {
		planesAVX2(raw(bytes), raw(&planes))
	} else {
		for word := range int(among[len(among)-1])/64 + 1 {
			planes[0][word] = gather((*[64]byte)(bytes[64*word:]), 63)
		}
	}
	return List(&planes[0], into)
}

// gather makes bits of bytes that are 0 or 1, as far as the last: a product takes eight of them to its top byte.
func gather(marks *[64]byte, last int) (word uint64) {
	for i := 0; i <= last; i += 8 {
		word |= binary.LittleEndian.Uint64(marks[i&56:]) * 0x0102040810204080 >> 56 << (i & 63)
	}
	return word
}
