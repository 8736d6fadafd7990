package entity_test

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/world/entity"
)

func TestSerialsFollowAgeAndAreNotReused(t *testing.T) {
	world := donburi.NewWorld()
	first, second := world.Create(components.Position), world.Create(components.Position)
	w := entity.Watch(world)
	w.Number([]donburi.Entity{second, first})
	third := world.Create(components.Position)
	world.Remove(first)
	unseen, fourth := world.Create(components.Position), world.Create(components.Position)
	w.Number([]donburi.Entity{fourth, third})
	var got []uint64
	for _, e := range []donburi.Entity{first, second, third, unseen, fourth} {
		got = append(got, w.Serial(e))
	}
	if want := []uint64{0, 2, 3, 0, 4}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDonburiRemovalFromInsideOnRemoveIsNoticed(t *testing.T) {
	world := donburi.NewWorld()
	w := entity.Watch(world)
	parent, child := world.Create(components.Position), world.Create(components.Position)
	world.OnRemove(func(_ donburi.World, e donburi.Entity) {
		if e == parent {
			world.Remove(child)
		}
	})
	world.Remove(parent)
	if w.Alive(parent) || w.Alive(child) || w.Removals != 2 {
		t.Errorf("alive: %v and %v, after %d removals", w.Alive(parent), w.Alive(child), w.Removals)
	}
}
