package ecs_test

import (
	"bytes"
	"testing"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

func TestABatchThatPanicsHaltsOnlyTheRunsThatItLeftOpen(t *testing.T) {
	for name, c := range map[string]struct {
		results []bt.Status // the last is given just before the panic
		halts   int
	}{
		"started":  {[]bt.Status{bt.Running}, 1},
		"finished": {[]bt.Status{bt.Running, bt.Success}, 0},
	} {
		g, halts, results := newGameWith(ecs.Options{OnFault: func(*ecs.LeafPanic) {}}), 0, c.results
		g.spawn(compile(ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
			Name: "Work",
			Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
				b.Set(b.Rows()[0], results[0])
				if results = results[1:]; len(results) == 0 {
					panic("bug")
				}
			},
			Halt: func(*ecs.Agent, *ecs.None, *ecs.None) { halts++ },
		})))
		if g.run(len(c.results)); halts != c.halts {
			t.Errorf("%s: %d halts, want %d", name, halts, c.halts)
		}
	}
}

func TestALoadIsCompleteThoughTheCommandOfAHaltPanics(t *testing.T) {
	g, ticks := newGame(), 0
	tree := compile(ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
		Name: "Work",
		Tick: func(*ecs.Agent, *ecs.None, *ecs.None) bt.Status { ticks++; return bt.Running },
		Halt: func(a *ecs.Agent, _ *ecs.None, _ *ecs.None) { a.Defer(func() { panic("bug") }) },
	}))
	g.spawn(tree)
	g.run(1)
	func() {
		defer func() {
			if recover() == nil {
				t.Error("the load did not panic")
			}
		}()
		_, _ = g.Load(bytes.NewReader(g.save(t)), ecs.LoadOptions{Trees: []*bt.Tree{tree}})
	}()
	if g.run(1); ticks != 2 {
		t.Errorf("%d ticks, want 2", ticks)
	}
}
