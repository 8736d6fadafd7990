// Command debugger is a game without a window, in which guards hunt thieves. It prints the address of its debugger.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/watch"
	"github.com/thicket/thicket/editor"
	"github.com/thicket/thicket/systems"
)

const dt = time.Second / 60

func main() {
	addr := flag.String("addr", "127.0.0.1:0", "the loopback `address` to listen on; port 0 is a free one")
	dir := flag.String("trees", "examples/debugger/trees", "the `folder` of tree files")
	guards := flag.Int("guards", 400, "how many guards there are")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := play(ctx, *addr, *dir, *guards); err != nil {
		log.Fatal(err)
	}
}

func play(ctx context.Context, addr, dir string, guards int) error {
	trees, err := watch.Open(dir, leaves.Catalog(), watch.Options{})
	if err != nil {
		return err
	}
	defer trees.Close()
	ai := systems.New(donburi.NewWorld(), systems.Options{World: ecs.Options{OnFault: logOnce()}})
	defer ai.Close()
	if err := populate(ai, trees, guards); err != nil {
		return err
	}
	for _, mistake := range ai.Mistakes() {
		log.Print(mistake)
	}

	debugger, err := editor.New(editor.Options{World: ai.World, Dir: dir})
	if err != nil {
		return err
	}
	defer debugger.Close()
	url, err := debugger.Listen(addr)
	if err != nil {
		return err
	}
	fmt.Println("debugger:", url+"?mode=debug")

	var refusal error
	for frames := time.Tick(dt); ctx.Err() == nil; <-frames {
		err := trees.Apply(ai.World)
		if err != nil && refusal == nil { // it lasts until the file is mended
			log.Print(err)
		}
		refusal = err
		if debugger.Sync() {
			ai.Step(dt)
		}
	}
	return nil
}

// logOnce logs each node's first fault, since thousands of agents may meet it in every frame.
func logOnce() func(*ecs.LeafPanic) {
	logged := map[[2]string]bool{}
	return func(fault *ecs.LeafPanic) {
		if node := [2]string{fault.Tree, fault.Node}; !logged[node] {
			logged[node] = true
			log.Print(fault)
		}
	}
}
