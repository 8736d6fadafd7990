package ecs_test

import (
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

func TestABatchLeafSeesATableThatGrewEarlierInTheTick(t *testing.T) {
	world := donburi.NewWorld()
	ai := ecs.NewWorld(world, ecs.Options{})
	var seen components.Vec2
	look := ecs.Define(ecs.Leaf[ecs.None, ecs.None]{Name: "Look", Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
		seen = b.Positions().At(b.Rows()[0])
		b.SetAll(bt.Success)
	}})
	grow := ecs.Action("Grow", func(a *ecs.Agent) bt.Status {
		world.CreateMany(1000, components.Brain, components.Position)
		components.Position.Set(a.Entry(), &components.Vec2{X: 5})
		return bt.Success
	})
	entry := world.Entry(world.Create(components.Brain, components.Position))
	components.Brain.SetValue(entry, components.NewBrain(bt.MustCompile("grow", bt.Sequence(look, grow, look))))
	ai.Tick(time.Second)
	if seen.X != 5 {
		t.Errorf("the leaf saw %v, want the new position", seen)
	}
}

func TestAHaltedWaitStartsAfreshWithAShorterDuration(t *testing.T) {
	world := donburi.NewWorld()
	ai := ecs.NewWorld(world, ecs.Options{})
	length, allowed, finished := bt.NewVar("length", time.Hour), true, false
	e := world.Create(components.Brain)
	components.Brain.SetValue(world.Entry(e), components.NewBrain(bt.MustCompile("wait", bt.Sequence(
		ecs.Condition("Allowed", func(*ecs.Agent) bool { return allowed }),
		bt.Wait(length),
		ecs.Action("Finish", func(*ecs.Agent) bt.Status { finished = true; return bt.Running }),
	))))
	ai.Tick(time.Second)
	length.Set(ai.Agent(e), 2*time.Second)
	for i, step := range []struct{ allowed, finished bool }{{false, false}, {true, false}, {true, false}, {true, true}} {
		allowed = step.allowed
		if ai.Tick(time.Second); finished != step.finished {
			t.Fatalf("step %d: finished is %v", i, finished)
		}
	}
}
