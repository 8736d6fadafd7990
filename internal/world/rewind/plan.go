package rewind

import (
	"cmp"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/world/codec"
)

const word = unsafe.Sizeof(uintptr(0))

// plan is what there is to do for a value of one type.
type plan struct {
	typ     reflect.Type
	size    uintptr
	stretch []stretch // one, unless some fields are left out
	links   []part    // lead to more that has to be copied
	terms   []part    // are hashed
	direct  bool      // an interface holds the value itself, and not its address
	ignored bool      // it is not state, so it makes no difference whether an interface holds it
	closed  bool      // while planning: the last term takes no more bytes
}

// stretch is bytes to copy. The collector must hear of those words that are pointers.
type stretch struct {
	offset, size uintptr
	pointers     []uintptr
}

type part struct {
	offset, size uintptr
	kind         partKind
	reach        reach
	hashed       bool
	typ          reflect.Type
	key, element *plan
	field        string // for errors; empty outside a struct
}

type partKind uint8

const (
	bytesPart partKind = iota // numbers of up to 4 bytes
	wordsPart                 // integers of 8
	intsPart                  // on 32 bits: those that have 8 elsewhere
	uintsPart
	floatsPart
	floats32Part
	entityPart
	entryPart
	namedPart // a pointer to a tree or a component type
	stringPart
	slicePart // from here on they are links
	mapPart
	interfacePart
	ownedPart  // a pointer to what nothing else that is followed points to
	sharedPart // any other pointer
	funcPart
	cellPart      // an addressable reflect.Value
	marshaledPart // only its own methods know all of it
	worldPart     // a pointer to a donburi world
	refusedPart
)

// reach says which of a value's pointers lead to state.
type reach uint8

const (
	shallow reach = iota // none
	own                  // in a library's struct: only those to a game's types
	owned                // in a field tagged follow: all
	deep                 // in a game's value: all but those to handles
)

type planKey struct {
	typ   reflect.Type
	reach reach
}

var (
	plans    [deep + 1]sync.Map // by reach, and then by type
	planning sync.Mutex
)

func planOf(t reflect.Type, r reach) *plan {
	if p, ok := plans[r].Load(t); ok {
		return p.(*plan)
	}
	planning.Lock()
	defer planning.Unlock()
	made := planner{}
	root := made.plan(t, r)
	for key, p := range made {
		plans[key.reach].Store(key.typ, p)
	}
	return root
}

// planner holds the plans that are under way, since a type may lead to itself.
type planner map[planKey]*plan

func (made planner) plan(t reflect.Type, r reach) *plan {
	key := planKey{t, r}
	if p, ok := plans[r].Load(t); ok {
		return p.(*plan)
	}
	if made[key] == nil {
		made[key] = &plan{typ: t, size: t.Size(), stretch: []stretch{{size: t.Size()}}}
		if t.Size() == word && t.Kind() != reflect.Interface {
			zero := reflect.Zero(t).Interface()
			made[key].direct = (*[2]unsafe.Pointer)(unsafe.Pointer(&zero))[1] == nil
		}
		made.add(made[key], part{typ: t, reach: r, hashed: true})
		made[key].ignored = notState[t] || t.Kind() == reflect.Pointer && len(made[key].terms) == 0
	}
	return made[key]
}

// add takes a part's offset, typ, reach, hashed and field.
func (made planner) add(p *plan, at part) {
	t := at.typ
	if notState[t] {
		at.reach, at.hashed = shallow, false
	}
	switch at.size = t.Size(); {
	case at.size == 0:
	case slices.Contains(untouched, t):
		p.leave(at)
	case isSnapshot(t):
		if p.leave(at); at.reach != shallow {
			p.note(at, refusedPart)
		}
	case at.reach != owned && marshalsItself(t):
		made.addMarshaled(p, at)
	case atomicPointee(t) != nil:
		at.typ = reflect.PointerTo(atomicPointee(t))
		made.addByKind(p, at)
	default:
		made.addByKind(p, at)
	}
}

func (made planner) addByKind(p *plan, at part) {
	switch t := at.typ; t.Kind() {
	case reflect.Struct:
		made.addFields(p, at)
	case reflect.Array:
		for i := range t.Len() {
			item := at
			item.offset, item.typ = at.offset+uintptr(i)*t.Elem().Size(), t.Elem()
			made.add(p, item)
		}
	case reflect.String:
		p.pointerAt(at.offset)
		p.note(at, stringPart)
	case reflect.Slice:
		at.element = made.plan(t.Elem(), at.reach)
		p.pointerAt(at.offset)
		p.note(at, slicePart)
	case reflect.Map:
		keys := at.reach
		if keys == owned {
			keys = own
		}
		at.key, at.element = made.plan(t.Key(), keys), made.plan(t.Elem(), at.reach)
		p.pointerAt(at.offset)
		p.note(at, mapPart)
	case reflect.Interface:
		p.pointerAt(at.offset)
		p.pointerAt(at.offset + word)
		p.note(at, interfacePart)
	case reflect.Pointer:
		p.pointerAt(at.offset)
		made.addPointer(p, at)
	case reflect.Func:
		if p.pointerAt(at.offset); at.reach == deep {
			p.note(at, funcPart)
		}
	case reflect.Chan, reflect.UnsafePointer:
		if p.pointerAt(at.offset); at.reach == deep {
			p.note(at, refusedPart)
		}
	default:
		p.note(at, numberKind(t))
	}
}

func numberKind(t reflect.Type) partKind {
	switch kind := t.Kind(); {
	case codec.IsEntity(t):
		return entityPart
	case kind == reflect.Float64 || kind == reflect.Complex128:
		return floatsPart
	case kind == reflect.Float32 || kind == reflect.Complex64:
		return floats32Part
	case t.Size() == 8:
		return wordsPart
	case kind == reflect.Int:
		return intsPart
	case kind == reflect.Uint || kind == reflect.Uintptr:
		return uintsPart
	}
	return bytesPart
}

func (made planner) addPointer(p *plan, at part) {
	switch to := at.typ.Elem(); {
	case at.reach == shallow || notState[to]:
	case at.reach == owned:
		at.element = made.plan(to, owned)
		p.note(at, ownedPart)
	case to == reflect.TypeFor[donburi.Entry]():
		p.note(at, entryPart)
	case at.reach == own && (to.PkgPath() == "" || isLibrarys(to) || isMachinery(to)):
	case at.typ.Implements(reflect.TypeFor[donburi.World]()) && isLibrarys(to) && to.Name() == "world":
		at.hashed = false
		p.note(at, worldPart)
	case isNamed(at.typ):
		p.note(at, namedPart)
	case isSnapshot(to) || isMachinery(to):
		p.note(at, refusedPart)
	case !isHandle(to):
		at.element = made.plan(to, deep)
		p.note(at, sharedPart)
	}
}

func (made planner) addFields(p *plan, at part) {
	t, inner := at.typ, at.reach
	switch {
	case inner == shallow:
	case isLibrarys(t), inner == owned && t.Name() == "":
		inner = own
	case t.Name() != "":
		inner = deep
	}
	// Whether such a struct has padding before and after it depends on the machine.
	apart := !isNarrow(t)
	p.closed = p.closed || apart
	for i := range t.NumField() {
		f := t.Field(i)
		field := part{offset: at.offset + f.Offset, size: f.Type.Size(), typ: f.Type, reach: inner, hashed: at.hashed && codec.Saved(f), field: f.Name}
		if outer := cmp.Or(at.field, t.Name()); outer != "" {
			field.field = outer + "." + f.Name
		}
		switch tag := f.Tag.Get("rewind"); {
		case tag == "-":
			p.leave(field)
			continue
		case tag == "follow" && isLibrarys(t):
			field.reach = owned
		case !codec.Saved(f):
			field.reach = shallow
		}
		made.add(p, field)
	}
	if p.closed = p.closed || apart; at.reach == owned && t == reflect.TypeFor[reflect.Value]() {
		at.hashed = false
		p.note(at, cellPart)
	}
}

// isNarrow reports whether a type holds only numbers of up to 4 bytes, and so has one layout on all machines.
func isNarrow(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return isNarrow(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if !isNarrow(t.Field(i).Type) {
				return false
			}
		}
		return true
	case reflect.Bool, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Float32, reflect.Complex64:
		return true
	}
	return false
}

// addMarshaled has a value's methods called for the hash, and for a copy only if its fields do not tell all.
func (made planner) addMarshaled(p *plan, at part) {
	_, quick := shortcuts[reflect.PointerTo(at.typ)]
	if fields := at; quick {
		p.leave(at)
	} else {
		fields.reach, fields.hashed = shallow, false
		made.addByKind(p, fields)
	}
	if at.kind = marshaledPart; quick || hasReferences(at.typ, nil) {
		p.links = append(p.links, at)
	}
	if at.hashed {
		p.terms = append(p.terms, at)
	}
}

// note lists a part as a link, a term, or both. Numbers of one kind that lie side by side make one term.
func (p *plan) note(at part, kind partKind) {
	if at.kind = kind; kind >= slicePart {
		p.links = append(p.links, at)
	}
	if !at.hashed || kind == refusedPart {
		return
	}
	if n := len(p.terms) - 1; n >= 0 && kind <= floats32Part && p.terms[n].kind == kind &&
		p.terms[n].offset+p.terms[n].size == at.offset && (kind != bytesPart || !p.closed) {
		p.terms[n].size += at.size
	} else {
		p.terms = append(p.terms, at)
	}
	p.closed = false
}

func (p *plan) pointerAt(offset uintptr) {
	last := &p.stretch[len(p.stretch)-1]
	last.pointers = append(last.pointers, offset-last.offset)
}

// leave cuts a part out of what is copied.
func (p *plan) leave(at part) {
	last, end := &p.stretch[len(p.stretch)-1], at.offset+at.size
	if last.size = at.offset - last.offset; last.size == 0 {
		p.stretch = p.stretch[:len(p.stretch)-1]
	}
	p.stretch = append(p.stretch, stretch{offset: end, size: p.size - end})
}

func (p *plan) whole() bool { return len(p.stretch) == 1 && p.stretch[0].size == p.size }

type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// held returns what an interface holds, or nil if that is nothing.
func (at *part) held(place unsafe.Pointer) (*plan, unsafe.Pointer) {
	v, data := reflect.NewAt(at.typ, place).Elem().Elem(), unsafe.Add(place, word)
	if !v.IsValid() {
		return nil, nil
	}
	r := deep // Thicket keeps a game's values in interfaces
	if at.reach == shallow {
		r = shallow
	}
	p := planOf(v.Type(), r)
	if p.direct {
		return p, data
	}
	return p, *(*unsafe.Pointer)(data)
}

func bytesAt(at unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(at), size) }

func element(first unsafe.Pointer, size uintptr, index int) unsafe.Pointer {
	return unsafe.Add(first, uintptr(index)*size)
}
