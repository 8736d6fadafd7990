package eval

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/thicket/thicket/internal/tree/model"
	"github.com/thicket/thicket/internal/tree/value"
)

func fieldsOf(params reflect.Type) (fields []*Field, mistakes []string) {
	if params.Kind() != reflect.Struct {
		return nil, []string{fmt.Sprintf("params must be a struct, not %s", params)}
	}
	for i := range params.NumField() {
		f, err := fieldOf(params.Field(i))
		switch {
		case err != nil:
			mistakes = append(mistakes, fmt.Sprintf("params field %s: %v", params.Field(i).Name, err))
		case slices.ContainsFunc(fields, func(o *Field) bool { return o.Name == f.Name }):
			mistakes = append(mistakes, fmt.Sprintf("two params fields are called %q", f.Name))
		default:
			fields = append(fields, f)
		}
	}
	return fields, mistakes
}

func fieldOf(sf reflect.StructField) (*Field, error) {
	name, ok := value.FieldName(sf)
	if !ok {
		return nil, fmt.Errorf("it must be exported and have a JSON name, or a tree file could not hold it")
	}
	f := &Field{Name: name, Doc: sf.Tag.Get("doc"), Index: sf.Index[0], Form: model.LiteralOnly, Type: sf.Type}
	holder := sf.Type
	if holder.Kind() == reflect.Slice {
		holder = holder.Elem()
	}
	if b, ok := reflect.New(holder).Interface().(binder); ok {
		f.Form, f.Type = b.describe()
		f.List = holder != sf.Type
	}
	switch sf.Tag.Get("thicket") { // which is for built-in nodes
	case "group":
		f.Form, f.Type, f.List = model.GroupForm, nil, true
		f.Fields, _ = fieldsOf(holder)
	case "loose":
		f.Loose, f.Reading = true, model.OnDemand
	}
	switch sf.Tag.Get("read") {
	case "entry":
		f.Reading = model.OnEntry
	case "demand":
		f.Reading = model.OnDemand
	}
	f.ReadOnly = sf.Tag.Get("access") == "read"
	f.PerChild = sf.Tag.Get("per") == "child"
	f.Required = sf.Tag.Get("required") == "true" || f.Form == model.VariableOnly && !f.List
	if choices, ok := sf.Tag.Lookup("enum"); ok {
		f.Choices = strings.Split(choices, ",")
	}
	for _, tag := range []struct {
		name string
		into *reflect.Value
	}{{"default", &f.Fallback}, {"min", &f.Min}, {"max", &f.Max}} {
		text, ok := sf.Tag.Lookup(tag.name)
		if !ok {
			continue
		}
		var err error
		if *tag.into, err = value.Parse(text, f.Type); err != nil {
			return nil, fmt.Errorf("tag %s: %w", tag.name, err)
		}
	}
	if f.Fallback.IsValid() && f.Form != model.LiteralOrVar {
		return nil, fmt.Errorf("only a bt.Param can have a default, since Go cannot tell an omitted %s from a zero one", sf.Type)
	}
	return f, nil
}

// readFields returns what a params struct built in code holds.
func readFields(fields []*Field, params reflect.Value) []Arg {
	args := make([]Arg, len(fields))
	for i, f := range fields {
		args[i] = readField(f, params.Field(f.Index))
	}
	return args
}

func readField(f *Field, v reflect.Value) Arg {
	switch {
	case f.List:
		list := make([]Arg, v.Len())
		for i := range list {
			if f.Form == model.GroupForm {
				list[i].List = readFields(f.Fields, v.Index(i))
			} else {
				list[i] = v.Index(i).Addr().Interface().(binder).written()
			}
		}
		return Arg{List: list}
	case f.Form != model.LiteralOnly:
		return v.Addr().Interface().(binder).written()
	case v.IsZero():
		return Arg{}
	}
	return Arg{Literal: value.Clone(v)}
}
