package value

import "reflect"

// Size returns about how many bytes a [Clone] of v takes.
func Size(v reflect.Value) int64 { return int64(v.Type().Size()) + unshared(v) }

// unshared returns what unshare allocates.
func unshared(v reflect.Value) (size int64) {
	switch v.Kind() {
	case reflect.Slice:
		size = int64(v.Len()) * int64(v.Type().Elem().Size())
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			size += unshared(v.Index(i))
		}
	case reflect.Map:
		for entry := v.MapRange(); entry.Next(); {
			size += int64(v.Type().Key().Size()) + Size(entry.Value())
		}
	case reflect.Interface:
		if held := v.Elem(); held.Kind() == reflect.Slice || held.Kind() == reflect.Map {
			size = Size(held)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanInterface() {
				size += unshared(field)
			}
		}
	}
	return size
}
