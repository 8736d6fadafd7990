package main

import (
	"math"
	"testing"

	"github.com/thicket/thicket/components"
)

func TestEnemiesFollowThePlayerUpAndDown(t *testing.T) {
	g := newGame()
	defer g.ai.Close()
	for _, x := range []float64{56, 150, 328} {
		g.player.X, g.player.Y = x, 40
		for range 900 {
			g.step(components.PadData{})
		}
		for _, enemy := range g.enemies {
			if math.Hypot(enemy.X-g.player.X, enemy.Y-g.player.Y) > 4 {
				t.Errorf("the player is at %v, and an enemy at %v; mistakes: %q", *g.player, *enemy, g.ai.Mistakes())
			}
		}
	}
}
