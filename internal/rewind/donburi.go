package rewind

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/storage"
)

// donburi has no way to bring an entity back under its old id, so these mirror what it keeps to itself.
type (
	locations struct {
		byID  []*location
		count int
	}
	location struct {
		archetype, row int
		valid          bool
	}
)

type hiddenField[T any] uintptr

func (f hiddenField[T]) in(value unsafe.Pointer) *T { return (*T)(unsafe.Add(value, f)) }

var (
	worldType     = reflect.TypeOf(donburi.Entry{}.World)
	archetypeType = reflect.TypeOf(donburi.StorageAccessor{}.Archetypes).Elem()

	worldLocations = hidden[*locations](worldType, "entities", "*{LocationMap []*{Archetype int Component int Valid bool } Len int }")
	worldFreed     = hidden[[]donburi.Entity](worldType, "destroyed", "[]uint64")
	worldNextID    = hidden[uint32](worldType, "nextEntityId", "uint32")
	worldEntries   = hidden[[]*donburi.Entry](worldType, "entries", "[]*Entry")
	entryEntity    = hidden[donburi.Entity](reflect.TypeFor[*donburi.Entry](), "entity", "uint64")
	archetypeRows  = hidden[[]donburi.Entity](archetypeType, "entities", "[]uint64")
	lastRows       = hidden[map[int]int](reflect.TypeOf(donburi.StorageAccessor{}.Components), "componentIndices", "map[int]int")

	unfamiliar bool
)

func hidden[T any](pointer reflect.Type, name, layout string) hiddenField[T] {
	f, ok := pointer.Elem().FieldByName(name)
	unfamiliar = unfamiliar || !ok || layoutOf(f.Type) != layout
	return hiddenField[T](f.Offset)
}

func layoutOf(t reflect.Type) string {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[donburi.Entry](), t == worldType.Elem():
		return t.Name()
	case kind == reflect.Pointer:
		return "*" + layoutOf(t.Elem())
	case kind == reflect.Slice:
		return "[]" + layoutOf(t.Elem())
	case kind == reflect.Map:
		return "map[" + layoutOf(t.Key()) + "]" + layoutOf(t.Elem())
	case kind == reflect.Struct:
		fields := "{"
		for i := range t.NumField() {
			fields += t.Field(i).Name + " " + layoutOf(t.Field(i).Type) + " "
		}
		return fields + "}"
	default:
		return kind.String()
	}
}

func insideOf(world donburi.World) (unsafe.Pointer, error) {
	switch v := reflect.ValueOf(world); {
	case unfamiliar || !storage.Direct:
		return nil, errors.New("this version of donburi keeps its entities in a way that Thicket does not know; v1.15.7 works")
	case v.Type() != worldType:
		return nil, fmt.Errorf("the world is a %T, and not one from donburi.NewWorld", world)
	default:
		return v.UnsafePointer(), nil
	}
}
