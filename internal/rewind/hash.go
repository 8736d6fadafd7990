package rewind

import (
	"encoding/binary"
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"
)

// Hasher gives equal values the same hash on all 64-bit little-endian machines. It finds accidents, not cheats.
type Hasher struct {
	// Entity returns the number that stands for an entity.
	Entity func(donburi.Entity) uint64

	shelves shelves
	scratch []byte
	depth   int
	large   map[hashedSlice]uint64
}

// mostDepth ends the walk round a value that contains itself.
const mostDepth = 32

// Mix adds a number to a hash. For a given number no two hashes give the same result, so a lone difference always shows.
func Mix(hash, n uint64) uint64 {
	hash = (hash ^ n) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29
}

// finish readies a hash to be summed with others, which is how the order of things is kept out.
func finish(hash uint64) uint64 { return Mix(Mix(hash, 1), 2) }

// Pair hashes a thing by its name and its value, such that pairs can be summed.
func Pair(name, value uint64) uint64 { return finish(Mix(finish(name), value)) }

// Bytes hashes some bytes.
func Bytes(data []byte) uint64 { return mixBytes(uint64(len(data)), data) }

// Text hashes a string.
func Text(s string) uint64 { return Bytes(unsafe.Slice(unsafe.StringData(s), len(s))) }

func mixBytes(hash uint64, data []byte) uint64 {
	for ; len(data) >= 8; data = data[8:] {
		hash = Mix(hash, binary.LittleEndian.Uint64(data))
	}
	if len(data) == 0 {
		return hash
	}
	var rest uint64
	for _, b := range data {
		rest = rest<<8 | uint64(b)
	}
	return Mix(hash, rest)
}

// Of hashes what a pointer to some of Thicket's own state points to.
func (h *Hasher) Of(pointer any) uint64 {
	v := reflect.ValueOf(pointer)
	return h.value(1, planOf(v.Type().Elem(), true), v.UnsafePointer())
}

// Rows hashes some elements of a slice. Given a pointer, it hashes the one value.
func Rows[Row ~uint8](h *Hasher, hash uint64, values reflect.Value, rows []Row) uint64 {
	p, first := planOf(values.Type().Elem(), false), values.UnsafePointer()
	if values.Kind() == reflect.Pointer {
		return h.value(hash, p, first)
	}
	for _, row := range rows {
		hash = h.value(hash, p, element(first, p.size, int(row)))
	}
	return hash
}

func (h *Hasher) value(hash uint64, p *plan, value unsafe.Pointer) uint64 {
	for i := range p.terms {
		hash = h.term(hash, &p.terms[i], value)
	}
	return hash
}

func (h *Hasher) term(hash uint64, term *part, value unsafe.Pointer) uint64 {
	switch at := unsafe.Add(value, term.offset); {
	case term.kind == bytesPart:
		hash = mixBytes(hash, bytesAt(at, term.size))
	case term.kind == entityPart:
		hash = Mix(hash, h.Entity(*(*donburi.Entity)(at)))
	case h.depth < mostDepth:
		h.depth++
		hash = Mix(hash, h.beyond(term, at))
		h.depth--
	}
	return hash
}

// beyond hashes what a term leads to.
func (h *Hasher) beyond(term *part, at unsafe.Pointer) uint64 {
	switch term.kind {
	case stringPart:
		return Text(*(*string)(at))
	case slicePart:
		return h.elements(term.element, (*sliceHeader)(at))
	case mapPart:
		return h.entries(term, reflect.NewAt(term.typ, at).Elem())
	case pointerPart:
		if to := *(*unsafe.Pointer)(at); to != nil {
			return h.value(1, term.element, to)
		}
	case interfacePart:
		if held, place := term.held(at); held != nil {
			return h.value(Text(held.typ.String()), held, place)
		}
	default:
		return h.Marshaled(reflect.NewAt(term.typ, at).Interface().(Marshaler))
	}
	return 0
}

type hashedSlice struct {
	data   unsafe.Pointer
	length int
	of     *plan
}

// Forget must follow each round of hashing, in which a large slice that many values share is read only once.
func (h *Hasher) Forget() { clear(h.large) }

func (h *Hasher) elements(p *plan, s *sliceHeader) (hash uint64) {
	size, key := p.size*uintptr(s.len), hashedSlice{s.data, s.len, p}
	if size >= largeSlice {
		if known, ok := h.large[key]; ok {
			return known
		}
	}
	if len(p.terms) == 1 && p.terms[0].kind == bytesPart && p.terms[0].size == p.size {
		hash = Bytes(bytesAt(s.data, size))
	} else {
		for i := range s.len {
			hash = h.value(hash+1, p, element(s.data, p.size, i))
		}
	}
	if size >= largeSlice {
		if h.large == nil {
			h.large = map[hashedSlice]uint64{}
		}
		h.large[key] = hash
	}
	return hash
}

func (h *Hasher) entries(term *part, live reflect.Value) (sum uint64) {
	if live.Len() == 0 {
		return 0
	}
	room := h.shelves.entriesFor(term, 1)
	var next reflect.MapIter
	for next.Reset(live); next.Next(); {
		key, element := room.read(0, &next)
		sum += Pair(h.value(1, term.key, key), h.value(1, term.element, element))
	}
	room.keys.used--
	room.elements.used--
	return sum
}
