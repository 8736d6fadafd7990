package ecs_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/tests/treetest"
)

// playWithSaves goes on in a loaded world now and then, and adds what it has met to a tally.
func playWithSaves(t *testing.T, options treetest.ChaosOptions, frames int, tally map[string]int) []uint64 {
	c, random := treetest.NewChaos(t, options), rand.New(rand.NewPCG(options.Seed, 2))
	c.Pause = func() {
		switch random.IntN(30) {
		case 0:
			c.Migrate(random)
		case 1:
			c.Migrate(nil)
		}
	}
	c.Play(frames)
	for what, count := range c.Tally {
		tally[what] += count
	}
	return c.Digests
}

func playUnsaved(t *testing.T, options treetest.ChaosOptions, frames int) []uint64 {
	c := treetest.NewChaos(t, options)
	c.Play(frames)
	return c.Digests
}

func requireMet(t *testing.T, tally map[string]int, kinds ...string) {
	t.Helper()
	for _, kind := range kinds {
		if tally[kind] == 0 && !t.Failed() {
			t.Errorf("there was no %s", kind)
		}
	}
}

func TestRandomPanicsCostOnlyTheirOwnTicks(t *testing.T) {
	tally := map[string]int{}
	for seed := range uint64(scaled(60, 15)) {
		options := treetest.ChaosOptions{Seed: seed, Agents: 12, Panics: true, HooksMeddle: seed%4 == 3}
		if seed%40 == 1 {
			options.Agents = 2 * bt.ChunkSize
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			options.Handler = seed%3 == 0
			want := playUnsaved(t, options, 30)
			if options.Handler = !options.Handler; !slices.Equal(playWithSaves(t, options, 30, tally), want) {
				t.Error("the handler or the saves have changed the game")
			}
		})
	}
	requireMet(t, tally, "panic in tick", "panic in halt", "panic in enter", "panic in exit", "panic in score", "panic in command", "panic in deferred")
}

func TestRandomEditsChangeOnlyWhatWasEdited(t *testing.T) {
	tally := map[string]int{}
	for seed := range uint64(scaled(150, 30)) {
		options := treetest.ChaosOptions{
			Seed: seed, Agents: 16, Edits: treetest.ByReload, Dense: seed%2 == 0,
			Panics: seed%3 == 0, Handler: seed%6 == 0, HooksMeddle: seed%10 == 9,
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) { playWithSaves(t, options, 40, tally) })
	}
	requireMet(t, tally, "param", "label", "add", "remove", "move", "swap", "wrap", "unwrap", "halt by edit", "token")
	if tally["open edit"]*4 > tally["exact edit"] {
		t.Error("too few agents were held to the reference")
	}
}

func TestALoadIntoAPatchedGameIsAsAReload(t *testing.T) {
	for seed := range uint64(scaled(30, 8)) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			options := treetest.ChaosOptions{Seed: 1000 + seed, Agents: 16, Edits: treetest.ByReload, Panics: seed%3 == 0, Handler: seed%2 == 0}
			want := playUnsaved(t, options, 30)
			if options.Edits = treetest.ByLoad; !slices.Equal(playUnsaved(t, options, 30), want) {
				t.Error("the games differ")
			}
		})
	}
}

func TestPanicsAndEditsDoNotDependOnWorkersOrDenseStorage(t *testing.T) {
	options := treetest.ChaosOptions{Seed: 3, Agents: 6000, Parallel: true, Panics: true, Handler: true, Edits: treetest.ByReload, Workers: 1}
	c := treetest.NewChaos(t, options)
	c.Play(5)
	requireMet(t, c.Tally, "panic in tick", "exact edit")
	if options.Workers, options.Dense = 4, true; !slices.Equal(playUnsaved(t, options, 5), c.Digests) {
		t.Error("the games differ")
	}
}
