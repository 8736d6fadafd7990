package systems_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
)

func TestALoadedConvoyGoesOnExactlyInWhateverOrderItIsLinked(t *testing.T) {
	trees := []*bt.Tree{goTo(vec{X: 30, Y: 40})}
	// Entity i rides on entity i-1. Each has a layout of its own, so the order of linking is that of donburi's tables.
	own := []donburi.IComponentType{components.Velocity, components.Facing, components.Home, components.Weapon}
	convoy := func(links ...int) (*stage, []*donburi.Entry) {
		s, all := newStage(t, btecs.Options{Positions: btecs.PositionInTransform()}), make([]*donburi.Entry, 4)
		for i := range all {
			all[i] = s.world.Entry(s.world.Create(transform.Transform, components.Brain, components.Intent, components.Mover, own[i]))
			components.Brain.SetValue(all[i], components.NewBrain(trees[0]))
			transform.Transform.Get(all[i]).LocalPosition.X = float64(3 * i)
		}
		for _, i := range links {
			transform.AppendChild(all[i-1], all[i], false)
		}
		return s, all
	}
	places := func(all []*donburi.Entry) (list []vec) {
		for _, e := range all {
			list = append(list, transform.WorldPosition(e))
		}
		return list
	}
	played, old := convoy(1, 2, 3)
	played.run(7)
	var save bytes.Buffer
	if err := played.Save(&save, btecs.SaveOptions{}); err != nil {
		t.Fatal(err)
	}
	loaded, fresh := convoy(3, 2, 1)
	for i := range fresh {
		transform.Transform.Get(fresh[i]).LocalPosition = transform.Transform.Get(old[i]).LocalPosition
	}
	if _, err := loaded.Load(&save, btecs.LoadOptions{Trees: trees}); err != nil {
		t.Fatal(err)
	}
	played.run(50)
	if loaded.run(50); !slices.Equal(places(fresh), places(old)) {
		t.Errorf("got %v, want %v", places(fresh), places(old))
	}
}

func TestWorkersShareAParentOfThousands(t *testing.T) {
	s, tree := newStage(t, btecs.Options{Positions: btecs.PositionInTransform(), Workers: 2}), goTo(vec{X: 100})
	ship := s.world.Entry(s.world.Create(transform.Transform))
	transform.Transform.Get(ship).LocalPosition.X = 200
	crew := s.world.CreateMany(5000, transform.Transform, components.Brain, components.Intent, components.Mover)
	for _, e := range crew {
		components.Brain.SetValue(s.Entry(e), components.NewBrain(tree))
		transform.AppendChild(ship, s.Entry(e), false)
	}
	s.run(2)
	if allocations := testing.AllocsPerRun(5, func() { s.run(1) }); allocations != 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
	if slices.ContainsFunc(crew, func(e donburi.Entity) bool { at, _ := s.Position(e); return at.X < 199 || at.X >= 200 }) {
		t.Error("not all count from the ship")
	}
}
