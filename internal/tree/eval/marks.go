package eval

import (
	"encoding/binary"

	"github.com/thicket/thicket/internal/base/simd"
)

// marks holds one byte a row. Loops write bytes, which needs no branch, and planes turns them into masks.
type marks [ChunkSize]byte

// uniform is the results of a batch in which all agents have the same.
var uniform = func() (all [Running + 1]marks) {
	for status := range all {
		for row := range all[status] {
			all[status][row] = byte(status)
		}
	}
	return all
}()

// fill gives at least the rows of in the same mark.
func (k *marks) fill(in Mask, with Status) {
	if in.inFirstWord() {
		*(*[64]byte)(k[:]) = [64]byte(uniform[with&3][:])
	} else {
		*k = uniform[with&3]
	}
}

// Planes returns the rows of in whose byte has bit 0 set, and those whose byte has bit 1 set.
func (k *marks) Planes(in Mask) (bit0, bit1 Mask) {
	switch {
	case !in.inFirstWord():
		var out [2]simd.Set
		simd.Planes((*[ChunkSize]byte)(k), &simd.Set{in.a, in.b, in.c, in.d}, &out)
		return (*maskBuilder)(&out[0]).mask().And(in), (*maskBuilder)(&out[1]).mask().And(in)
	case in.a < 1<<16: // a product gathers one bit of each byte in its top byte
		const eachByte, gather = 0x0101010101010101, 0x0102040810204080
		low, high := binary.LittleEndian.Uint64(k[:]), binary.LittleEndian.Uint64(k[8:])
		bit0.a = low&eachByte*gather>>56 | high&eachByte*gather>>56<<8
		bit1.a = low>>1&eachByte*gather>>56 | high>>1&eachByte*gather>>56<<8
	default:
		bit0.a, bit1.a = simd.PlanesOfWord((*[64]byte)(k[:]))
	}
	return Mask{a: bit0.a & in.a}, Mask{a: bit1.a & in.a}
}

func Mark(set bool) byte {
	if set {
		return 1
	}
	return 0
}
