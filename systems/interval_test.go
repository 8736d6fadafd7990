package systems_test

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/systems"
)

func TestSlowSensorsTakeTurnsAndLookJustBeforeTheirAgentsThink(t *testing.T) {
	const agents, interval = 500, 5
	world := donburi.NewWorld()
	ai := systems.New(world, systems.Options{})
	intruder := world.Entry(addIntruder(world, vec{}))
	var at vec
	fresh := func(entry *donburi.Entry) bool {
		return components.Target.Get(entry).Position == at
	}
	thoughts := 0
	tree := bt.MustCompile("watch", btecs.Condition("Fresh", func(a *btecs.Agent) bool {
		if thoughts++; !fresh(a.Entry()) {
			t.Fatalf("%v thinks with an old target", a.Entity())
		}
		return true
	}))
	var guards []*donburi.Entry
	for range agents {
		entry := addGuard(world, tree, vec{})
		components.Sensor.SetValue(entry, components.SensorData{Range: 100, Interval: interval})
		components.Brain.Get(entry).Interval = interval
		guards = append(guards, entry)
	}
	for frame := range 3 * interval {
		at.X++
		components.Position.SetValue(intruder, at)
		ai.Step(step)
		looked := agents - len(slices.DeleteFunc(slices.Clone(guards), fresh))
		want := agents / interval
		if frame == 0 {
			want = agents // new sensors look at once
		}
		if looked < want-5 || looked > want+5 {
			t.Errorf("frame %d: %d sensors looked, want about %d", frame, looked, want)
		}
	}
	if thoughts != 3*agents {
		t.Errorf("%d ticks, want %d", thoughts, 3*agents)
	}
	intruder.Remove()
	ai.Perception.Step(step)
	if slices.ContainsFunc(guards, func(entry *donburi.Entry) bool { return components.Target.Get(entry).Entity != donburi.Null }) {
		t.Error("a sensor kept a removed target until its turn")
	}
}

func TestASlowAgentMovesInEveryFrame(t *testing.T) {
	world := donburi.NewWorld()
	ai := systems.New(world, systems.Options{})
	entry := addGuard(world, bt.MustCompile("walk", leaves.MoveTo(vec{X: 1000}, leaves.Approach{})), vec{})
	ai.Step(step)
	components.Brain.Get(entry).Interval = 20
	for frame := range 60 {
		before := components.Position.Get(entry).X
		if ai.Step(step); components.Position.Get(entry).X <= before {
			t.Fatalf("it stood still in frame %d", frame)
		}
	}
}
