package rewind

import (
	"bytes"
	"errors"
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"
)

// Image is copies of places in memory. The zero value is empty, and each use keeps its buffers for the next.
type Image struct {
	// Home is the one donburi world that a game's values may point to, since no other is put back.
	Home donburi.World

	blocks   []block
	bytes    []byte
	pointers []unsafe.Pointer
	seen     map[span]struct{}
	pending  []visit
	first    *part          // the field by which the value in hand was first reached
	held     unsafe.Pointer // a place for a plan to find a pointer in
	locals   locals
	maps     mapCopies
	marshals marshals
	extras   []Restorer
	used     int // of extras
	err      error
}

// block is values that lie side by side or, if cells is set, wherever those pointers say.
type block struct {
	at    unsafe.Pointer
	cells []unsafe.Pointer
	count int
	*stretch
}

// Clear forgets all copies.
func (im *Image) Clear() {
	clear(im.blocks)
	clear(im.pointers)
	im.blocks, im.bytes, im.pointers, im.used, im.err = im.blocks[:0], im.bytes[:0], im.pointers[:0], 0, nil
	clear(im.seen)
	im.maps.clear()
	im.marshals.clear()
}

// Err names the first value that could not be put back, or failed to marshal itself.
func (im *Image) Err() error { return im.err }

// Keep copies what a pointer to some of Thicket's own state points to.
func (im *Image) Keep(pointer any) {
	v := reflect.ValueOf(pointer)
	im.keep(planOf(v.Type().Elem(), owned), v.UnsafePointer(), 1, nil)
	_ = im.finish() // left for Err
}

// keep takes the innermost field that has led to the values, if any.
func (im *Image) keep(p *plan, first unsafe.Pointer, count int, via *part) {
	if p.whole() {
		im.copy(&p.stretch[0], first, count)
	}
	for i := 0; i < count && (len(p.links) > 0 || !p.whole()); i++ {
		at := element(first, p.size, i)
		for s := 0; s < len(p.stretch) && !p.whole(); s++ {
			if part := &p.stretch[s]; part.size > 0 {
				im.copy(part, unsafe.Add(at, part.offset), 1)
			}
		}
		im.follow(p, at, via)
	}
}

func (im *Image) copy(s *stretch, first unsafe.Pointer, count int) {
	size := s.size * uintptr(count)
	if size == 0 {
		return
	}
	im.blocks = append(im.blocks, block{at: first, count: count, stretch: s})
	if s.allPointers() {
		im.pointers = append(im.pointers, unsafe.Slice((*unsafe.Pointer)(first), size/word)...)
		return
	}
	im.bytes = append(im.bytes, bytesAt(first, size)...)
	for i := 0; i < count && len(s.pointers) > 0; i++ {
		im.copyPointers(s, element(first, s.size, i))
	}
}

func (s *stretch) allPointers() bool { return s.size == word*uintptr(len(s.pointers)) }

func (im *Image) copyPointers(s *stretch, at unsafe.Pointer) {
	for _, offset := range s.pointers {
		im.pointers = append(im.pointers, *(*unsafe.Pointer)(unsafe.Add(at, offset)))
	}
}

// largeSlice is the size from which a slice that many values share is worth copying only once.
const largeSlice = 512

func (im *Image) follow(p *plan, value unsafe.Pointer, via *part) {
	for i := range p.links {
		link, field := &p.links[i], via
		if link.field != "" {
			field = link
		}
		switch at := unsafe.Add(value, link.offset); link.kind {
		case slicePart:
			s, e := (*sliceHeader)(at), link.element
			if s.len > 0 && (len(e.links) == 0 && e.size*uintptr(s.len) < largeSlice || im.isNew(s.data, s.len, e)) {
				im.keep(e, s.data, s.len, field)
			}
		case mapPart:
			if m := *(*unsafe.Pointer)(at); m != nil && im.isNew(m, -1, link.element) {
				im.maps.keep(im, link, field, m)
			}
		case ownedPart:
			if to := *(*unsafe.Pointer)(at); to != nil {
				im.keep(link.element, to, 1, nil)
			}
		case sharedPart:
			im.enqueue(pointee{*(*unsafe.Pointer)(at), link.element}, field)
		case interfacePart:
			if link.reach == own {
				field = nil // Thicket's name for it would mean nothing to the game
			}
			if held, place := link.held(at); held != nil {
				im.follow(held, place, field)
			}
		case cellPart:
			cell := (*reflect.Value)(at)
			im.keep(planOf(cell.Type(), deep), cell.Addr().UnsafePointer(), 1, nil)
		case funcPart:
			if f := *(*unsafe.Pointer)(at); f != nil && !capturesNothing(f) {
				im.refuse(link, field)
			}
		case worldPart:
			if *(*unsafe.Pointer)(at) != nil && reflect.NewAt(link.typ, at).Elem().Interface().(donburi.World).Id() != im.Home.Id() {
				im.refuse(link, field)
			}
		case refusedPart:
			if link.typ.Kind() == reflect.Struct || *(*unsafe.Pointer)(at) != nil {
				im.refuse(link, field)
			}
		default:
			im.KeepMarshaled(reflect.NewAt(link.typ, at).Interface().(Marshaler))
		}
	}
}

// span is some values side by side, or a map.
type span struct {
	data   unsafe.Pointer
	length int
	of     *plan
}

// isNew also ends the walk round a value that contains itself.
func (im *Image) isNew(data unsafe.Pointer, length int, of *plan) bool {
	if im.seen == nil {
		im.seen = map[span]struct{}{}
	}
	before := len(im.seen)
	im.seen[span{data, length, of}] = struct{}{}
	return len(im.seen) > before
}

// Restore puts everything back. It does not write to a slice or a map that is as it was, so worlds on other goroutines may share those.
func (im *Image) Restore() error {
	data, pointers := im.bytes, im.pointers
	for i := range im.blocks {
		b := &im.blocks[i]
		size, held := b.size*uintptr(b.count), len(b.pointers)*b.count
		switch {
		case b.cells != nil:
			b.scatter(data[:size], pointers[:held])
			data = data[size:]
		case b.allPointers():
			if !bytes.Equal(bytesAt(b.at, size), bytesAt(unsafe.Pointer(&pointers[0]), size)) {
				copy(unsafe.Slice((*unsafe.Pointer)(b.at), held), pointers)
			}
		default:
			if live := bytesAt(b.at, size); !bytes.Equal(live, data[:size]) {
				for k := 0; k < b.count && held > 0; k++ {
					b.restorePointers(element(b.at, b.size, k), pointers[k*len(b.pointers):])
				}
				copy(live, data)
			}
			data = data[size:]
		}
		pointers = pointers[held:]
	}
	im.maps.restore()
	for _, extra := range im.extras[:im.used] {
		extra.Restore()
	}
	return errors.Join(im.err, im.marshals.restore())
}

// restorePointers comes before the bytes are copied, which then leaves those words as they are.
func (s *stretch) restorePointers(at unsafe.Pointer, from []unsafe.Pointer) {
	for i, offset := range s.pointers {
		*(*unsafe.Pointer)(unsafe.Add(at, offset)) = from[i]
	}
}

// Restorer puts back what a plain copy cannot, after all those.
type Restorer interface{ Restore() }

// Extra adds a T to the image, for the caller to fill. It is the one that the image had in this place before, if it had any.
func Extra[T any, P interface {
	*T
	Restorer
}](im *Image) P {
	if im.used++; im.used > len(im.extras) {
		im.extras = append(im.extras, nil)
	}
	extra, ok := im.extras[im.used-1].(P)
	if !ok {
		extra = new(T)
		im.extras[im.used-1] = extra
	}
	return extra
}
