package value

import (
	"encoding"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/base/suggest"
)

// Complaint is something wrong with a value in a file.
type Complaint struct {
	At      *jsontree.Value
	Message string
}

// Decode converts JSON to a value of type t. Unlike encoding/json, it reads durations as "1.5s",
// refuses unknown fields, and reports every mistake with its place. A null is a value only of a type that is
// [Nullable]. Within a value it counts as omitted, and as the whole value it is a mistake.
func Decode(from *jsontree.Value, t reflect.Type) (reflect.Value, []Complaint) {
	var d decoder
	v := reflect.New(t).Elem()
	if from.Kind == jsontree.Null && !Nullable(t) {
		d.complain(from, "expected a value, found null")
	}
	d.decode(from, v)
	return v, d.complaints
}

// Nullable reports whether null is a value of a type, as it is of a pointer: whether [Encode] writes it.
func Nullable(t reflect.Type) bool {
	if t.Kind() != reflect.Pointer && !isOpaque(t) {
		return false
	}
	zero, err := Encode(reflect.Zero(t))
	return err == nil && zero.Kind == jsontree.Null
}

// Gaps says what [Decode] makes of each null within a value that is not a value itself.
func Gaps(from *jsontree.Value, t reflect.Type) []Complaint {
	var d decoder
	d.decode(from, reflect.New(t).Elem())
	return d.gaps
}

type decoder struct{ complaints, gaps []Complaint }

// isGap notes a null that stands for no value of type t, and what comes of that.
func (d *decoder) isGap(from *jsontree.Value, t reflect.Type, outcome string) bool {
	gap := from.Kind == jsontree.Null && !Nullable(t)
	if gap {
		d.gaps = append(d.gaps, Complaint{from, "null counts as omitted, so " + outcome})
	}
	return gap
}

// filled returns the entries of a list or a map that are not gaps.
func (d *decoder) filled(from *jsontree.Value, entry reflect.Type) []*jsontree.Value {
	return slices.DeleteFunc(slices.Clone(from.Items), func(item *jsontree.Value) bool { return d.isGap(item, entry, "this entry is left out") })
}

func (d *decoder) complain(at *jsontree.Value, format string, args ...any) {
	d.complaints = append(d.complaints, Complaint{at, fmt.Sprintf(format, args...)})
}

func (d *decoder) expect(from *jsontree.Value, kind jsontree.Kind) bool {
	if from.Kind != kind {
		d.complain(from, "expected %s, found %s", kind, from.Describe())
	}
	return from.Kind == kind
}

// isText reports whether values of t read and write themselves as strings.
func isText(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// isOpaque reports whether values of t are left to encoding/json.
func isOpaque(t reflect.Type) bool {
	return readsItself(t) || t.Kind() == reflect.Interface || t.Kind() == reflect.Map && t.Key().Kind() != reflect.String
}

func readsItself(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()) || isText(t)
}

func (d *decoder) decode(from *jsontree.Value, into reflect.Value) {
	switch t := into.Type(); {
	case d.isGap(from, t, "this is zero") || from.Kind == jsontree.Null:
	case t == durationType:
		d.duration(from, into)
	case isOpaque(t):
		if isText(t) && !d.expect(from, jsontree.String) {
			return
		}
		filled := *from
		if t.Kind() == reflect.Map && !readsItself(t) {
			filled.Items = d.filled(from, t.Elem())
		}
		if err := json.Unmarshal([]byte(filled.Compact()), into.Addr().Interface()); err != nil {
			d.complain(from, "%v", err)
		}
	case into.CanFloat() || into.CanInt() || into.CanUint():
		if d.expect(from, jsontree.Number) {
			d.number(from, into)
		}
	case t.Kind() == reflect.Bool:
		into.SetBool(d.expect(from, jsontree.Bool) && from.Text == "true")
	case t.Kind() == reflect.String:
		if d.expect(from, jsontree.String) {
			into.SetString(from.Text)
		}
	case t.Kind() == reflect.Pointer:
		into.Set(reflect.New(t.Elem()))
		d.decode(from, into.Elem())
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		d.list(from, into)
	case t.Kind() == reflect.Map:
		d.entries(from, into)
	case t.Kind() == reflect.Struct:
		d.fields(from, into)
	default:
		d.complain(from, "a %s cannot be written in a file", t)
	}
}

func (d *decoder) duration(from *jsontree.Value, into reflect.Value) {
	duration, err := time.ParseDuration(from.Text) // which also takes a bare 0
	if err != nil {
		d.complain(from, `expected a duration with a unit, such as "1.5s" or "200ms", found %s`, from.Describe())
	}
	into.SetInt(int64(duration))
}

func (d *decoder) number(from *jsontree.Value, into reflect.Value) {
	text := from.Text
	f, err := strconv.ParseFloat(text, 64)
	if into.CanFloat() {
		if err != nil || into.OverflowFloat(f) {
			d.complain(from, "%s is out of range", from.Describe())
		}
		into.SetFloat(f)
		return
	}
	if f != math.Trunc(f) {
		d.complain(from, "expected a whole number, found %s", from.Describe())
		return
	}
	if math.Abs(f) < 1<<53 { // 3.0 and 1e3 are whole too
		text = strconv.FormatInt(int64(f), 10)
	}
	if into.CanInt() {
		var n int64
		n, err = strconv.ParseInt(text, 10, into.Type().Bits())
		into.SetInt(n)
	} else {
		var n uint64
		n, err = strconv.ParseUint(text, 10, into.Type().Bits())
		into.SetUint(n)
	}
	if err != nil {
		d.complain(from, "%s is out of range", from.Describe())
	}
}

func (d *decoder) list(from *jsontree.Value, into reflect.Value) {
	if !d.expect(from, jsontree.Array) {
		return
	}
	items := from.Items
	if into.Kind() == reflect.Slice {
		items = d.filled(from, into.Type().Elem())
		into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	}
	if into.Len() != len(items) {
		d.complain(from, "expected %d entries, found %d", into.Len(), len(items))
		return
	}
	for i, item := range items {
		d.decode(item, into.Index(i))
	}
}

func (d *decoder) entries(from *jsontree.Value, into reflect.Value) {
	if !d.expect(from, jsontree.Object) {
		return
	}
	t := into.Type()
	into.Set(reflect.MakeMap(t))
	for _, member := range d.filled(from, t.Elem()) {
		entry := reflect.New(t.Elem()).Elem()
		d.decode(member, entry)
		into.SetMapIndex(reflect.ValueOf(member.Key).Convert(t.Key()), entry)
	}
}

func (d *decoder) fields(from *jsontree.Value, into reflect.Value) {
	names := fieldNames(into.Type())
	if from.Kind != jsontree.Object {
		d.complain(from, "expected an object with the fields %q, found %s", names, from.Describe())
		return
	}
	for _, member := range from.Items {
		if i := slices.Index(names, member.Key); i >= 0 && member.Key != "" {
			d.decode(member, into.Field(i))
		} else {
			d.complain(member, "unknown field %q%s", member.Key, suggest.Hint(member.Key, names))
		}
	}
}

// fieldNames returns the name of each of a struct's fields, or "" for one that files leave out.
func fieldNames(t reflect.Type) []string {
	names := make([]string, t.NumField())
	for i := range names {
		names[i], _ = FieldName(t.Field(i))
	}
	return names
}
