package storage

import (
	"fmt"
	"reflect"
	"time"
	"unsafe"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

// This file lists all that Thicket reads or writes of donburi's private memory, each with the layout that it expects.

type (
	locations struct {
		byID  []*location
		count int
	}
	location struct {
		archetype, row int
		valid          bool
	}
	callback = func(donburi.World, donburi.Entity)

	// busData and busMark are the first two components of an event bus.
	busData struct {
		_     []func()
		queue []struct{}
	}
	busMark struct {
		_       string
		process func(donburi.World)
	}
)

const busMarkLayout = "{eventName string process func(donburi.World) }"

var (
	worldType      = reflect.TypeOf(donburi.Entry{}.World)
	indexType      = reflect.TypeOf(donburi.StorageAccessor{}.Index)
	componentsType = reflect.TypeOf(donburi.StorageAccessor{}.Components)
	archetypeType  = reflect.TypeOf(donburi.StorageAccessor{}.Archetypes).Elem()

	worldID         = hidden[donburi.WorldId](worldType, "id", "int")
	worldLocations  = hidden[*locations](worldType, "entities", "*{LocationMap []*{Archetype int Component int Valid bool } Len int }")
	worldArchetypes = hidden[[]Pointer](worldType, "archetypes", "[]*Archetype")
	worldFreed      = hidden[[]donburi.Entity](worldType, "destroyed", "[]uint64")
	worldNextID     = hidden[uint32](worldType, "nextEntityId", "uint32")
	worldEntries    = hidden[[]*donburi.Entry](worldType, "entries", "[]*Entry")
	worldOnCreate   = hidden[[]callback](worldType, "createCallbacks", "[]func(donburi.World, storage.Entity)")
	entryEntity     = hidden[donburi.Entity](reflect.TypeFor[*donburi.Entry](), "entity", "uint64")
	archetypeRows   = hidden[[]donburi.Entity](archetypeType, "entities", "[]uint64")
	indexLayouts    = hidden[[][]donburi.IComponentType](indexType, "layouts", "[][]component.IComponentType")
	tablesByID      = hidden[[]*Table](componentsType, "storages", "[]*{storages [][]unsafe.Pointer }")
	lastRows        = hidden[map[int]int](componentsType, "componentIndices", "map[int]int")
	timeSleep       = hidden[time.Duration](reflect.TypeFor[*ecs.Time](), "sleep", "int64")
	timeUpdated     = hidden[time.Time](reflect.TypeFor[*ecs.Time](), "prevTime", "Time")

	// unfamiliar names those of the above that this donburi lacks, or lays out otherwise.
	unfamiliar []string
)

type hiddenField[T any] struct {
	offset uintptr
	known  bool
}

func (f hiddenField[T]) in(value Pointer) *T { return (*T)(unsafe.Add(value, f.offset)) }

func hidden[T any](pointer reflect.Type, name, layout string) hiddenField[T] {
	f, ok := pointer.Elem().FieldByName(name)
	if !ok || len(f.Index) > 1 || layoutOf(f.Type) != layout || f.Type.Size() != reflect.TypeFor[T]().Size() {
		unfamiliar = append(unfamiliar, pointer.Elem().Name()+"."+name)
		return hiddenField[T]{}
	}
	return hiddenField[T]{f.Offset, true}
}

func layoutOf(t reflect.Type) string {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[donburi.Entry](), t == worldType.Elem(), t == archetypeType.Elem(), t == reflect.TypeFor[time.Time]():
		return t.Name()
	case kind == reflect.Pointer:
		return "*" + layoutOf(t.Elem())
	case kind == reflect.Slice:
		return "[]" + layoutOf(t.Elem())
	case kind == reflect.Map:
		return "map[" + layoutOf(t.Key()) + "]" + layoutOf(t.Elem())
	case kind == reflect.Func, kind == reflect.Interface:
		return t.String()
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

func errUnfamiliar(what any) error {
	return fmt.Errorf("this version of donburi keeps %v in a way that Thicket does not know; v1.15.7 works", what)
}

// insideOf returns what donburi.NewWorld made, which a game may have embedded in a struct of its own, or else nil.
func insideOf(world donburi.World) Pointer {
	v := reflect.ValueOf(world)
	for v.IsValid() && v.Type() != worldType {
		switch v.Kind() {
		case reflect.Pointer, reflect.Interface:
			v = v.Elem()
		case reflect.Struct:
			f, ok := v.Type().FieldByName("World")
			if !ok || !f.Anonymous {
				return nil
			}
			v = v.Field(f.Index[0])
		default:
			return nil
		}
	}
	if !v.IsValid() {
		return nil
	}
	return v.UnsafePointer()
}

// OnCreateFirst is donburi's OnCreate, but the callback comes before those that the world has already.
func OnCreateFirst(world donburi.World, first func(donburi.World, donburi.Entity)) {
	if inside := insideOf(world); inside != nil && worldOnCreate.known {
		all := worldOnCreate.in(inside)
		*all = append([]callback{first}, *all...)
	} else {
		world.OnCreate(first)
	}
}

// SleepOf returns what is left of a Time's sleep, and when its Update last ran. donburi has no getter for either.
func SleepOf(t *ecs.Time) (left time.Duration, updated time.Time) {
	if !timeSleep.known || !timeUpdated.known {
		return 0, time.Time{}
	}
	return *timeSleep.in(Pointer(t)), *timeUpdated.in(Pointer(t))
}
