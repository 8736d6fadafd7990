package rewind

import (
	"encoding/binary"
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"
)

// Hasher gives equal values the same hash on all little-endian machines. It finds accidents, not cheats.
// End each round of hashing with [Hasher.Pointees].
type Hasher struct {
	// Entity returns the number that stands for an entity.
	Entity func(donburi.Entity) uint64

	graph
	world     donburi.WorldId
	keys      componentKeys
	locals    locals
	shelves   shelves
	scratch   []byte
	depth     int
	large     map[span]uint64 // so that a slice which many values share is read once a round
	functions map[uintptr]uint64
	held      unsafe.Pointer // a place for a plan to find a pointer in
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
func Pair(name, value uint64) uint64 { return Mix(Mix(Mix(name, 1), value), 2) }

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
	return h.value(1, planOf(v.Type().Elem(), owned), v.UnsafePointer())
}

// Rows hashes some elements of a slice. Given a pointer, it hashes the one value.
func Rows[Row ~uint8](h *Hasher, hash uint64, values reflect.Value, rows []Row) uint64 {
	p, first := planOf(values.Type().Elem(), deep), values.UnsafePointer()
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
	case term.kind <= floats32Part:
		hash = mixNumbers(hash, term.kind, at, term.size)
	case term.kind == entityPart:
		hash = Mix(hash, h.Entity(*(*donburi.Entity)(at)))
	case h.depth < mostDepth:
		first := len(h.edges)
		h.depth++
		hash = Mix(hash, h.beyond(term, at))
		h.label(first, hash)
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
	case ownedPart:
		if to := *(*unsafe.Pointer)(at); to != nil {
			return h.value(1, term.element, to)
		}
	case sharedPart:
		if to := *(*unsafe.Pointer)(at); to != nil {
			if term.element.size > 0 { // empty values may or may not share an address
				h.edges = append(h.edges, edge{to: pointee{to, term.element}})
			}
			return 1
		}
	case entryPart:
		if entry := *(**donburi.Entry)(at); entry != nil && entry.World != nil && entry.World.Id() == h.world { // another world is not state
			return h.Entity(entry.Entity())
		}
	case namedPart:
		if to := *(*unsafe.Pointer)(at); to != nil {
			return nameOf(reflect.NewAt(term.typ, at).Elem().Interface().(named))
		}
	case funcPart:
		if f := *(*unsafe.Pointer)(at); f != nil {
			return h.function(f)
		}
	case interfacePart:
		if held, place := term.held(at); held != nil && !held.ignored {
			return h.value(Text(held.typ.String()), held, place)
		}
	default:
		return h.Marshaled(reflect.NewAt(term.typ, at).Interface().(Marshaler))
	}
	return 0
}

type named interface{ Name() string }

func nameOf(handle named) uint64 {
	if c, ok := handle.(donburi.IComponentType); ok {
		return keyOf(c, nil)
	}
	return finish(Text(handle.Name()))
}

func (h *Hasher) elements(p *plan, s *sliceHeader) uint64 {
	size, key, edges := p.size*uintptr(s.len), span{s.data, s.len, p}, len(h.edges)
	if size >= largeSlice {
		if known, ok := h.large[key]; ok {
			return known
		}
	}
	hash := uint64(s.len) << 32
	if len(p.terms) == 1 && p.terms[0].kind <= floats32Part && p.terms[0].size == p.size {
		hash = mixNumbers(hash, p.terms[0].kind, s.data, size)
	} else {
		for i := range s.len {
			hash = h.value(hash, p, element(s.data, p.size, i))
		}
	}
	if size >= largeSlice && len(h.edges) == edges { // or else only the holder that comes first would have its pointers
		if h.large == nil {
			h.large = map[span]uint64{}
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
		first := len(h.edges)
		hash := Pair(h.value(1, term.key, key), h.value(2, term.element, element))
		h.label(first, hash)
		sum += hash
	}
	room.keys.used--
	room.elements.used--
	return sum
}
