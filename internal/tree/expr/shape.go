package expr

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/thicket/thicket/internal/base/jsontree"
)

// Shape describes what expressions can read of a type, for a catalog file: the name of a type of variable,
// or an object of fields. It is nil if they can read nothing.
func Shape(t reflect.Type) *jsontree.Value { return holderOf(t).shape() }

func (h holder) shape() *jsontree.Value {
	t := h.pointee().Type
	switch kind := KindOf(t); {
	case t == durationType:
		return jsontree.NewString("duration")
	case IsWhole(t):
		return jsontree.NewString("int")
	case kind != Any:
		return jsontree.NewString([...]string{Number: "number", Bool: "bool", String: "string", Entity: "entity", Point: "vec2"}[kind])
	}
	object := jsontree.NewObject()
	for _, m := range h.members() {
		if shape := m.shape(); shape != nil {
			object.Add(m.name, shape)
		}
	}
	if len(object.Items) == 0 {
		return nil
	}
	return object
}

// Go never frees the types that reflection makes, and names each by all that is within it.
const maxShapeDepth, maxShapeFields = 16, 1000

// TypeOfShape makes a type that has a [Shape]. If it cannot, it says where the mistake is.
func TypeOfShape(v *jsontree.Value) (_ reflect.Type, mistake *jsontree.Value, _ error) {
	budget := maxShapeFields
	return typeOfShape(v, maxShapeDepth, &budget)
}

func typeOfShape(v *jsontree.Value, depth int, budget *int) (reflect.Type, *jsontree.Value, error) {
	basic := map[string]reflect.Type{
		"number": reflect.TypeFor[float64](), "int": reflect.TypeFor[int](), "duration": durationType, "bool": reflect.TypeFor[bool](),
		"string": reflect.TypeFor[string](), "entity": refType, "vec2": reflect.TypeFor[vec](),
	}
	if v.Kind != jsontree.Object {
		if t := basic[v.Text]; t != nil {
			return t, nil, nil
		}
		return nil, v, fmt.Errorf("expected an object of fields or one of %q, found %s", slices.Sorted(maps.Keys(basic)), v.Describe())
	}
	if *budget -= len(v.Items); *budget < 0 || depth == 0 {
		return nil, v, fmt.Errorf("it has more than %d fields, or more than %d levels", maxShapeFields, maxShapeDepth)
	}
	var fields []reflect.StructField
	for _, member := range v.Items {
		first, _ := utf8.DecodeRuneInString(member.Key)
		if !unicode.IsUpper(first) || strings.ContainsFunc(member.Key, func(r rune) bool { return !inName(r) }) {
			return nil, member, fmt.Errorf("%q is not the name of an exported field", member.Key)
		}
		if slices.ContainsFunc(fields, func(f reflect.StructField) bool { return f.Name == member.Key }) {
			return nil, member, fmt.Errorf("two fields are called %q", member.Key)
		}
		t, mistake, err := typeOfShape(member, depth-1, budget)
		if err != nil {
			return nil, mistake, err
		}
		fields = append(fields, reflect.StructField{Name: member.Key, Type: t})
	}
	return reflect.StructOf(fields), nil, nil
}
