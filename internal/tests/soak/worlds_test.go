package soak_test

import (
	"bytes"
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"go.uber.org/goleak"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/internal/tests/long"
	"github.com/thicket/thicket/systems"
)

var lookUp = ecs.DefineAsync(ecs.Async[ecs.None, int]{Name: "LookUp", Start: func(*ecs.Agent, *ecs.None) func(context.Context) (int, error) {
	return func(context.Context) (int, error) { return 1, nil }
}})

// visit makes a world, plays it briefly and leaves it with actions running. One in ten is also saved, loaded and reloaded.
func visit(t *testing.T, tree *bt.Tree, number int) *systems.Systems {
	world := donburi.NewWorld()
	ai := systems.New(world, systems.Options{World: ecs.Options{Workers: 4, Dense: true}})
	leaves.Hits.Handle(ai.World, func(donburi.Entity, leaves.Hit) {})
	agent := world.Entry(world.Create(components.Agent()...))
	components.Brain.SetValue(agent, components.NewBrain(tree))
	components.Sensor.SetValue(agent, components.SensorData{Range: 5})
	components.Name.SetValue(world.Entry(world.Create(components.Position, components.Sensed, components.Name)), "player")
	ai.Step(time.Second / 60)
	if number%10 == 0 {
		var save bytes.Buffer
		if err := ai.Save(&save, ecs.SaveOptions{}); err != nil {
			t.Fatal(err)
		}
		if _, err := ai.Load(&save, ecs.LoadOptions{Trees: []*bt.Tree{tree}}); err != nil {
			t.Fatal(err)
		}
		if err := ai.Reload(hunter()); err != nil {
			t.Fatal(err)
		}
		ai.Step(time.Second / 60)
	}
	if missing := ai.Unresolved(); len(missing) > 0 || ai.Action(agent.Entity()) == "" {
		t.Fatalf("the agent runs %q, and %v are unresolved", ai.Action(agent.Entity()), missing)
	}
	return ai
}

func hunter() *bt.Tree {
	return bt.MustCompile("hunter", bt.Parallel(bt.Thresholds{},
		leaves.Near(ecs.Ref{Name: "player"}, 5), leaves.Attack(), leaves.Idle(), lookUp))
}

func TestDroppedWorldsLeaveNothingBehind(t *testing.T) {
	const slack = 64 << 10 // less than a pointer for each of 10,000 worlds
	worlds, tree := long.Size(10_000, 1000), hunter()
	for _, closed := range []bool{true, false} {
		t.Run(fmt.Sprint("closed=", closed), func(t *testing.T) {
			heapAfter := func(worlds int) int {
				for number := range worlds {
					if ai := visit(t, tree, number); closed {
						ai.Close()
					}
				}
				goleak.VerifyNone(t)
				return liveHeap()
			}
			before, after := heapAfter(100), heapAfter(worlds)
			if t.Logf("live heap in bytes: %d, and %d after %d more worlds", before, after, worlds); after > before+slack {
				t.Error("the heap has grown")
			}
		})
	}
}
