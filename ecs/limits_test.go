package ecs_test

import (
	"slices"
	"testing"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

func TestABatchHasUpTo256Agents(t *testing.T) {
	for agents, want := range map[int][]int{255: {255}, 256: {256}, 257: {256, 1}} {
		var sizes []int
		g, tree := newGame(), compile(ecs.Define(ecs.Leaf[ecs.None, ecs.None]{Name: "Count", Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
			sizes = append(sizes, len(b.Rows()))
			b.SetAll(bt.Success)
		}}))
		for range agents {
			g.spawn(tree)
		}
		if g.run(1); !slices.Equal(sizes, want) {
			t.Errorf("%d agents came in batches of %v, want %v", agents, sizes, want)
		}
	}
}

func TestAsyncWorkBeyondTheDefault256Waits(t *testing.T) {
	for _, agents := range []int{255, 256, 257} {
		atDesk(t, 0, func(t *testing.T, d *desk) {
			tree := compile(d.ask)
			for range agents {
				d.spawn(tree)
			}
			if d.tick(); len(d.calls) != min(agents, 256) {
				t.Errorf("%d of %d calls began at once", len(d.calls), agents)
			}
			for i := 0; i < len(d.calls); i++ {
				d.finish(i, func() (int, error) { return 0, nil })
			}
			if len(d.calls) != agents {
				t.Errorf("%d of %d calls had their turn", len(d.calls), agents)
			}
		})
	}
}
