package codec

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"reflect"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/world/storage"
)

// Writer builds the body of a save.
type Writer struct {
	Bytes []byte
	// Entity returns the number that stands for an entity.
	Entity func(donburi.Entity) uint64

	shapes map[reflect.Type]*shape
}

// Uint writes a number.
func (w *Writer) Uint(n uint64) { w.Bytes = binary.AppendUvarint(w.Bytes, n) }

// Count writes a length.
func (w *Writer) Count(n int) { w.Uint(uint64(n)) }

// Text writes a string.
func (w *Writer) Text(s string) {
	w.Count(len(s))
	w.Bytes = append(w.Bytes, s...)
}

// Value writes what pointer points to, as a list of one.
func (w *Writer) Value(pointer any) error {
	v := reflect.ValueOf(pointer).Elem()
	return w.List(v.Type(), 1, func(int) reflect.Value { return v })
}

// List writes count addressable values of one type.
func (w *Writer) List(t reflect.Type, count int, at func(i int) reflect.Value) error {
	s := w.shapes[t]
	if s == nil {
		var err error
		if s, err = shapeOf(t, nil); err != nil {
			return err
		}
		if w.shapes == nil {
			w.shapes = map[reflect.Type]*shape{}
		}
		w.shapes[t] = s
	}
	w.shape(s)
	w.Count(count)
	for i := range count {
		if cap(w.Bytes)-len(w.Bytes) < 256 { // append grows by a quarter, which would copy a large save five times over
			w.Bytes = slices.Grow(w.Bytes, len(w.Bytes)+256)
		}
		if err := w.value(s, at(i)); err != nil {
			return err
		}
	}
	return nil
}

func (w *Writer) shape(s *shape) {
	w.Uint(uint64(s.kind))
	w.Count(len(s.parts))
	for _, part := range s.parts {
		w.Text(part.name)
		w.shape(part)
	}
}

// value writes at least one byte, so that a reader can hold any count against the bytes that are left.
func (w *Writer) value(s *shape, v reflect.Value) error {
	switch s.kind {
	case boolKind:
		if w.Bytes = append(w.Bytes, 0); v.Bool() {
			w.Bytes[len(w.Bytes)-1] = 1
		}
	case intKind:
		w.Bytes = binary.AppendVarint(w.Bytes, v.Int())
	case uintKind:
		w.Uint(v.Uint())
	case floatKind: // reversed, so that round numbers are short
		w.Uint(bits.ReverseBytes64(math.Float64bits(v.Float())))
	case stringKind:
		w.Text(v.String())
	case entityKind:
		w.Uint(w.Entity(donburi.Entity(v.Uint())))
	case listKind:
		w.length(v)
		for i := range v.Len() {
			if err := w.value(s.parts[0], v.Index(i)); err != nil {
				return err
			}
		}
	case mapKind:
		return w.entries(s, storage.Unlock(v))
	case structKind:
		if len(s.parts) == 0 {
			w.Uint(0)
		}
		for _, part := range s.parts {
			if err := w.value(part, v.Field(part.field)); err != nil {
				return err
			}
		}
	case binaryKind:
		data, err := storage.Unlock(v).Addr().Interface().(Marshaler).MarshalBinary()
		w.Text(string(data))
		return err
	case jsonKind:
		return w.json(storage.Unlock(v).Interface())
	}
	return nil
}

// length writes 0 for nil, and otherwise one more than the length.
func (w *Writer) length(v reflect.Value) {
	if v.Kind() != reflect.Array && v.IsNil() {
		w.Count(0)
	} else {
		w.Count(v.Len() + 1)
	}
}

// entries writes a map in the order of its encoded entries, so that equal worlds give equal saves.
func (w *Writer) entries(s *shape, v reflect.Value) error {
	w.length(v)
	// Entity may number entities as it meets them, so it must not meet them in the map's random order.
	var met []donburi.Entity
	entries, err := encodeEntries(s, v, func(e donburi.Entity) uint64 {
		met = append(met, e)
		return 0
	})
	if err == nil && len(met) > 0 {
		slices.Sort(met)
		for _, e := range met {
			w.Entity(e)
		}
		entries, err = encodeEntries(s, v, w.Entity)
	}
	slices.SortFunc(entries, bytes.Compare)
	w.Bytes = append(w.Bytes, bytes.Join(entries, nil)...)
	return err
}

func encodeEntries(s *shape, v reflect.Value, number func(donburi.Entity) uint64) (entries [][]byte, err error) {
	key, element := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
	for entry := v.MapRange(); entry.Next(); {
		key.SetIterKey(entry)
		element.SetIterValue(entry)
		one := Writer{Entity: number}
		if err := errors.Join(one.value(s.parts[0], key), one.value(s.parts[1], element)); err != nil {
			return nil, err
		}
		entries = append(entries, one.Bytes)
	}
	return entries, nil
}

func (w *Writer) json(held any) error {
	var back any
	text, err := json.Marshal(held)
	if err != nil || json.Unmarshal(text, &back) != nil || !reflect.DeepEqual(held, back) {
		return fmt.Errorf("a %T in an interface cannot be saved", held)
	}
	w.Text(string(text))
	return nil
}
