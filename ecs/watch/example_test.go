package watch_test

import (
	"context"
	"fmt"
	"log"
	"sync"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/watch"
	"github.com/thicket/thicket/systems"
)

func Example() {
	folder, err := watch.Open("testdata", leaves.Catalog(), watch.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer folder.Close()
	tree, err := folder.Tree("guard")
	if err != nil {
		log.Fatal(err)
	}

	r := newRoom(tree)
	ai := r.ai
	defer ai.Close()

	if err := folder.Apply(ai.World); err != nil {
		fmt.Println(err)
	}
	for _, problem := range folder.Problems() {
		fmt.Println(problem)
	}
	ai.Step(time.Second / 60)

	fmt.Println(ai.Action(r.guard))
	// Output: Idle
}

const step = time.Second / 20

type room struct {
	ai    *systems.Systems
	guard donburi.Entity
	inbox chan func()
}

func newRoom(tree *bt.Tree) *room {
	world := donburi.NewWorld()
	ai := systems.New(world, systems.Options{World: ecs.Options{Workers: 1}})
	guard := world.Create(components.Agent()...)
	components.Brain.SetValue(world.Entry(guard), components.NewBrain(tree))
	return &room{ai, guard, make(chan func())}
}

func (r *room) run(ctx context.Context, trees *watch.Folder) {
	defer r.ai.Close()
	ticker := time.NewTicker(step)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case message := <-r.inbox:
			message()
		case <-ticker.C:
			_ = trees.Apply(r.ai.World) // a tree that it refuses stays as it was
			r.ai.Step(step)
		}
	}
}

// One folder serves many rooms, each on its own goroutine.
func Example_rooms() {
	trees, err := watch.Open("testdata", leaves.Catalog(), watch.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer trees.Close()
	tree, err := trees.Tree("guard")
	if err != nil {
		log.Fatal(err)
	}
	ctx, shutDown := context.WithCancel(context.Background())
	var running sync.WaitGroup
	actions := make(chan string)

	for range 3 {
		r := newRoom(tree)
		running.Go(func() { r.run(ctx, trees) })

		for {
			r.inbox <- func() { actions <- r.ai.Action(r.guard) }
			if action := <-actions; action != "" {
				fmt.Println(action)
				break
			}
		}
	}
	shutDown()
	running.Wait()
	// Output:
	// Idle
	// Idle
	// Idle
}
