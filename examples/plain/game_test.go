package main

import (
	"image"
	"testing"
)

func TestGoblinsHuntTheHeroAndDrinkWhenHurt(t *testing.T) {
	g, err := newGame()
	if err != nil {
		t.Fatal(err)
	}
	defer g.ai.Close()
	until := func(what string, walk image.Point, done func() bool) {
		t.Helper()
		for frame := 0; !done(); frame++ {
			if frame == 3600 {
				t.Fatalf("no sign of %s", what)
			}
			g.step(walk, false)
			for _, goblin := range g.goblins {
				if g.inWall(goblin.box()) {
					t.Fatalf("%+v is in a wall", goblin)
				}
			}
		}
	}
	until("the corner", image.Pt(1, 0), func() bool { return g.hero.Corner.X > 5*tile })
	until("the door", image.Pt(0, 1), func() bool { return g.hero.Corner.Y > 3*tile+1 })
	until("the hall", image.Pt(1, 0), func() bool { return g.hero.Corner.X > 9*tile })
	until("a blow", image.Point{}, func() bool { return g.hero.HP < 20 })
	g.strike()
	g.strike()
	until("a drink", image.Point{}, func() bool { return g.cauldrons[0].Brew+g.cauldrons[1].Brew < 4 })
	until("the hero's end", image.Point{}, func() bool { return !g.ai.Has(g.hero) })
	if mistakes := g.ai.Mistakes(); len(g.goblins) != 4 || mistakes != nil {
		t.Errorf("%d goblins are left, and the mistakes are %q", len(g.goblins), mistakes)
	}
}
