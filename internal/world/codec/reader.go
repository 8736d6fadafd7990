package codec

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"math/bits"
	"reflect"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/world/storage"
)

// ErrCorrupt is the error of a reader that met something that no writer writes.
var ErrCorrupt = errors.New("the save is corrupt")

// Reader reads what a Writer wrote. After the first error it returns zeros, so callers check Err once.
type Reader struct {
	Bytes []byte
	// Entity returns the entity that a number stands for.
	Entity func(uint64) donburi.Entity
	Err    error

	misfit bool
}

// Require fails the reader unless ok, and returns whether it is still sound.
func (r *Reader) Require(ok bool) bool {
	if !ok && r.Err == nil {
		r.Err, r.Bytes = ErrCorrupt, nil
	}
	return r.Err == nil
}

// Uint reads a number.
func (r *Reader) Uint() uint64 {
	n, size := binary.Uvarint(r.Bytes)
	if !r.Require(size > 0) {
		return 0
	}
	r.Bytes = r.Bytes[size:]
	return n
}

// Count reads the number of things that follow. As each takes a byte, a false count cannot claim much memory.
func (r *Reader) Count() int { return r.fitting(r.Uint()) }

func (r *Reader) fitting(n uint64) int {
	if !r.Require(n <= uint64(len(r.Bytes))) {
		return 0
	}
	return int(n)
}

// Text reads a string.
func (r *Reader) Text() string {
	n := r.Count()
	text := string(r.Bytes[:n])
	r.Bytes = r.Bytes[n:]
	return text
}

// Value reads a list of one into what pointer points to, and reports whether it fitted.
func (r *Reader) Value(pointer any) bool {
	v := reflect.ValueOf(pointer).Elem()
	return r.List(v.Type(), 1, func(int) reflect.Value { return v })
}

// Skip reads past a list of count values.
func (r *Reader) Skip(count int) { r.List(nil, count, nil) }

// List reads count values into the addressable ones that at returns. If they do not fit type t,
// it reads past them all the same and returns false, and some may have been set.
func (r *Reader) List(t reflect.Type, count int, at func(i int) reflect.Value) (fitted bool) {
	s := r.shape(0)
	if !r.Require(r.Count() == count) {
		return false
	}
	r.misfit = t == nil || !s.fit(t)
	for i := 0; i < count && r.Err == nil; i++ {
		var into reflect.Value
		if !r.misfit {
			into = at(i)
		}
		r.value(s, into)
	}
	return !r.misfit && r.Err == nil
}

func (r *Reader) shape(depth int) *shape {
	s := &shape{kind: kind(min(r.Uint(), math.MaxUint8))}
	parts, want := r.Count(), 0
	switch s.kind {
	case listKind:
		want = 1
	case mapKind:
		want = 2
	case structKind:
		want = parts
	}
	r.Require(depth < maxDepth && s.kind >= boolKind && s.kind <= jsonKind && parts == want)
	for i := 0; i < parts && r.Err == nil; i++ {
		name := r.Text()
		s.parts = append(s.parts, r.shape(depth+1))
		s.parts[i].name = name
	}
	return s
}

// value reads past the value if into is invalid.
func (r *Reader) value(s *shape, into reflect.Value) {
	if into.IsValid() {
		into = storage.Unlock(into)
	}
	switch s.kind {
	case listKind:
		r.items(s, into)
	case mapKind:
		r.entries(s, into)
	case structKind:
		if len(s.parts) == 0 {
			r.Uint()
		}
		for _, part := range s.parts {
			if into.IsValid() && part.field >= 0 {
				r.value(part, into.Field(part.field))
			} else {
				r.value(part, reflect.Value{})
			}
		}
	case stringKind, binaryKind, jsonKind:
		if text := r.Text(); into.IsValid() {
			r.setText(s.kind, into, text)
		}
	default:
		if n := r.Uint(); into.IsValid() {
			r.setNumber(s.kind, into, n)
		}
	}
}

func (r *Reader) setNumber(k kind, into reflect.Value, n uint64) {
	switch k {
	case boolKind:
		into.SetBool(n != 0)
	case intKind:
		signed := int64(n>>1) ^ -int64(n&1)
		r.misfit = r.misfit || into.OverflowInt(signed)
		into.SetInt(signed)
	case uintKind:
		r.misfit = r.misfit || into.OverflowUint(n)
		into.SetUint(n)
	case floatKind:
		number := math.Float64frombits(bits.ReverseBytes64(n))
		r.misfit = r.misfit || into.OverflowFloat(number)
		into.SetFloat(number)
	case entityKind:
		into.SetUint(uint64(r.Entity(n)))
	}
}

func (r *Reader) setText(k kind, into reflect.Value, text string) {
	var err error
	switch k {
	case stringKind:
		into.SetString(text)
	case binaryKind:
		err = into.Addr().Interface().(Marshaler).UnmarshalBinary([]byte(text))
	case jsonKind:
		into.SetZero()
		err = json.Unmarshal([]byte(text), into.Addr().Interface())
	}
	r.misfit = r.misfit || err != nil
}

// length returns -1 for nil.
func (r *Reader) length() int {
	if n := r.Uint(); n > 0 {
		return r.fitting(n - 1)
	}
	return -1
}

func (r *Reader) items(s *shape, into reflect.Value) {
	n := r.length()
	switch {
	case into.Kind() == reflect.Array && into.Len() != n:
		r.misfit, into = true, reflect.Value{}
	case into.Kind() == reflect.Slice && n < 0:
		into.SetZero()
	case into.Kind() == reflect.Slice:
		into.Set(reflect.MakeSlice(into.Type(), n, n))
	}
	for i := 0; i < n && r.Err == nil; i++ {
		if into.IsValid() {
			r.value(s.parts[0], into.Index(i))
		} else {
			r.value(s.parts[0], into)
		}
	}
}

func (r *Reader) entries(s *shape, into reflect.Value) {
	n := r.length()
	if into.IsValid() {
		if into.SetZero(); n >= 0 {
			into.Set(reflect.MakeMap(into.Type()))
		}
	}
	for i := 0; i < n && r.Err == nil; i++ {
		var key, element reflect.Value
		if into.IsValid() {
			key, element = reflect.New(into.Type().Key()).Elem(), reflect.New(into.Type().Elem()).Elem()
		}
		r.value(s.parts[0], key)
		r.value(s.parts[1], element)
		if into.IsValid() && r.Require(key.Comparable()) {
			into.SetMapIndex(key, element)
		}
	}
}
