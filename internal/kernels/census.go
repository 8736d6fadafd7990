package kernels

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

// InPlace returns how many pointers, from the first, lead to the seat beside them, or have seat 0 there. A seat is an index
// into arrays, times [Window], plus the index of an element. arrays must have an entry for each, and size must fit 32 bits.
func InPlace(pointers []unsafe.Pointer, seats []uint32, arrays []unsafe.Pointer, size uintptr) (same int) {
	seats = seats[:len(pointers)]
	for same < len(seats) {
		if count := grouped(len(seats)-same, 8); count > 0 {
			same += inPlaceAVX2(start(pointers[same:]), start(seats[same:]), count, start(arrays), size)
		}
		for end := min(same+16, len(seats)); same < end; same++ {
			if seat := seats[same]; uintptr(pointers[same]) != uintptr(arrays[seat/Window])+uintptr(seat%Window)*size && seat != 0 {
				return same
			}
		}
	}
	return same
}
