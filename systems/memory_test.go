package systems_test

import (
	"fmt"
	"runtime"
	"testing"
	"weak"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/internal/frame/think"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/systems"
)

func heap() int64 {
	runtime.GC()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestMemoryFallsWithThePopulation(t *testing.T) {
	const crowd, survivors = 30_000, 20
	bark := btecs.NewCommand[[8]int]()
	tree := treeOf(bt.Sequence(
		btecs.Action("Bark", func(a *btecs.Agent) bt.Status { bark.Send(a, [8]int{}); return bt.Success }),
		leaves.MoveTo(btecs.Ref{Name: "1"}, leaves.Approach{}),
	))
	for _, dense := range []bool{false, true} {
		w := donburi.NewWorld()
		ai := systems.New(w, systems.Options{World: btecs.Options{Dense: dense, Workers: 2}})
		entities := w.CreateMany(crowd, components.Agent(components.Sensed, components.Steering, components.Hearing, components.Memory, components.Name)...)
		for i, e := range entities {
			entry, at := w.Entry(e), vec{X: float64(i % 200), Y: float64(i / 200)}
			components.Brain.SetValue(entry, components.NewBrain(tree))
			components.Position.SetValue(entry, at)
			components.Name.SetValue(entry, fmt.Sprint(i))
			components.Sensed.Get(entry).Layers = 1 << (i / 10_000) // two layers will fall out of use
			components.Sensor.Get(entry).Range, components.Steering.Get(entry).Separation = 2, 1.5
			ai.MakeNoise(components.Noise{Position: at, Radius: 1})
		}
		components.Steering.Get(w.Entry(entities[crowd-1])).Separation = 500
		ai.Step(step)
		ai.Step(step)
		for _, e := range entities[survivors:] {
			w.Remove(e)
		}
		for range world.ShrinkFrames + 10 {
			ai.Step(step)
		}
		ai.Close()
		held := heap()
		runtime.KeepAlive(ai)
		if held -= heap(); held > 8*crowd {
			t.Errorf("with dense %v, the AI keeps %d KiB for %d agents", dense, held>>10, survivors)
		}
		runtime.KeepAlive(w)
	}
}

func TestAClosedAIAnswersUntilItIsCollected(t *testing.T) {
	w := donburi.NewWorld()
	ai := systems.New(w, systems.Options{})
	early := addGuard(w, treeOf(guard), vec{}).Entity()
	ai.Step(step)
	ai.Close()
	runtime.GC()
	late := addIntruder(w, vec{X: 7})
	w.Remove(early)
	if at, _ := ai.Position(late); ai.Alive(early) || !ai.Alive(late) || ai.Entry(late) == nil || at.X != 7 {
		t.Errorf("alive: %v and %v, at %v", ai.Alive(early), ai.Alive(late), at)
	}
	books := weak.Make((*think.World)(ai.World).State().Entities)
	if runtime.GC(); books.Value() != nil {
		t.Error("the donburi world keeps the closed AI's books")
	}
	w.Remove(addIntruder(w, vec{}))
}
