package storage

import (
	"reflect"
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"
)

var number, other = donburi.NewComponentType[int](), donburi.NewComponentType[string]()

func TestTablesPointToDonburisOwnComponents(t *testing.T) {
	if !Direct {
		t.Fatal("donburi's tables have changed shape, so every component is now looked up through its entry")
	}
	w := donburi.NewWorld()
	tables, entities := TablesOf(w), w.CreateMany(5, number)
	w.Remove(entities[1])
	column := tables.Table(int(number.Id())).Of(0)
	if len(column) != 4 {
		t.Fatalf("%d rows, want 4", len(column))
	}
	for row, e := range w.Archetypes()[0].Entities() {
		if At[int](column[row]) != number.Get(w.Entry(e)) {
			t.Errorf("row %d points elsewhere", row)
		}
	}
	if len(tables.Table(int(other.Id())).Of(0)) > 0 || len(tables.Table(int(number.Id())).Of(1000)) > 0 {
		t.Error("got a column of a component that the archetype lacks")
	}
}

func TestEveryPrivateLayoutIsAsExpected(t *testing.T) {
	if len(unfamiliar) > 0 {
		t.Fatal(errUnfamiliar(unfamiliar))
	}
	defer func() { unfamiliar = nil }()
	hidden[int](worldType, "nothing", "int")
	hidden[uint32](worldType, "nextEntityId", "int32")
	hidden[uint8](worldType, "nextEntityId", "uint32")
	if err := new(Entities).Keep(donburi.NewWorld(), nil); len(unfamiliar) != 3 || err == nil {
		t.Errorf("of three wrong layouts, %v were noticed, and Keep returned %v", unfamiliar, err)
	}
}

// Packages entity and simd take an entity apart without asking donburi, and entity has a use for bit 31.
func TestAnEntityIsAnIdAndA25BitVersion(t *testing.T) {
	last := donburi.Entity(7<<32 | 1<<24 - 1)
	if last.Id() != 7 || last.Version() != 1<<24-1 || last.Ready() != last|1<<24 || last.Ready().IncVersion() != 7<<32 {
		t.Errorf("%x is %v, and is followed by %x", uint64(last), last, uint64(last.Ready().IncVersion()))
	}
}

func TestABusIsItsSubscribersAndItsQueue(t *testing.T) {
	w, words := donburi.NewWorld(), events.NewEventType[string]()
	words.Subscribe(w, func(donburi.World, string) {})
	words.Publish(w, "one")
	words.Publish(w, "two")
	entry := w.Entry(w.Archetypes()[0].Entities()[0])
	entry.AddComponent(number)
	bus, err := BusOf(entry)
	if err != nil || !IsBus(entry.Archetype().ComponentTypes()) || bus.Waiting != 2 {
		t.Fatalf("got %+v, %v", bus, err)
	}
	if held := reflect.NewAt(bus.Type, bus.At).Elem(); held.Field(0).Len() != 1 || !slices.Equal(held.Field(1).Interface().([]string), []string{"one", "two"}) {
		t.Errorf("it holds %v", held)
	}
}

func TestOnlyValuesWithoutPointersAreCopiedAsBytes(t *testing.T) {
	for value, plain := range map[any]bool{
		1.5: true, [2]struct{ a, b uint8 }{}: true, "": false, new(int): false, struct{ a [1]any }{}: false, Pointer(nil): false,
	} {
		if got := KindOf(reflect.TypeOf(value)).plain; got != plain {
			t.Errorf("%T: plain is %v", value, got)
		}
	}
}
