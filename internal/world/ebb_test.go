package world_test

import (
	"testing"

	"github.com/thicket/thicket/internal/world"
)

func TestBuffersOutlastTheGapsBetweenBursts(t *testing.T) {
	for gap, want := range map[int]int{world.EbbFrames - 1: 0, world.EbbFrames: 3, 5 * world.EbbFrames: 3} {
		var ebb world.Ebb
		got := 0
		for range 3 {
			ebb.Out(100_000)
			for range gap {
				if ebb.Out(10) {
					got++
				}
			}
		}
		if got != want {
			t.Errorf("with gaps of %d frames they went %d times, want %d", gap, got, want)
		}
	}
}
