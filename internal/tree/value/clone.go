package value

import "reflect"

// Clone returns an addressable copy of v that shares no slice or map with it. See [Copy].
func Clone(v reflect.Value) reflect.Value {
	clone := reflect.New(v.Type()).Elem()
	Copy(clone, v)
	return clone
}

// Copy sets dst to src, copying slices and maps too. Pointers, and unexported fields, are copied as they are.
func Copy(dst, src reflect.Value) {
	dst.Set(src)
	unshare(dst)
}

func unshare(v reflect.Value) {
	switch v.Kind() {
	case reflect.Slice:
		if v.IsNil() {
			return
		}
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			unshare(v.Index(i))
		}
	case reflect.Map:
		if v.IsNil() {
			return
		}
		fresh := reflect.MakeMapWithSize(v.Type(), v.Len())
		for entry := v.MapRange(); entry.Next(); {
			fresh.SetMapIndex(entry.Key(), Clone(entry.Value()))
		}
		v.Set(fresh)
	case reflect.Interface:
		if held := v.Elem(); held.Kind() == reflect.Slice || held.Kind() == reflect.Map {
			v.Set(Clone(held))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				unshare(field)
			}
		}
	}
}
