package bt_test

import (
	"fmt"
	"log"
	"testing/fstest"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
)

func spawn(ai *ecs.World, tree *bt.Tree) donburi.Entity {
	e := ai.Donburi().Create(components.Agent()...)
	components.Brain.SetValue(ai.Entry(e), components.NewBrain(tree))
	return e
}

func ExampleNewVar() {
	reach := bt.NewVar("reach", 2.0)      // each agent has its own
	alarms := bt.NewWorldVar("alarms", 0) // one for the whole world
	tree := bt.MustCompile("guard", bt.Sequence(
		leaves.Near(components.Vec2{X: 3}, reach),
		bt.AddVar(alarms, bt.Lit(1)),
	))
	archer := tree.With(reach.Is(8))

	ai := ecs.NewWorld(donburi.NewWorld(), ecs.Options{})
	defer ai.Close()
	guard := spawn(ai, tree)
	spawn(ai, archer)
	ai.Tick(time.Second)

	reach.Set(ai.Agent(guard), 5)
	fmt.Println(reach.Get(ai.Agent(guard)), alarms.Get(ai))
	// Output: 5 1
}

func ExampleSubtree() {
	total, amount := bt.NewVar("total", 0), bt.NewVar("amount", 1)
	earn := bt.MustCompile("earn", bt.AddVar(total, amount.Param()))

	gold := bt.NewVar("gold", 0)
	tree := bt.MustCompile("miner", bt.Subtree(earn, total.From(gold), amount.Is(5)))

	ai := ecs.NewWorld(donburi.NewWorld(), ecs.Options{})
	defer ai.Close()
	miner := spawn(ai, tree)
	ai.Tick(time.Second)
	fmt.Println(gold.Get(ai.Agent(miner)))
	// Output: 5
}

func ExampleCatalog_Marshal() {
	tree := bt.MustCompile("sentry", bt.MemSequence(bt.Wait(time.Second), leaves.MoveTo(ecs.Ref{Name: "gate"}, 1)))
	files, err := leaves.Catalog().Marshal(tree)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", files["sentry.json"])
	// Output:
	// {
	//   "format": 1,
	//   "name": "sentry",
	//   "root": {"type": "MemSequence", "children": [
	//     {"type": "Wait", "params": {"duration": "1s"}},
	//     {"type": "MoveTo", "params": {"entity": "gate", "stop": 1}}
	//   ]}
	// }
}

func ExampleCatalog_Check() {
	files := fstest.MapFS{"guard.json": {Data: []byte(`{"format": 1, "root": {"type": "Selector", "children": [
  {"type": "Idel"},
  {"type": "Near"}
]}}`)}}
	fmt.Println(leaves.Catalog().Check(files, "guard.json"))
	// Output:
	// guard.json:2:12: Selector/Idel[0]: unknown node type "Idel"; did you mean "Idle"?
	// guard.json:3:3: Selector/Near[1]: param "range" is required
}
