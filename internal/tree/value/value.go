// Package value handles the Go values that parameters and variables hold, whatever their type.
package value

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"time"
	"unicode"
)

var durationType = reflect.TypeFor[time.Duration]()

// FieldName returns a struct field's name in files, or false if files leave the field out.
// Without a json tag it is the Go name with its leading capitals lowered: HP is hp, URLPath is urlPath.
func FieldName(f reflect.StructField) (string, bool) {
	tag, _, _ := strings.Cut(f.Tag.Get("json"), ",")
	if !f.IsExported() || tag == "-" {
		return "", false
	}
	if tag != "" {
		return tag, true
	}
	name := []rune(f.Name)
	for i := 0; i < len(name) && unicode.IsUpper(name[i]); i++ {
		if i > 0 && i+1 < len(name) && unicode.IsLower(name[i+1]) {
			break
		}
		name[i] = unicode.ToLower(name[i])
	}
	return string(name), true
}

// Parse reads a value from a struct tag, where strings, durations and names have no quotes.
func Parse(text string, t reflect.Type) (reflect.Value, error) {
	v := reflect.New(t).Elem()
	switch {
	case t == durationType:
		d, err := time.ParseDuration(text)
		v.SetInt(int64(d))
		return v, err
	case isText(t):
		return v, v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(text))
	case t.Kind() == reflect.String:
		v.SetString(text)
		return v, nil
	}
	if err := json.Unmarshal([]byte(text), v.Addr().Interface()); err != nil {
		return v, fmt.Errorf("%q is not a %s", text, t)
	}
	return v, nil
}

// Number returns v as a float64 if it is of any numeric kind.
func Number(v reflect.Value) (float64, bool) {
	switch {
	case v.CanFloat():
		return v.Float(), true
	case v.CanInt():
		return float64(v.Int()), true
	case v.CanUint():
		return float64(v.Uint()), true
	}
	return 0, false
}
