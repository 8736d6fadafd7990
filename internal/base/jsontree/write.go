package jsontree

import (
	"bytes"
	"encoding/json"
	"strings"
)

// Compact returns the value on one line.
func (v *Value) Compact() string {
	var w writer
	w.value(v, -1)
	return w.String()
}

// Format returns a tree file or a catalog with one node, variable or param a line, so that diffs are small.
func (v *Value) Format() []byte {
	var w writer
	w.value(v, 0)
	w.WriteByte('\n')
	return w.Bytes()
}

type writer struct{ bytes.Buffer }

// spread reports whether a value's items each get a line.
func spread(v *Value, depth int) bool {
	switch {
	case depth < 0 || len(v.Items) == 0:
		return false
	case depth == 0:
		return true
	case v.Kind == Array:
		return v.Key == "children" || v.Key == "nodes" || v.Key == "params"
	}
	return depth == 1 && (v.Key == "variables" || v.Key == "types" || v.Key == "@frames")
}

// value writes v at an indentation depth, or on one line if depth is negative.
func (w *writer) value(v *Value, depth int) {
	switch v.Kind {
	case Null:
		w.WriteString("null")
	case String:
		w.quote(v.Text)
	case Array:
		w.items(v, depth, '[', ']')
	case Object:
		w.items(v, depth, '{', '}')
	default:
		w.WriteString(v.Text)
	}
}

func (w *writer) items(v *Value, depth int, open, shut byte) {
	lines, inner := spread(v, depth), depth
	switch {
	case lines:
		inner++
	case v.Key == "params":
		inner = -1
	}
	w.WriteByte(open)
	for i, item := range v.Items {
		if i > 0 {
			w.WriteByte(',')
		}
		if lines {
			w.newline(inner)
		} else if i > 0 {
			w.WriteByte(' ')
		}
		if v.Kind == Object {
			w.quote(item.Key)
			w.WriteString(": ")
		}
		w.value(item, inner)
	}
	if lines {
		w.newline(depth)
	}
	w.WriteByte(shut)
}

func (w *writer) newline(depth int) { w.WriteString("\n" + strings.Repeat("  ", depth)) }

func (w *writer) quote(s string) {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string always encodes
	w.Truncate(w.Len() - 1)
}
