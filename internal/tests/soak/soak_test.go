package soak_test

import (
	"flag"
	"runtime"
	"slices"
	"testing"

	"go.uber.org/goleak"

	"github.com/thicket/thicket/ecs"
)

var (
	full = flag.Bool("full", false, "play 120,000 frames")
	seed = flag.Uint64("seed", 1, "decides the trees and everything that is done to the world")
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	village = 60
	// crowd leaves enough for two workers when those that sleep, skip frames or are not parallel are taken off.
	crowd = 6500
)

// An act is played in rounds, each of which begins with a crowd. A load would hide what a world has leaked,
// so each act does without one more kind of load.
var acts = []struct {
	name  string
	loads []func(*game)
}{
	{"loads of both kinds", []func(*game){(*game).loadElsewhere, (*game).loadInPlace}},
	{"loads in place", []func(*game){(*game).loadInPlace}},
	{"no loads", nil},
}

func TestSoak(t *testing.T) {
	// The slack is for random trees and chunks of different sizes. An act takes two rounds to settle: its first crowd
	// sizes the tables that are kept by entity id exactly, and the second may need a few more ids, which adds a quarter to each.
	rounds, frames, crowdFrames, slack := 3, 400, 2, 1<<20
	if *full {
		rounds, frames, crowdFrames, slack = 5, 8000, 40, 512<<10
	}
	g := newGame(t, *seed)
	for _, act := range acts {
		var heaps []int
		for range rounds {
			g.play(crowd, crowdFrames, 2, act.loads)
			g.play(village, frames-crowdFrames, 100, act.loads)
			if len(act.loads) > 1 {
				g.loadElsewhere() // so that every measurement is of a world of the same age
			}
			g.snapshot = ecs.Snapshot{} // its buffers are the game's, and as large as the largest crowd so far
			heaps = append(heaps, liveHeap())
		}
		t.Logf("%s, to frame %d: live heap in bytes %v", act.name, g.spy.Frame, heaps)
		if settled := slices.Max(heaps[:(rounds+1)/2]); heaps[rounds-1] > settled+slack {
			t.Errorf("seed %d, %s: the heap grows: %v", *seed, act.name, heaps)
		}
	}
	g.close()
	t.Log(g.tally)
	for _, what := range []string{
		"spawns", "removals by leaves", "removals", "archetype changes", "sets", "swaps", "reloads", "file reloads",
		"loads in place", "loads elsewhere", "rollbacks", "signals", "intervals", "commands", "hits", "frames on workers", "finishes", "halts",
		"panics in ticks", "panics in batches", "panics in hooks", "panics in commands",
	} {
		if g.tally[what] == 0 {
			t.Errorf("seed %d: there were no %s", *seed, what)
		}
	}
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // sync.Pools and finalizers take two
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}
