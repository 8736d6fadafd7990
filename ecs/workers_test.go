package ecs_test

import (
	"bytes"
	"errors"
	"runtime"
	"sync"
	"testing"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

// startedByPool is how a stack trace marks a worker's goroutine.
var startedByPool = []byte("created by github.com/thicket/thicket/internal/base/pool.")

func stack(all bool) []byte {
	buffer := make([]byte, 1<<16)
	return buffer[:runtime.Stack(buffer, all)]
}

// onAWorker spawns a crowd whose leaf calls f once, off the caller's goroutine, which waits for that.
func (g *game) onAWorker(f func(b *ecs.Batch)) {
	reached := make(chan struct{})
	var once sync.Once
	tree := bt.MustCompile("crowd", bt.Sequence(batch(func(b *ecs.Batch) {
		if bytes.Contains(stack(false), startedByPool) {
			once.Do(func() {
				defer close(reached)
				f(b)
			})
		}
		<-reached
		b.SetAll(bt.Running)
	})))
	for range 10_000 {
		g.spawn(tree)
	}
}

func TestAPanicOnAWorkerReachesTheCaller(t *testing.T) {
	g := newGameWith(ecs.Options{Workers: 4})
	defer g.Close()
	want, cause := ecs.LeafPanic{Tree: "crowd", Node: "Sequence/Batch[0]"}, errors.New("boom")
	g.onAWorker(func(*ecs.Batch) { panic(cause) })
	defer func() {
		got, ok := recover().(*ecs.LeafPanic)
		if !ok || got.Tree != want.Tree || got.Node != want.Node || got.Entity != want.Entity ||
			!errors.Is(got, cause) || !bytes.Contains(got.Stack, startedByPool) {
			t.Errorf("got %v, want a worker's panic at %s, %s, %v", got, want.Tree, want.Node, want.Entity)
		}
	}()
	g.run(1)
}

func TestNoGoroutineOutlivesClose(t *testing.T) {
	for _, panics := range []bool{false, true} {
		g := newGameWith(ecs.Options{Workers: 4})
		if g.onAWorker(func(*ecs.Batch) {
			if panics {
				panic("boom")
			}
		}); panics {
			wantPanic(t, func() { g.run(1) }, "boom")
		} else {
			g.run(2)
		}
		g.Close()
		// A goroutine that has reported its end may still have to return.
		for tries := 0; bytes.Contains(stack(true), startedByPool); tries++ {
			if runtime.Gosched(); tries == 20_000 {
				t.Fatalf("a worker is left:\n%s", stack(true))
			}
		}
	}
}
