package rewind

import (
	"encoding/binary"
	"math"
	"math/bits"
	"unsafe"
)

// A number is hashed as it would be on 64 bits, and all NaNs as one, since their bits depend on the processor.

const nan = 0x7ff8 << 48

func floatAt(at unsafe.Pointer) uint64 {
	if n := *(*uint64)(at); n<<1 <= 0x7ff<<53 {
		return n
	}
	return nan
}

func float32At(at unsafe.Pointer) uint64 {
	if n := *(*uint32)(at); n<<1 <= 0xff<<24 {
		return uint64(n)
	}
	return nan
}

// step is how many bytes of a term of numbers are hashed at once.
func (kind partKind) step() uintptr {
	if kind == intsPart || kind == uintsPart || kind == floats32Part {
		return 4
	}
	return 8
}

// numberAt reads one step, or what is left of a term.
func numberAt(kind partKind, at unsafe.Pointer, left uintptr) (n uint64) {
	switch {
	case kind == floatsPart:
		return floatAt(at)
	case kind == floats32Part:
		return float32At(at)
	case kind == intsPart:
		return uint64(*(*int32)(at))
	case kind == uintsPart:
		return uint64(*(*uint32)(at))
	case left >= 8:
		return binary.LittleEndian.Uint64((*[8]byte)(at)[:])
	}
	for i, b := range bytesAt(at, left) {
		n |= uint64(b) << (8 * i)
	}
	return n
}

func mixNumbers(hash uint64, kind partKind, at unsafe.Pointer, size uintptr) uint64 {
	switch kind {
	case bytesPart, wordsPart:
		return mixBytes(hash, bytesAt(at, size))
	case floatsPart:
		for offset := uintptr(0); offset < size; offset += 8 {
			hash = Mix(hash, floatAt(unsafe.Add(at, offset)))
		}
	default:
		for offset := uintptr(0); offset < size; offset += 4 {
			hash = Mix(hash, numberAt(kind, unsafe.Add(at, offset), 4))
		}
	}
	return hash
}

// addNumbers adds a hash of each step of a term to each cell's sum, and returns the last key that it used.
// Each step has a key of its own, so that no two can trade values unseen. The usual kinds have loops of their own, with no calls.
func addNumbers(sums []uint64, cells []unsafe.Pointer, term *part, size uintptr, key uint64) uint64 {
	for offset, end := term.offset, term.offset+term.size; offset < end; offset += term.kind.step() {
		switch key = finish(key); {
		case term.kind == floatsPart && end-offset >= 16:
			addVectors(sums, cells, offset, key, finish(key))
			offset, key = offset+8, finish(key)
		case term.kind == floatsPart:
			addFloats(sums, cells, offset, key)
		case term.kind == floats32Part:
			addFloats32(sums, cells, offset, key)
		case term.kind <= wordsPart && size >= 8:
			from := min(offset, size-8) // a whole word is read, but within the value
			addWords(sums, cells, from, 8*(offset-from), math.MaxUint64>>(64-8*min(end-offset, 8)), key)
		default:
			for i, cell := range cells {
				if cell != nil {
					sums[i] += fold(numberAt(term.kind, unsafe.Add(cell, offset), end-offset) ^ key)
				}
			}
		}
	}
	return key
}

func fold(n uint64) uint64 {
	high, low := bits.Mul64(n, 0x9e3779b97f4a7c15)
	return high ^ low
}

func addWords(sums []uint64, cells []unsafe.Pointer, offset, shift uintptr, mask, key uint64) {
	sums = sums[:len(cells)]
	for i, cell := range cells {
		if cell != nil {
			sums[i] += fold(binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(cell, offset))[:])>>(shift&63)&mask ^ key)
		}
	}
}

func addVectors(sums []uint64, cells []unsafe.Pointer, offset uintptr, xKey, yKey uint64) {
	sums = sums[:len(cells)]
	for i, cell := range cells {
		if cell != nil {
			sums[i] += fold(floatAt(unsafe.Add(cell, offset))^xKey) + fold(floatAt(unsafe.Add(cell, offset+8))^yKey)
		}
	}
}

func addFloats(sums []uint64, cells []unsafe.Pointer, offset uintptr, key uint64) {
	sums = sums[:len(cells)]
	for i, cell := range cells {
		if cell != nil {
			sums[i] += fold(floatAt(unsafe.Add(cell, offset)) ^ key)
		}
	}
}

func addFloats32(sums []uint64, cells []unsafe.Pointer, offset uintptr, key uint64) {
	sums = sums[:len(cells)]
	for i, cell := range cells {
		if cell != nil {
			sums[i] += fold(float32At(unsafe.Add(cell, offset)) ^ key)
		}
	}
}
