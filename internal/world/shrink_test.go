package world_test

import (
	"testing"

	"github.com/thicket/thicket/internal/world"
)

func TestBuffersOutlastTheGapsBetweenBursts(t *testing.T) {
	for gap, want := range map[int]int{world.ShrinkFrames - 1: 0, world.ShrinkFrames: 3, 5 * world.ShrinkFrames: 3} {
		var shrink world.ShrinkTimer
		got := 0
		for range 3 {
			shrink.Due(100_000)
			for range gap {
				if shrink.Due(10) {
					got++
				}
			}
		}
		if got != want {
			t.Errorf("with gaps of %d frames they went %d times, want %d", gap, got, want)
		}
	}
}
