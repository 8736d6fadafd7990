package ecs_test

import (
	"reflect"
	"testing"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/world/storage"
)

var gain = ecs.Do("Gain", health, func(h *int) bt.Status { *h++; return bt.Success })

func TestALeafSeesTheComponentThatAnEarlierOneHasSet(t *testing.T) {
	ways := map[string]ecs.Leaf[ecs.None, ecs.None]{
		"by donburi": {Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
			health.Set(b.World().Donburi().Entry(b.Entity(0)), &[]int{100}[0])
			b.SetAll(bt.Success)
		}},
		"by the world": {Parallel: true, Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
			health.Set(b.World().Entry(b.Entity(0)), &[]int{100}[0])
			b.SetAll(bt.Success)
		}},
		"by the agent": {Parallel: true, Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
			health.Set(b.Agent(0).Entry(), &[]int{100}[0])
			b.SetAll(bt.Success)
		}},
	}
	for name, set := range ways {
		set.Name = "Set"
		g := newGameWith(ecs.Options{Dense: true})
		entry := g.spawn(bt.MustCompile("set", bt.Sequence(gain, ecs.Define(set), gain)), health)
		if g.run(4); *health.Get(entry) != 101 {
			t.Errorf("%s: health is %d, want 101", name, *health.Get(entry))
		}
	}
}

func TestNothingMovesBetweenAHookAndItsCommand(t *testing.T) {
	g := newGameWith(ecs.Options{Dense: true})
	heir := g.spawn(bt.MustCompile("heir", gain), health)
	dying := g.spawn(bt.MustCompile("dying", ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
		Name: "Live", Parallel: true,
		Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) { b.SetAll(bt.Running) },
		Halt: func(a *ecs.Agent, _, _ *ecs.None) {
			legacy := 100
			health.Set(heir, &legacy)
			a.Defer(func() { legacy *= 2 })
		},
	})))
	g.run(3)
	dying.Remove()
	if g.run(2); *health.Get(heir) != 203 {
		t.Errorf("health is %d, want 203", *health.Get(heir))
	}
}

func TestComponentsAreStillAnArrayAfterAReload(t *testing.T) {
	g, inArray := newGameWith(ecs.Options{Dense: true}), false
	look := batch(func(b *ecs.Batch) {
		inArray = !reflect.ValueOf(ecs.Need(b, health)).FieldByName("column").FieldByName("array").IsNil()
		b.SetAll(bt.Success)
	})
	g.ward(compile(look), 100)
	g.run(3)
	g.Signal(g.spawn(compile(look), health).Entity(), "start") // started between ticks, so not yet in its place
	must(t, g.Reload(compile(bt.Sequence(look))))
	if g.run(3); inArray != storage.Direct {
		t.Error("the agents are reached one by one")
	}
}
