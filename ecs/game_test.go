package ecs_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/tests/long"
)

const step = time.Second / 60

var (
	health = donburi.NewComponentType[int]().SetName("Health")
	armour = donburi.NewComponentType[int]().SetName("Armour")
)

// game is a world, and a log that its scripted leaves write.
type game struct {
	*ecs.World
	frame int
	log   []string
}

func newGame() *game { return newGameWith(ecs.Options{}) }

func newGameWith(options ecs.Options) *game {
	return &game{World: ecs.NewWorld(donburi.NewWorld(), options)}
}

func (g *game) spawn(tree *bt.Tree, extra ...donburi.IComponentType) *donburi.Entry {
	entry := g.Entry(g.Donburi().Create(append(extra, components.Brain)...))
	components.Brain.SetValue(entry, components.NewBrain(tree))
	return entry
}

func (g *game) run(frames int) {
	for range frames {
		g.Tick(step)
		g.frame++
	}
}

// action logs its name when ticked, with a plus when it starts, and "halt:name". Its script's last letter repeats.
func (g *game) action(name, script string) bt.Node {
	return ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
		Name: name,
		Tick: func(a *ecs.Agent, _, _ *ecs.None) bt.Status {
			if a.Entering() {
				g.log = append(g.log, "+"+name)
			} else {
				g.log = append(g.log, name)
			}
			return statusOf(script[min(g.frame, len(script)-1)])
		},
		Halt: func(*ecs.Agent, *ecs.None, *ecs.None) { g.log = append(g.log, "halt:"+name) },
	})
}

// expect runs one frame for each of logs.
func (g *game) expect(t *testing.T, logs ...string) {
	t.Helper()
	for _, want := range logs {
		g.log = nil
		g.run(1)
		if got := strings.Join(g.log, " "); got != want {
			t.Fatalf("frame %d: got %q, want %q", g.frame-1, got, want)
		}
	}
}

func compile(root bt.Node) *bt.Tree { return bt.MustCompile("test", root) }

func do(f func(a *ecs.Agent)) bt.Node {
	return ecs.Action("Do", func(a *ecs.Agent) bt.Status { f(a); return bt.Success })
}

func batch(f func(b *ecs.Batch)) bt.Node {
	return ecs.Define(ecs.Leaf[ecs.None, ecs.None]{Name: "Batch", Parallel: true, Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) { f(b) }})
}

func statusOf(letter byte) bt.Status { return bt.Status(1 + strings.IndexByte("SFR", letter)) }

var scaled = long.Size

func wantPanic(t *testing.T, f func(), parts ...string) {
	t.Helper()
	var value any
	func() {
		defer func() { value = recover() }()
		f()
	}()
	headline, _, _ := strings.Cut(fmt.Sprint(value), "\n")
	for _, part := range parts {
		if !strings.Contains(headline, part) {
			t.Errorf("the panic %q does not mention %q", headline, part)
		}
	}
}
