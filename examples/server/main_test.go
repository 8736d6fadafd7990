package main

import (
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/systems"
)

func Example() {
	main()
	// Output:
	// escort at 0, 3; missing: [player]
	// escort at 4, 3; missing: []
}

func TestOneFileRunsInTwoWorlds(t *testing.T) {
	tree, err := leaves.Catalog().Load(files, "escort.json")
	if err != nil {
		t.Fatal(err)
	}
	server := newRoom(tree)
	defer server.Close()
	server.place("north-gate", components.Vec2{Y: 9})
	server.place("player", components.Vec2{X: 9})

	world := donburi.NewWorld()
	game := systems.New(world, systems.Options{})
	defer game.Close()
	player := world.Entry(world.Create(components.Position, components.Name))
	components.Name.SetValue(player, "player")
	components.Position.SetValue(player, components.Vec2{X: -9})
	escort := world.Entry(world.Create(components.Agent()...))
	components.Brain.SetValue(escort, components.NewBrain(tree))

	server.Step(time.Second)
	game.Step(time.Second)
	a, b := *components.Position.Get(server.escort), *components.Position.Get(escort)
	if a != (components.Vec2{X: 1}) || b != (components.Vec2{X: -1}) {
		t.Errorf("the escorts are at %v and %v, and not each a step towards its own player", a, b)
	}
}
