// These examples are the code of docs/cheat-sheet.md.
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/ecs/watch"
	"github.com/thicket/thicket/editor"
	"github.com/thicket/thicket/systems"
)

var (
	health = donburi.NewComponentType[float64](100.0)
	hurt   = ecs.Test("Hurt", health, func(hp *float64) bool { return *hp < 30 })
	heal   = ecs.Do("Heal", health, func(hp *float64) bt.Status { *hp++; return bt.Running })
)

var tree = bt.MustCompile("guard", bt.Selector( // the first branch that does not fail wins
	bt.Sequence(hurt, heal), // hurt is checked again in every tick
	bt.Sequence(leaves.TargetWithin(2), leaves.Attack()),
	leaves.Chase(),
	bt.MemSequence(leaves.Wander(), bt.Wait(time.Second)), // one step after another
))

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func newGame() (*systems.Systems, *donburi.Entry, *donburi.Entry) {
	world := donburi.NewWorld()
	ai := systems.New(world, systems.Options{})

	guard := world.Entry(world.Create(components.Agent(health)...))
	components.Brain.SetValue(guard, components.NewBrain(tree))
	components.Mover.SetValue(guard, components.MoverData{Speed: 3, Radius: 0.3})
	components.Sensor.SetValue(guard, components.SensorData{Range: 10})

	player := world.Entry(world.Create(components.Position, components.Sensed, health))
	components.Position.SetValue(player, components.Vec2{X: 5})
	return ai, guard, player
}

func run(ai *systems.Systems, frames int) {
	for range frames {
		ai.Step(time.Second / 60)
	}
}

func Example_hits() {
	ai, guard, player := newGame()
	defer ai.Close()
	leaves.Hits.Handle(ai.World, func(_ donburi.Entity, hit leaves.Hit) {
		if victim := ai.Entry(hit.Target); victim != nil && victim.HasComponent(health) {
			*health.Get(victim) -= hit.Damage
		}
	})
	run(ai, 90)
	fmt.Println(ai.Action(guard.Entity()), *health.Get(player))
	// Output: Attack 99
}

func Example_walls() {
	ai, guard, _ := newGame()
	defer ai.Close()
	level, err := nav.ParseGrid([]string{"..#...", "..#...", "......"}, nav.Options{CellSize: 1})
	check(err)
	ecs.SetResource(ai.World, &nav.Terrain{Walls: level, Paths: level})
	components.Position.SetValue(guard, level.Center(0, 0))
	walk := leaves.MoveTo(level.Center(5, 0), leaves.Approach{})
	components.Brain.SetValue(guard, components.NewBrain(bt.MustCompile("walker", walk)))
	for _, frames := range []int{70, 200} {
		run(ai, frames)
		fmt.Println(level.Cell(*components.Position.Get(guard)))
	}
	// Output:
	// 2 2 true
	// 5 0 true
}

func Example_events() {
	ai, guard, _ := newGame()
	defer ai.Close()
	stunnable := bt.MustCompile("stunnable", bt.Selector(bt.When("hit", bt.Wait(time.Second)), bt.Subtree(tree)))
	components.Brain.SetValue(guard, components.NewBrain(stunnable))
	ai.Signal(guard.Entity(), "hit")
	for range 2 {
		run(ai, 40)
		fmt.Println(ai.Action(guard.Entity()))
	}
	// Output:
	// Wait
	// Chase
}

func Example_variables() {
	ai, guard, _ := newGame()
	defer ai.Close()
	reach := bt.NewVar("reach", 2.0)
	fighter := bt.MustCompile("fighter", bt.Sequence(leaves.TargetWithin(reach), leaves.Attack()))
	components.Brain.SetValue(guard, components.NewBrain(fighter.With(reach.Is(8)))) // start with another value
	reach.Set(ai.Agent(guard.Entity()), 6)                                           // change it later
	run(ai, 1)
	fmt.Println(ai.Action(guard.Entity()), reach.Get(ai.Agent(guard.Entity())))
	// Output: Attack 6
}

func Example_files() {
	ai, guard, _ := newGame()
	defer ai.Close()
	dir := "testdata/trees"
	catalog := leaves.Catalog(hurt, heal) // the stock nodes and yours
	loaded, err := catalog.Load(os.DirFS(dir), "guard.json")
	check(err)
	components.Brain.SetValue(guard, components.NewBrain(loaded))
	health.SetValue(guard, 10)
	run(ai, 1)
	fmt.Println(ai.Action(guard.Entity()))
	// Output: Heal
}

// This has no output, so it is compiled but not run: it would serve for ever.
func Example_editor() {
	ai, _, _ := newGame()
	defer ai.Close()
	dir, catalog := "testdata/trees", leaves.Catalog(hurt, heal)
	folder, err := watch.Open(dir, catalog, watch.Options{})
	check(err)
	ed, err := editor.New(editor.Options{Dir: dir, Catalog: catalog, World: ai.World})
	check(err)
	url, err := ed.Listen("")
	check(err)
	fmt.Println(url) // open all of it: it ends in a token

	for range time.Tick(time.Second / 60) {
		if err := folder.Apply(ai.World); err != nil { // swaps in the trees that were saved
			log.Print(err)
		}
		if ed.Sync() { // false while the debugger has paused the game
			ai.Step(time.Second / 60)
		}
	}
}

func Example_explain() {
	ai, guard, player := newGame()
	defer ai.Close()
	player.RemoveComponent(components.Sensed)
	components.Brain.SetValue(guard, components.NewBrain(bt.MustCompile("chaser", bt.Selector(leaves.Chase(), leaves.Idle()))))
	stop := ai.Record(guard.Entity())
	ai.Step(time.Second / 60)
	fmt.Println(ai.Explain(guard.Entity())) // why it does what it does
	fmt.Println(ai.Mistakes())              // what is wrong with your set-up
	stop()
	// Output:
	// In frame 1, entity 1 ran the tree chaser. It has no target.
	// Selector is running
	//   Chase failed
	//   Idle is running
	// []
}

func Example_save() {
	ai, guard, _ := newGame()
	defer ai.Close()
	var file bytes.Buffer
	check(ai.Save(&file, ecs.SaveOptions{}))
	ai.Step(time.Second / 60)
	report, err := ai.Load(&file, ecs.LoadOptions{Trees: []*bt.Tree{tree}})
	check(err)
	fmt.Println(report.Restarted, report.Dropped) // what could not carry on, if you have changed the game since
	fmt.Println(components.Position.Get(guard).X)
	// Output:
	// [] []
	// 0
}

func Example_rollback() {
	ai, guard, _ := newGame()
	defer ai.Close()
	var snapshot ecs.Snapshot
	check(ai.Snapshot(&snapshot))
	ai.Step(time.Second / 60)
	check(ai.Restore(&snapshot))
	fmt.Println(components.Position.Get(guard).X)
	// Output: 0
}
