// Command server runs a tree file without a window, and resolves the names in it from a table of its own.
package main

import (
	"embed"
	"fmt"
	"log"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/systems"
)

//go:embed escort.json
var files embed.FS

// room is one match. Any number of rooms may share a tree.
type room struct {
	*systems.Systems
	objects map[string]donburi.Entity
	escort  *donburi.Entry
}

func newRoom(tree *bt.Tree) *room {
	world, objects := donburi.NewWorld(), map[string]donburi.Entity{}
	ai := systems.New(world, systems.Options{World: ecs.Options{
		Resolver: func(name string) (donburi.Entity, bool) {
			e, ok := objects[name]
			return e, ok
		},
	}})
	escort := world.Entry(world.Create(components.Agent()...))
	components.Brain.SetValue(escort, components.NewBrain(tree))
	return &room{ai, objects, escort}
}

func (r *room) place(name string, at components.Vec2) {
	r.objects[name] = r.Donburi().Create(components.Position)
	components.Position.SetValue(r.Entry(r.objects[name]), at)
}

func (r *room) play(seconds int) {
	for range seconds * 10 {
		r.Step(time.Second / 10)
	}
	at := components.Position.Get(r.escort)
	fmt.Printf("escort at %.0f, %.0f; missing: %v\n", at.X, at.Y, r.Unresolved())
}

func main() {
	tree, err := leaves.Catalog().Load(files, "escort.json")
	if err != nil {
		log.Fatal(err)
	}
	match := newRoom(tree)
	defer match.Close()

	match.place("north-gate", components.Vec2{Y: 3})
	match.play(5)
	match.place("player", components.Vec2{X: 5, Y: 3})
	match.play(5)
}
