package expr

import (
	"reflect"

	"github.com/thicket/thicket/internal/base/simd"
)

// enum reads a whole number by its name. A value that has none is "".
type enum struct {
	field
	typ reflect.Type
}

type enumValue struct {
	typ    reflect.Type
	number float64
}

const maxEnumNames = 4096

func (f enum) eval(m *Machine, s *selection, out *[window]string) {
	from, numbers := f.pointers(m, s), m.numbers.push()
	codings[f.typ.Kind()].load(from, f.offset, s.rows, numbers)
	for _, row := range s.rows {
		key := enumValue{f.typ, numbers[row]}
		name, known := m.enums[key]
		if !known {
			if m.enums == nil || len(m.enums) == maxEnumNames {
				m.enums = map[enumValue]string{}
			}
			name = nameOf(reflect.NewAt(f.typ, simd.Pointer(simd.At[byte](from[row], f.offset))))
			m.enums[key] = name
		}
		out[row] = name
	}
	m.numbers.pop()
}

func nameOf(pointer reflect.Value) string {
	defer func() { _ = recover() }() // a list of names is often indexed unchecked
	name, _ := pointer.Interface().(textual).MarshalText()
	return string(name)
}
