package main

import (
	"strings"
	"testing"
)

func TestThePackSurroundsAPlayerWhoWaits(t *testing.T) {
	g, out := newGame(), new(strings.Builder)
	defer g.ai.Close()
	g.play(strings.NewReader("dddddd......\n"), out)
	for _, m := range g.monsters {
		if gap := m.Sub(g.player.Point); gap.X*gap.X+gap.Y*gap.Y > 4 {
			t.Errorf("a monster is at %v:\n%s", m.Point, out)
		}
	}
	if g.player.HP == 30 || strings.Count(out.String(), "@") != 2 {
		t.Errorf("the player has %d HP:\n%s", g.player.HP, out)
	}
}
