package evidence

import (
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/thicket/thicket/internal/tree/expr"
)

const (
	mostItems = 12  // of a list
	mostRunes = 120 // of a string
	mostFlat  = 200 // entries of an array
)

// Entity returns a mark that stands for an entity's name, which only the world's goroutine may read.
func Entity(id uint64) string { return "\x00" + strconv.FormatUint(id, 10) + "\x00" }

var entityMark = regexp.MustCompile(`\x00\d+\x00`)

// Named replaces the marks in a text.
func Named(text string, nameOf func(id uint64) string) string {
	if !strings.Contains(text, "\x00") {
		return text
	}
	return entityMark.ReplaceAllStringFunc(text, func(mark string) string {
		id, _ := strconv.ParseUint(strings.Trim(mark, "\x00"), 10, 64)
		return nameOf(id)
	})
}

// Number writes a number with few digits, but never so few that it would pass for a whole one.
func Number(n float64) string {
	format := byte('g')
	if size := math.Abs(n); size >= 1 && size < 1e15 {
		format = 'f'
	}
	for digits := 3; digits < 17; digits++ {
		short, _ := strconv.ParseFloat(strconv.FormatFloat(n, format, digits, 64), 64)
		if short == n || short != math.Trunc(short) {
			n = short
			break
		}
	}
	return strconv.FormatFloat(n, format, -1, 64)
}

// Display writes a value for people, briefly.
func Display(v reflect.Value) string { return display(v, 0) }

func display(v reflect.Value, depth int) string {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if !v.IsValid() {
		return "nil"
	}
	switch kind := expr.KindOf(v.Type()); {
	case kind == expr.Entity && v.Kind() != reflect.Struct:
		return Entity(v.Uint())
	case kind == expr.Entity && v.Field(0).String() != "":
		return v.Field(0).String()
	case kind == expr.Entity:
		return Entity(v.Field(1).Uint())
	case kind == expr.Point:
		return "(" + Number(v.Field(0).Float()) + ", " + Number(v.Field(1).Float()) + ")"
	case v.CanFloat():
		return Number(v.Float())
	case v.Kind() == reflect.String:
		return fmt.Sprintf("%.*q", mostRunes, v.String())
	case v.Kind() == reflect.Slice && depth < 3: // a slice type can hold itself
		var items []string
		for i := range min(v.Len(), mostItems) {
			items = append(items, display(v.Index(i), depth+1))
		}
		if v.Len() > mostItems {
			items = append(items, fmt.Sprintf("%d more", v.Len()-mostItems))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case Flat(v.Type()):
		return fmt.Sprintf("%.*s", mostRunes, fmt.Sprintf("%+v", v))
	}
	return "…" // fmt would follow it round a cycle for ever
}

// Flat reports whether values of t refer to nothing that can change, so that == tells whether they have.
func Flat(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			if !Flat(t.Field(i).Type) {
				return false
			}
		}
	case reflect.Array:
		return t.Len() <= mostFlat && Flat(t.Elem())
	case reflect.Slice, reflect.Map, reflect.Pointer, reflect.Interface, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return false
	}
	return true
}
