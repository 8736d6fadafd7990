package ecs_test

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

func TestCommandsRunOldestSenderFirstAndThenAsSent(t *testing.T) {
	type message struct {
		sender donburi.Entity
		number int
	}
	for _, workers := range []int{1, 4} {
		g := newGameWith(ecs.Options{Workers: workers})
		var got, want []message
		odd, even := ecs.NewCommand[int](), ecs.NewCommand[int]()
		note := func(sender donburi.Entity, number int) { got = append(got, message{sender, number}) }
		odd.Handle(g.World, note)
		even.Handle(g.World, note)
		send := func(c ecs.Command[int], number int) bt.Node {
			return batch(func(b *ecs.Batch) {
				for _, row := range b.Rows() {
					c.Send(b.Agent(row), number)
				}
				b.SetAll(bt.Success)
			})
		}
		later := do(func(a *ecs.Agent) {
			e := a.Entity()
			a.Defer(func() { note(e, 2) })
		})
		trees := []*bt.Tree{
			compile(bt.Sequence(send(odd, 1), later, send(odd, 3))),
			compile(bt.Sequence(send(odd, 1), send(even, 2), send(odd, 3))),
		}
		// Reused ids make age differ from the order of ids.
		for _, e := range g.Donburi().CreateMany(50, health) {
			g.Donburi().Remove(e)
		}
		for i := range 9000 {
			e := g.spawn(trees[min(i%10, 1)]).Entity()
			want = append(want, message{e, 1}, message{e, 2}, message{e, 3})
		}
		for range 2 {
			got = nil
			if g.run(1); !slices.Equal(got, want) {
				t.Fatalf("%d workers: %d commands, of %d, or out of order", workers, len(got), len(want))
			}
		}
	}
}

func TestCommandsFromHaltHooksRunAtClose(t *testing.T) {
	g, released := newGame(), 0
	g.spawn(compile(ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
		Name: "Hold",
		Tick: func(*ecs.Agent, *ecs.None, *ecs.None) bt.Status { return bt.Running },
		Halt: func(a *ecs.Agent, _, _ *ecs.None) { a.Defer(func() { released++ }) },
	})))
	g.run(2)
	if g.Close(); released != 1 {
		t.Errorf("released %d times", released)
	}
}

func TestIntentIsResetByEachTickAndByLosingTheTree(t *testing.T) {
	g := newGame()
	entry := g.spawn(compile(do(func(a *ecs.Agent) {
		if g.frame != 1 {
			components.Intent.Get(a.Entry()).Move = true
		}
	})), components.Intent)
	for frame, want := range []bool{true, false, true, false} {
		if frame == 3 {
			entry.RemoveComponent(components.Brain)
		}
		if g.run(1); components.Intent.Get(entry).Move != want {
			t.Errorf("frame %d: Move is %v", frame, !want)
		}
	}
}
