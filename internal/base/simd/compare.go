package simd

import "unsafe"

// SameIDs returns for how many entities, from the first, the upper half is the id beside it.
func SameIDs[E ~uint64](entities []E, ids []uint32) int {
	ids = ids[:len(entities)]
	same := grouped(len(ids), 8)
	if same > 0 {
		same = sameIDsAVX2(start(entities), start(ids), same)
	}
	for same < len(ids) && uint32(entities[same]>>32) == ids[same] {
		same++
	}
	return same
}

// Rising returns for how many seats, from the first, each is one more than the one before.
func Rising(seats []uint32) int {
	same := grouped(len(seats), 8)
	if same > 0 {
		same = risingAVX2(start(seats), same)
	}
	for same < len(seats) && seats[same] == seats[0]+uint32(same) {
		same++
	}
	return same
}

// Strided returns how many pointers, from the first, lead to the elements of an array one after another.
// size must fit 32 bits.
func Strided(pointers []unsafe.Pointer, first, size uintptr) int {
	same := grouped(len(pointers), 16)
	if same > 0 {
		same = stridedAVX2(start(pointers), same, first, size)
	}
	for same < len(pointers) && uintptr(pointers[same]) == first+uintptr(same)*size {
		same++
	}
	return same
}

// InPlace returns how many pointers, from the first, lead to the seat beside them, or have seat 0 there. A seat is an index
// into arrays, times [Window], plus the index of an element. arrays must have an entry for each, and size must fit 32 bits.
func InPlace(pointers []unsafe.Pointer, seats []uint32, arrays []unsafe.Pointer, size uintptr) int {
	seats = seats[:len(pointers)]
	same := grouped(len(seats), 8)
	if same > 0 {
		same = inPlaceAVX2(start(pointers), start(seats), same, start(arrays), size)
	}
	for ; same < len(seats); same++ {
		if seat := seats[same]; uintptr(pointers[same]) != uintptr(arrays[seat/Window])+uintptr(seat%Window)*size && seat != 0 {
			break
		}
	}
	return same
}

const stampFactor = 0x9e3779b1

// Stamp mixes an entity with a salt. It is never 0.
func Stamp(entity uint64, salt uint32) uint32 {
	return (uint32(entity)*stampFactor + uint32(entity>>32)) ^ salt | 1<<31
}

// stamped is what a stamp begins.
type stamped struct {
	Stamp    uint32
	Interval uint16
}

// AllStamped reports whether each row has the [Stamp] of its entity, and after it a uint16 of at most 1.
// It has no branch in its loop, so that the loads of many rows overlap.
func AllStamped[R Row, E ~uint64](rows []R, field Field[uint32], entities []E, salt uint32) bool {
	if a := field.array; a.sweeps(len(rows)) && len(entities) == a.Count {
		var wrong [Window]R
		return unstampedAVX2(raw(a), raw(&wrong), field.first(), start(entities), salt, stampFactor) == 0
	}
	var stamps uint32
	var intervals uint16
	if count := len(rows); count > 0 && int(rows[count-1]) == count-1 { // the first rows, which need no list
		for row, entity := range entities[:count] {
			held := (*stamped)(unsafe.Add(field.rows[uint8(row)], field.offset))
			stamps, intervals = stamps|(held.Stamp^Stamp(uint64(entity), salt)), intervals|held.Interval
		}
		rows = nil
	}
	for _, row := range rows {
		held := (*stamped)(unsafe.Add(field.rows[uint8(row)], field.offset))
		stamps, intervals = stamps|(held.Stamp^Stamp(uint64(entities[row]), salt)), intervals|held.Interval
	}
	return stamps == 0 && intervals <= 1
}
