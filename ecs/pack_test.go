package ecs_test

import (
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

// counter is a tree that counts its batches, and keeps each agent's ticks in its state and its health.
func counter(batches *int) *bt.Tree {
	return bt.MustCompile("tally", ecs.Define(ecs.Leaf[ecs.None, int]{Name: "Tally", Batch: func(b *ecs.Batch, _ *ecs.None, ticks []int) {
		*batches++
		healths := ecs.Need(b, health)
		for _, row := range b.Rows() {
			ticks[row]++
			*healths.At(row) = ticks[row]
		}
		b.SetAll(bt.Running)
	}}))
}

func TestSurvivorsAndTheAwakeComeToShareFewChunks(t *testing.T) {
	const agents, frames = 40 * bt.ChunkSize, 80
	for name, c := range map[string]struct {
		thin    func(*game, *donburi.Entry)
		batches int
	}{
		"deaths":       {func(_ *game, entry *donburi.Entry) { entry.Remove() }, 4},
		"long sleeps":  {func(g *game, entry *donburi.Entry) { g.Sleep(entry.Entity(), time.Hour) }, 6},
		"short sleeps": {func(g *game, entry *donburi.Entry) { g.Sleep(entry.Entity(), frames*step+time.Second/2) }, 40},
	} {
		var batches int
		g, tree := newGameWith(ecs.Options{Dense: true}), counter(&batches)
		var entries []*donburi.Entry
		for range agents {
			entries = append(entries, g.spawn(tree, health))
		}
		g.run(1)
		for i, entry := range entries {
			if i%10 != 0 {
				c.thin(g, entry)
			}
		}
		kept := components.Brain.GetValue(entries[agents-10])
		batches = 0
		g.run(1)
		if batches < 36 {
			t.Errorf("%s: one frame moved so many agents that only %d chunks are left", name, batches)
		}
		g.run(frames - 2)
		components.Brain.SetValue(entries[agents-10], kept) // a copy from before it moved is still the same Brain
		batches = 0
		if g.run(1); batches != c.batches {
			t.Errorf("%s: the tenth that is left takes %d batches, want %d", name, batches, c.batches)
		}
		for i := 0; i < agents; i += 10 {
			if got := *health.Get(entries[i]); got != frames+1 {
				t.Fatalf("%s: agent %d counts %d ticks, want %d", name, i, got, frames+1)
			}
		}
	}
}

func TestAnEventFollowsAnAgentThatChangesRows(t *testing.T) {
	g := newGame()
	tree := bt.MustCompile("listener", bt.Sequence(bt.OnEvent("go"), gain))
	var entries []*donburi.Entry
	for range 2 * bt.ChunkSize {
		entries = append(entries, g.spawn(tree, health))
	}
	g.run(1)
	for i, entry := range entries {
		if i%2 == 0 {
			entry.Remove()
		} else if i%3 == 0 {
			g.Signal(entry.Entity(), "go")
		}
	}
	g.run(2)
	for i := 1; i < len(entries); i += 2 {
		if heard := *health.Get(entries[i]); (heard == 1) != (i%3 == 0) {
			t.Fatalf("agent %d heard the event %d times", i, heard)
		}
	}
}
