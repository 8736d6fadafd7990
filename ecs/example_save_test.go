package ecs_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"log"
	"runtime"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

// saveGame writes the game's own part, which is its monsters' health, and then their AI.
func saveGame(out io.Writer, ai *ecs.World) error {
	ids, points := map[donburi.Entity]uint64{}, []int32{}
	for entry := range Health.Iter(ai.Donburi()) {
		ids[entry.Entity()] = uint64(len(points))
		points = append(points, int32(Health.Get(entry).HP))
	}
	if err := binary.Write(out, binary.LittleEndian, append([]int32{int32(len(points))}, points...)); err != nil {
		return err
	}
	return ai.Save(out, ecs.SaveOptions{ID: func(e donburi.Entity) (uint64, bool) {
		id, ok := ids[e]
		return id, ok
	}})
}

// loadGame makes the monsters again, and then has their AI filled in.
func loadGame(in io.Reader, ai *ecs.World, trees ...*bt.Tree) (ecs.LoadReport, error) {
	var count, points int32
	if err := binary.Read(in, binary.LittleEndian, &count); err != nil {
		return ecs.LoadReport{}, err
	}
	monsters := map[uint64]donburi.Entity{}
	for id := range uint64(count) {
		if err := binary.Read(in, binary.LittleEndian, &points); err != nil {
			return ecs.LoadReport{}, err
		}
		monsters[id] = ai.Donburi().Create(components.Brain, Health)
		Health.Get(ai.Entry(monsters[id])).HP = int(points)
	}
	return ai.Load(in, ecs.LoadOptions{Trees: trees, Entity: func(id uint64) (donburi.Entity, bool) {
		e, ok := monsters[id]
		return e, ok
	}})
}

func withOneAgent(tree *bt.Tree) *ecs.World {
	ai := ecs.NewWorld(donburi.NewWorld(), ecs.Options{})
	components.Brain.SetValue(ai.Entry(ai.Donburi().Create(components.Brain, Health)), components.NewBrain(tree))
	return ai
}

func ExampleWorld_Save() {
	troll := bt.MustCompile("troll", bt.MemSequence(bt.Wait(3*time.Second), ecs.Action("Wake", func(a *ecs.Agent) bt.Status {
		fmt.Println("awake at", a.World().Now(), "with HP", Health.Get(a.Entry()).HP)
		return bt.Success
	})))
	ai := withOneAgent(troll)
	defer ai.Close()
	ai.Tick(time.Second)
	ai.Tick(time.Second)
	var file bytes.Buffer
	if err := saveGame(&file, ai); err != nil {
		log.Print(err)
	}

	loaded := ecs.NewWorld(donburi.NewWorld(), ecs.Options{})
	defer loaded.Close()
	report, err := loadGame(&file, loaded, troll)
	fmt.Println(report.Restarted, report.Dropped, err)
	loaded.Tick(time.Second)
	loaded.Tick(time.Second)
	// Output:
	// [] [] <nil>
	// awake at 4s with HP 20
}

func ExampleWorld_Load() {
	ai := withOneAgent(bt.MustCompile("troll", bt.Wait(time.Minute)))
	defer ai.Close()
	ai.Tick(time.Second)
	var file bytes.Buffer
	if err := ai.Save(&file, ecs.SaveOptions{}); err != nil {
		log.Print(err)
	}

	patched := ecs.LoadOptions{Trees: []*bt.Tree{bt.MustCompile("troll", bt.Wait(time.Hour))}}
	_, err := ai.Load(bytes.NewReader(file.Bytes()[:100]), patched)
	fmt.Println(err)
	report, err := ai.Load(&file, patched)
	fmt.Println(report.Restarted, err)
	// Output:
	// thicket: cannot load: the save is truncated: unexpected EOF
	// [troll] <nil>
}

func ExampleWorld_Reload() {
	calls := bt.NewVar("calls", 0)
	crier := func(words string) *bt.Tree {
		return bt.MustCompile("crier", ecs.Action("Cry", func(a *ecs.Agent) bt.Status {
			calls.Set(a, calls.Get(a)+1)
			fmt.Println(calls.Get(a), words)
			return bt.Success
		}, calls))
	}
	ai := withOneAgent(crier("all is well"))
	defer ai.Close()
	ai.Tick(time.Second)
	if err := ai.Reload(crier("fire!")); err != nil {
		log.Print(err)
	}
	ai.Tick(time.Second)
	// Output:
	// 1 all is well
	// 2 fire!
}

func ExampleDefineAsync() {
	askHealer := func(ctx context.Context, points int) (int, error) { return points + 30, ctx.Err() } // a request, say
	healed := false

	heal := ecs.DefineAsync(ecs.Async[ecs.None, int]{
		Name: "Heal",
		Start: func(a *ecs.Agent, _ *ecs.None) func(context.Context) (int, error) {
			points := Health.Get(a.Entry()).HP // copied, since the work must not touch the world
			return func(ctx context.Context) (int, error) { return askHealer(ctx, points) }
		},
		Done: func(a *ecs.Agent, _ *ecs.None, points int) bt.Status {
			Health.Get(a.Entry()).HP, healed = points, true
			fmt.Println("HP:", points)
			return bt.Success
		},
	})
	ai := withOneAgent(bt.MustCompile("patient", heal))
	defer ai.Close()
	ecs.AsyncFailures.Handle(ai, func(_ donburi.Entity, f ecs.AsyncFailure) { log.Print(f.Leaf, ": ", f.Err) })
	for !healed {
		ai.Tick(time.Second / 60)
		runtime.Gosched() // where a game waits for its next frame
	}
	// Output: HP: 50
}
