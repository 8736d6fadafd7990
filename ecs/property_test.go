package ecs_test

import (
	"fmt"
	"testing"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/treetest"
)

func TestRandomTreesMatchTheReference(t *testing.T) {
	for seed := range scaled(300, 40) {
		agents := 12
		if seed%20 == 0 {
			agents = 3 * bt.ChunkSize
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			treetest.NewChaos(t, treetest.ChaosOptions{Seed: uint64(seed), Agents: agents}).Play(40)
		})
	}
}

func TestRandomTreesMatchTheReferenceOnSeveralWorkers(t *testing.T) {
	for seed := range scaled(2, 1) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			treetest.NewChaos(t, treetest.ChaosOptions{Seed: uint64(seed), Agents: 9000, Parallel: true}).Play(scaled(10, 3))
		})
	}
}

func TestHooksStayPairedWhenHooksChangeTheWorld(t *testing.T) {
	for seed := range scaled(150, 20) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			treetest.NewChaos(t, treetest.ChaosOptions{Seed: uint64(seed), Agents: 40, HooksMeddle: true}).Play(30)
		})
	}
}
