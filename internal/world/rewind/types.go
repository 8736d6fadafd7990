package rewind

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/world/codec"
)

// This file decides, from a type alone, whether it is a game's state.

var module = strings.TrimSuffix(reflect.TypeFor[plan]().PkgPath(), "/internal/world/rewind")

var (
	// libraries keep none of a game's state behind their pointers, or none that a snapshot does not take in another way.
	libraries = []string{
		module, "github.com/yohamta/donburi", "github.com/hajimehoshi/ebiten", "golang.org/x/image/font",
		"embed", "log", "reflect", "regexp", "testing",
	}
	// games are the folders of this module that use it as any game does.
	games = []string{module + "/bench", module + "/demo", module + "/examples", module + "/internal/tests"}
	// machinery is shared with the runtime or the operating system, which do not go back in time.
	machinery = []string{"context", "crypto/tls", "database/sql", "internal", "net", "os", "runtime", "syscall", "time"}

	// untouched are left as they are, wherever they occur.
	untouched = []reflect.Type{
		reflect.TypeFor[sync.Mutex](), reflect.TypeFor[sync.RWMutex](), reflect.TypeFor[sync.WaitGroup](), reflect.TypeFor[sync.Cond](),
		reflect.TypeFor[sync.Pool](), reflect.TypeFor[donburi.Query](),
	}
	// notState is guarded by planning.
	notState = map[reflect.Type]bool{reflect.TypeFor[time.Location](): true}
)

// NotState makes every value of a type count as a field tagged save:"-" does, and every pointer to one.
func NotState(t reflect.Type) {
	planning.Lock()
	defer planning.Unlock()
	if !notState[t] {
		notState[t] = true
		for r := range plans {
			plans[r].Clear()
		}
	}
}

func declaredIn(t reflect.Type, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(t.PkgPath()+"/", folder+"/") })
}

func isLibrarys(t reflect.Type) bool {
	return declaredIn(t, libraries) && !declaredIn(t, games) && !strings.HasSuffix(t.PkgPath(), "_test")
}

// isHandle tells a library's working parts, such as a tree or a texture, from the plain data that it offers, such as a vector.
func isHandle(t reflect.Type) bool {
	if !isLibrarys(t) || marshalsItself(t) {
		return false
	}
	// Thicket offers types of its internal packages under aliases.
	private := strings.Contains(t.PkgPath(), "/internal/") && !strings.HasPrefix(t.PkgPath(), module)
	return private || !unicode.IsUpper([]rune(t.Name())[0]) || hasReferences(t, nil)
}

// isNamed finds the pointers to handles that never change, so that all their state is which one they point to.
func isNamed(pointer reflect.Type) bool {
	to := pointer.Elem()
	return to.PkgPath() == module+"/bt" && to.Name() == "Tree" || isLibrarys(to) && pointer.Implements(reflect.TypeFor[donburi.IComponentType]())
}

func isMachinery(t reflect.Type) bool {
	return declaredIn(t, machinery) && hasReferences(t, nil) && !marshalsItself(t)
}

// isSnapshot finds the part of a game that does the rolling back, and so must not be rolled back itself.
func isSnapshot(t reflect.Type) bool { return t.PkgPath() == module+"/ecs" && t.Name() == "Snapshot" }

// marshalsItself is false for a struct whose methods may be only those of an embedded pointer, which would lose its other fields.
func marshalsItself(t reflect.Type) bool {
	return codec.MarshalsItself(t) && (t.Kind() != reflect.Struct || !slices.ContainsFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool {
		return f.Anonymous && f.Type.Implements(reflect.TypeFor[Marshaler]())
	}))
}

// hasReferences reports whether values of a type can hold more than numbers, strings, and slices and maps of those.
func hasReferences(t reflect.Type, within []reflect.Type) bool {
	if slices.Contains(within, t) {
		return false
	}
	switch within = append(within, t); t.Kind() {
	case reflect.Pointer, reflect.UnsafePointer, reflect.Func, reflect.Chan, reflect.Interface:
		return true
	case reflect.Array, reflect.Slice:
		return hasReferences(t.Elem(), within)
	case reflect.Map:
		return hasReferences(t.Key(), within) || hasReferences(t.Elem(), within)
	case reflect.Struct:
		for i := range t.NumField() {
			if hasReferences(t.Field(i).Type, within) {
				return true
			}
		}
	}
	return false
}

// atomicPointee returns T for an atomic.Pointer[T], which is laid out as a *T, and otherwise nil.
func atomicPointee(t reflect.Type) reflect.Type {
	if t.PkgPath() != "sync/atomic" || !strings.HasPrefix(t.Name(), "Pointer[") || t.Size() != word {
		return nil
	}
	if mention := t.Field(0).Type; mention.Kind() == reflect.Array && mention.Elem().Kind() == reflect.Pointer {
		return mention.Elem().Elem()
	}
	return nil
}

// The linker puts a func value that has captured nothing among the program's constants. Any other is on the heap.
var (
	programStart = min(uintptr(unsafe.Pointer(unsafe.StringData("a constant"))), uintptr(reflect.ValueOf(reflect.TypeFor[int]()).UnsafePointer()))
	programEnd   byte
)

func capturesNothing(function unsafe.Pointer) bool {
	return programStart <= uintptr(function) && uintptr(function) < uintptr(unsafe.Pointer(&programEnd))
}
