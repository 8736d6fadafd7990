package scenes_test

import (
	"testing"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/scenes"
)

func TestMinionsTakeTurnsAsTheBossAllows(t *testing.T) {
	s := open(t, "boss", scenes.Options{Seed: 1})
	fighters := having(s, components.Brain)
	boss, minions := fighters[0], fighters[1:]
	run(s, 200, scenes.Input{})
	for phase, hp := range []float64{0, 300, 150, 50} {
		scenes.Health.Get(boss).HP = hp
		run(s, 200, scenes.Input{})
		most, attacked := 0, map[int]bool{}
		for range 900 {
			s.Step(scenes.Input{})
			attacking := 0
			for i, minion := range minions {
				if s.Systems.Action(minion.Entity()) == "Attack" {
					attacking, attacked[i] = attacking+1, true
				}
			}
			most = max(most, attacking)
		}
		if most != phase || len(attacked) != min(phase, 1)*len(minions) {
			t.Errorf("with %v health: %d attacked at a time and %d in all, want %d and every one", hp, most, len(attacked), phase)
		}
	}
}

func TestThePlayersBlowStunsTheBoss(t *testing.T) {
	s := run(open(t, "boss", scenes.Options{}), 200, scenes.Input{GoTo: true, Point: components.Vec2{Y: -2}})
	boss := having(s, components.Brain)[0]
	if s.Step(scenes.Input{Throw: true}); s.Systems.Action(boss.Entity()) != "Wait" || scenes.Health.Get(boss).HP != 285 {
		t.Errorf("the boss is running %s with %v", s.Systems.Action(boss.Entity()), scenes.Health.Get(boss))
	}
	if mistakes := s.Systems.Mistakes(); len(mistakes) > 0 {
		t.Error(mistakes)
	}
}
