package storage

import (
	"testing"

	"github.com/yohamta/donburi"
)

var number, other = donburi.NewComponentType[int](), donburi.NewComponentType[string]()

func TestColumnsPointToDonburisOwnComponents(t *testing.T) {
	if !direct {
		t.Fatal("donburi's tables have changed shape, so every column is now copied")
	}
	defer func() { direct = true }()
	for _, direct = range []bool{true, false} {
		w := donburi.NewWorld()
		entities := w.CreateMany(5, number)
		w.Remove(entities[1])
		tables := w.StorageAccessor()
		column := Slice[int](Pointers(&tables, 0, number))
		if len(column) != 4 {
			t.Fatalf("direct=%v: %d rows, want 4", direct, len(column))
		}
		for row, e := range tables.Archetypes[0].Entities() {
			if column[row] != number.Get(w.Entry(e)) {
				t.Errorf("direct=%v: row %d points elsewhere", direct, row)
			}
		}
		if Pointers(&tables, 0, other) != nil {
			t.Errorf("direct=%v: got a column of a component that the archetype lacks", direct)
		}
	}
}
