package ecs_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/tests/treetest"
)

func TestRandomTreesMatchTheReference(t *testing.T) {
	for seed := range scaled(300, 40) {
		agents := 12
		if seed%20 == 0 {
			agents = 3 * bt.ChunkSize
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			treetest.NewChaos(t, treetest.ChaosOptions{Seed: uint64(seed), Agents: agents, Dense: seed%40 < 20}).Play(40)
		})
	}
}

func TestRandomTreesMatchTheReferenceOnSeveralWorkers(t *testing.T) {
	for seed := range scaled(2, 1) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			treetest.NewChaos(t, treetest.ChaosOptions{Seed: uint64(seed), Agents: 9000, Parallel: true, Dense: seed == 0}).Play(scaled(10, 3))
		})
	}
}

func TestHooksStayPairedWhenHooksChangeTheWorld(t *testing.T) {
	for seed := range scaled(150, 20) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			treetest.NewChaos(t, treetest.ChaosOptions{Seed: uint64(seed), Agents: 40, HooksMeddle: true, Dense: seed%2 == 0}).Play(30)
		})
	}
}

// Leaves meddle in the order in which they are ticked, so equal digests also mean the same order of rows.
func TestNothingDependsOnDenseStorageWhileAgentsChangeRows(t *testing.T) {
	for seed := range uint64(scaled(4, 1)) {
		var digests [3][]uint64
		for i := range digests {
			c := treetest.NewChaos(t, treetest.ChaosOptions{Seed: seed, Agents: 2500, Upheavals: true, HooksMeddle: seed%2 == 1, Dense: i == 1})
			if shuffle := rand.New(rand.NewPCG(seed, 9)); i == 2 {
				c.Pause = func() {
					if shuffle.IntN(16) == 0 {
						c.Migrate(shuffle)
					}
				}
			}
			c.Play(60)
			digests[i] = c.Digests
		}
		if !slices.Equal(digests[0], digests[1]) || !slices.Equal(digests[0], digests[2]) {
			t.Errorf("seed %d: the plain world, the dense one and the one that is saved from each to the other differ", seed)
		}
	}
}
