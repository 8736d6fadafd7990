package rewind

import (
	"reflect"
	"sync"
	"unsafe"

	"github.com/thicket/thicket/internal/codec"
)

const word = unsafe.Sizeof(uintptr(0))

// plan is what there is to do for a value of one type.
type plan struct {
	typ      reflect.Type
	size     uintptr
	stretch  []stretch // one, unless some fields are left out
	links    []part    // lead to more that has to be copied
	terms    []part    // are hashed
	direct   bool      // an interface holds the value itself, and not its address
	external bool      // it has pointers that are not followed
}

// stretch is bytes to copy. The collector must hear of those words that are pointers.
type stretch struct {
	offset, size uintptr
	pointers     []uintptr
}

type part struct {
	offset, size uintptr
	kind         partKind
	follow       bool
	typ          reflect.Type
	key, element *plan
}

type partKind uint8

const (
	bytesPart partKind = iota
	entityPart
	stringPart
	slicePart
	mapPart
	interfacePart
	pointerPart
	cellPart      // an addressable reflect.Value
	marshaledPart // only its own methods know all of it
)

type planKey struct {
	typ    reflect.Type
	follow bool
}

var (
	plans    sync.Map // by planKey
	planning sync.Mutex
)

func planOf(t reflect.Type, follow bool) *plan {
	if p, ok := plans.Load(planKey{t, follow}); ok {
		return p.(*plan)
	}
	planning.Lock()
	defer planning.Unlock()
	made := planner{}
	root := made.plan(t, follow)
	for key, p := range made {
		plans.Store(key, p)
	}
	return root
}

// planner holds the plans that are under way, since a type may lead to itself.
type planner map[planKey]*plan

func (made planner) plan(t reflect.Type, follow bool) *plan {
	key := planKey{t, follow}
	if made[key] == nil {
		made[key] = &plan{typ: t, size: t.Size(), stretch: []stretch{{size: t.Size()}}}
		if t.Size() == word && t.Kind() != reflect.Interface {
			zero := reflect.Zero(t).Interface()
			made[key].direct = (*[2]unsafe.Pointer)(unsafe.Pointer(&zero))[1] == nil
		}
		made.add(made[key], part{typ: t, follow: follow}, true)
	}
	return made[key]
}

// add takes a part's offset, typ and follow.
func (made planner) add(p *plan, at part, hashed bool) {
	switch at.size = at.typ.Size(); {
	case at.size == 0:
	case !at.follow && codec.MarshalsItself(at.typ):
		made.addMarshaled(p, at, hashed)
	default:
		made.addByKind(p, at, hashed)
	}
}

func (made planner) addByKind(p *plan, at part, hashed bool) {
	t, pointers := at.typ, []uintptr{0}
	switch t.Kind() {
	case reflect.Struct:
		made.addFields(p, at, hashed)
		if t != reflect.TypeFor[reflect.Value]() || !at.follow {
			return
		}
		at.kind, pointers, hashed = cellPart, nil, false
	case reflect.Array:
		for i := range t.Len() {
			made.add(p, part{offset: at.offset + uintptr(i)*t.Elem().Size(), typ: t.Elem(), follow: at.follow}, hashed)
		}
		return
	case reflect.String:
		at.kind = stringPart
	case reflect.Slice:
		at.kind, at.element = slicePart, made.plan(t.Elem(), at.follow)
		p.external = p.external || at.element.external
	case reflect.Map:
		at.kind, at.key, at.element = mapPart, made.plan(t.Key(), false), made.plan(t.Elem(), at.follow)
		p.external = p.external || at.element.external
	case reflect.Interface:
		at.kind, pointers, p.external = interfacePart, []uintptr{0, word}, true
	case reflect.Pointer, reflect.UnsafePointer, reflect.Func, reflect.Chan:
		if at.follow && t.Kind() == reflect.Pointer {
			at.kind, at.element = pointerPart, made.plan(t.Elem(), true)
		} else {
			p.external, hashed = true, false
		}
	default:
		if pointers = nil; codec.IsEntity(t) {
			at.kind = entityPart
		}
	}
	last := &p.stretch[len(p.stretch)-1]
	for _, offset := range pointers {
		last.pointers = append(last.pointers, at.offset+offset-last.offset)
	}
	if at.kind >= slicePart {
		p.links = append(p.links, at)
	}
	if hashed {
		p.addTerm(at)
	}
}

func (p *plan) addTerm(term part) {
	if n := len(p.terms) - 1; n >= 0 && term.kind == bytesPart && p.terms[n].kind == bytesPart && p.terms[n].offset+p.terms[n].size == term.offset {
		p.terms[n].size += term.size
	} else {
		p.terms = append(p.terms, term)
	}
}

func (made planner) addFields(p *plan, at part, hashed bool) {
	for i := range at.typ.NumField() {
		f := at.typ.Field(i)
		start, tag := at.offset+f.Offset, f.Tag.Get("rewind")
		if tag != "-" {
			made.add(p, part{offset: start, typ: f.Type, follow: tag == "follow"}, hashed && codec.Saved(f))
			continue
		}
		last, end := &p.stretch[len(p.stretch)-1], start+f.Type.Size()
		if last.size = start - last.offset; last.size == 0 {
			p.stretch = p.stretch[:len(p.stretch)-1]
		}
		p.stretch = append(p.stretch, stretch{offset: end, size: p.size - end})
	}
}

// addMarshaled has a value's methods called for the hash, and for a copy only if its fields do not tell all.
func (made planner) addMarshaled(p *plan, at part, hashed bool) {
	external := p.external
	p.external = false
	made.addByKind(p, at, false)
	if at.kind = marshaledPart; p.external {
		p.links = append(p.links, at)
	}
	if p.external = external; hashed {
		p.addTerm(at)
	}
}

func (p *plan) whole() bool { return len(p.stretch) == 1 && p.stretch[0].size == p.size }

type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// held returns what an interface holds, or nil if that is nothing or a pointer which is not followed.
func (at *part) held(place unsafe.Pointer) (*plan, unsafe.Pointer) {
	v, data := reflect.NewAt(at.typ, place).Elem().Elem(), unsafe.Add(place, word)
	if !v.IsValid() || v.Kind() == reflect.Pointer && !at.follow {
		return nil, nil
	}
	p := planOf(v.Type(), v.Kind() == reflect.Pointer)
	if p.direct {
		return p, data
	}
	return p, *(*unsafe.Pointer)(data)
}

func bytesAt(at unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(at), size) }

func element(first unsafe.Pointer, size uintptr, index int) unsafe.Pointer {
	return unsafe.Add(first, uintptr(index)*size)
}
