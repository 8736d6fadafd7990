package value

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/thicket/thicket/internal/base/jsontree"
)

// Encode is the reverse of [Decode].
func Encode(v reflect.Value) (*jsontree.Value, error) { return encode(v, 0) }

func encode(v reflect.Value, depth int) (*jsontree.Value, error) {
	switch t := v.Type(); {
	case depth > 100:
		return nil, errors.New("the value refers to itself, or is over 100 levels deep")
	case t == durationType:
		return jsontree.NewString(time.Duration(v.Int()).String()), nil
	case isOpaque(t):
	case t.Kind() == reflect.Pointer && !v.IsNil():
		return encode(v.Elem(), depth+1)
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return encodeItems(jsontree.NewArray(), v.Len(), depth, func(i int) (string, reflect.Value) { return "", v.Index(i) })
	case t.Kind() == reflect.Map:
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		return encodeItems(jsontree.NewObject(), len(keys), depth, func(i int) (string, reflect.Value) {
			return keys[i].String(), v.MapIndex(keys[i])
		})
	case t.Kind() == reflect.Struct:
		names := fieldNames(t)
		return encodeItems(jsontree.NewObject(), len(names), depth, func(i int) (string, reflect.Value) {
			if names[i] == "" {
				return "", reflect.Value{}
			}
			return names[i], v.Field(i)
		})
	}
	pointer := reflect.New(v.Type()) // for marshalers with pointer receivers
	pointer.Elem().Set(v)
	return FromGo(pointer.Interface())
}

func encodeItems(into *jsontree.Value, n, depth int, item func(int) (string, reflect.Value)) (*jsontree.Value, error) {
	for i := range n {
		if key, v := item(i); v.IsValid() {
			encoded, err := encode(v, depth+1)
			if err != nil {
				return nil, err
			}
			into.Add(key, encoded)
		}
	}
	return into, nil
}

// FromGo converts what encoding/json makes of a value.
func FromGo(v any) (*jsontree.Value, error) {
	text, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	file, err := jsontree.Read(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	return file.Root, nil
}
