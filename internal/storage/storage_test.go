package storage

import (
	"reflect"
	"testing"

	"github.com/yohamta/donburi"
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

func TestOnlyValuesWithoutPointersAreCopiedAsBytes(t *testing.T) {
	for value, plain := range map[any]bool{
		1.5: true, [2]struct{ a, b uint8 }{}: true, "": false, new(int): false, struct{ a [1]any }{}: false, Pointer(nil): false,
	} {
		if got := KindOf(reflect.TypeOf(value)).plain; got != plain {
			t.Errorf("%T: plain is %v", value, got)
		}
	}
}
