package rewind

import (
	"slices"
	"unsafe"
)

// keepCells copies the values that some pointers lead to, as in a column of donburi's. The list must last as long as the copy.
func (im *Image) keepCells(p *plan, cells []unsafe.Pointer) {
	if p.size == 0 || len(cells) == 0 {
		return
	}
	if !p.whole() || slices.Contains(cells, nil) {
		for _, cell := range cells {
			if cell != nil {
				im.keep(p, cell, 1, nil)
			}
		}
		return
	}
	s, start, size := &p.stretch[0], len(im.bytes), int(p.size)*len(cells)
	im.blocks = append(im.blocks, block{cells: cells, count: len(cells), stretch: s})
	im.bytes = slices.Grow(im.bytes, size)[:start+size]
	transfer(im.bytes[start:], cells, p.size, false)
	for i := 0; i < len(cells) && len(s.pointers) > 0; i++ {
		im.copyPointers(s, cells[i])
	}
	for i := 0; i < len(cells) && len(p.links) > 0; i++ {
		im.follow(p, cells[i], nil)
	}
}

func (b *block) scatter(data []byte, pointers []unsafe.Pointer) {
	for i := 0; i < len(b.cells) && len(pointers) > 0; i++ {
		b.restorePointers(b.cells[i], pointers[i*len(b.pointers):])
	}
	transfer(data, b.cells, b.size, true)
}

// transfer copies from cells to data, or back. The usual sizes have loops of their own, since a call for each value takes twice as long.
func transfer(data []byte, cells []unsafe.Pointer, size uintptr, back bool) {
	switch size {
	case 8:
		transferAs[[8]byte](data, cells, back)
	case 16:
		transferAs[[16]byte](data, cells, back)
	case 24:
		transferAs[[24]byte](data, cells, back)
	case 32:
		transferAs[[32]byte](data, cells, back)
	default:
		for i, cell := range cells {
			if live, kept := bytesAt(cell, size), data[uintptr(i)*size:]; back {
				copy(live, kept)
			} else {
				copy(kept, live)
			}
		}
	}
}

func transferAs[T any](data []byte, cells []unsafe.Pointer, back bool) {
	kept := unsafe.Slice((*T)(unsafe.Pointer(&data[0])), len(cells))
	if back {
		for i, cell := range cells {
			*(*T)(cell) = kept[i]
		}
		return
	}
	for i, cell := range cells {
		kept[i] = *(*T)(cell)
	}
}
