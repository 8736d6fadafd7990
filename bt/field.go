package bt

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/thicket/thicket/bt/internal/value"
)

// form says what a parameter accepts.
type form string

const (
	literalOnly  form = "literal"  // a plain struct field
	literalOrVar form = "param"    // a Param
	variableOnly form = "variable" // a Var, which the node may write
	scoreForm    form = "score"    // a number, a variable or a scoring function
)

// field is one parameter of a node type.
type field struct {
	name, doc string
	index     int // in the params struct
	form      form
	typ       reflect.Type // of the value; nil if it is that of the node's variable
	described *ValueType   // set if the field came from a catalog file
	list      bool         // a slice of Params
	perChild  bool         // a list with one entry for each child
	required  bool
	readOnly  bool // a variable that the node never writes
	fallback  reflect.Value
	min, max  reflect.Value
	choices   []string
}

func fieldsOf(params reflect.Type) (fields []*field, mistakes []string) {
	if params.Kind() != reflect.Struct {
		return nil, []string{fmt.Sprintf("params must be a struct, not %s", params)}
	}
	for i := range params.NumField() {
		f, err := fieldOf(params.Field(i))
		switch {
		case err != nil:
			mistakes = append(mistakes, fmt.Sprintf("params field %s: %v", params.Field(i).Name, err))
		case slices.ContainsFunc(fields, func(o *field) bool { return o.name == f.name }):
			mistakes = append(mistakes, fmt.Sprintf("two params fields are called %q", f.name))
		default:
			fields = append(fields, f)
		}
	}
	return fields, mistakes
}

func fieldOf(sf reflect.StructField) (*field, error) {
	name, ok := value.FieldName(sf)
	if !ok {
		return nil, fmt.Errorf("it must be exported and have a JSON name, or a tree file could not hold it")
	}
	f := &field{name: name, doc: sf.Tag.Get("doc"), index: sf.Index[0], form: literalOnly, typ: sf.Type}
	holder := sf.Type
	if holder.Kind() == reflect.Slice {
		holder = holder.Elem()
	}
	if b, ok := reflect.New(holder).Interface().(binder); ok {
		f.form, f.typ = b.describe()
		f.list = holder != sf.Type
	}
	f.readOnly = sf.Tag.Get("access") == "read"
	f.perChild = sf.Tag.Get("per") == "child"
	f.required = sf.Tag.Get("required") == "true" || f.form == variableOnly && !f.list
	if choices, ok := sf.Tag.Lookup("enum"); ok {
		f.choices = strings.Split(choices, ",")
	}
	for _, tag := range []struct {
		name string
		into *reflect.Value
	}{{"default", &f.fallback}, {"min", &f.min}, {"max", &f.max}} {
		text, ok := sf.Tag.Lookup(tag.name)
		if !ok {
			continue
		}
		var err error
		if *tag.into, err = value.Parse(text, f.typ); err != nil {
			return nil, fmt.Errorf("tag %s: %w", tag.name, err)
		}
	}
	if f.fallback.IsValid() && f.form != literalOrVar {
		return nil, fmt.Errorf("only a bt.Param can have a default, since Go cannot tell an omitted %s from a zero one", sf.Type)
	}
	return f, nil
}

// read returns what a params struct built in code holds in this field.
func (f *field) read(v reflect.Value) arg {
	switch {
	case f.list:
		list := make([]arg, v.Len())
		for i := range list {
			list[i] = v.Index(i).Addr().Interface().(binder).written()
		}
		return arg{list: list}
	case f.form != literalOnly:
		return v.Addr().Interface().(binder).written()
	case v.IsZero():
		return arg{}
	}
	return arg{literal: value.Clone(v)}
}

// check says why a literal is not allowed in this field.
func (f *field) check(v reflect.Value) error {
	if v.Kind() == reflect.String && len(f.choices) > 0 && !slices.Contains(f.choices, v.String()) {
		return fmt.Errorf("%q is not one of %s", v.String(), strings.Join(f.choices, ", "))
	}
	n, ok := value.Number(v)
	if !ok {
		return nil
	}
	if math.IsNaN(n) || math.IsInf(n, 0) {
		return fmt.Errorf("%v is not a finite number", n)
	}
	if low, ok := value.Number(f.min); ok && n < low {
		return fmt.Errorf("%v is below the minimum, %v", v, f.min)
	}
	if high, ok := value.Number(f.max); ok && n > high {
		return fmt.Errorf("%v is above the maximum, %v", v, f.max)
	}
	return nil
}
