package scenes_test

import (
	"cmp"
	"testing"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/internal/dungeon"
	"github.com/thicket/thicket/demo/scenes"
)

// towardsTheStairs returns the step of a player who knows the level, and strikes whatever is in the way.
func towardsTheStairs(s *scenes.Scene) vec {
	from, _ := s.Systems.Position(s.Player)
	plan, first := s.Dungeon().Plan, map[vec]vec{from: {}}
	for queue := []vec{from}; ; queue = queue[1:] {
		if at := queue[0]; plan[int(at.Y)][int(at.X)] == dungeon.Stairs {
			return first[at]
		}
		for _, way := range []vec{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
			next := queue[0].Add(way)
			if _, seen := first[next]; !seen && plan[int(next.Y)][int(next.X)] != dungeon.Rock {
				first[next], queue = cmp.Or(first[queue[0]], way), append(queue, next)
			}
		}
	}
}

func TestTheDungeonCanBeWonButNotUnhurt(t *testing.T) {
	won := 0
	for seed := range uint64(8) {
		s := open(t, "dungeon", scenes.Options{Seed: seed})
		health := scenes.Health.Get(s.Systems.Entry(s.Player))
		if run(s, 30, scenes.Input{}); s.Systems.Frame() != 0 || len(s.Systems.Mistakes()) > 0 {
			t.Fatalf("%d rounds have passed without the player; mistakes: %q", s.Systems.Frame(), s.Systems.Mistakes())
		}
		for turn := 0; turn < 300 && !s.Escaped() && health.HP > 0; turn++ {
			run(run(s, 1, scenes.Input{Move: towardsTheStairs(s)}), 1, scenes.Input{})
			taken := map[vec]bool{}
			for _, entry := range having(s, components.Occupant) {
				at := components.Position.GetValue(entry)
				if taken[at] || !s.Level().Sees(at, at) {
					t.Fatalf("seed %d: %v is a wall, or is shared", seed, at)
				}
				taken[at] = true
			}
		}
		if t.Log(seed, s.Systems.Frame(), health.HP); s.Escaped() {
			won++
		}
		if health.HP == health.Max {
			t.Errorf("seed %d: the player was never hit", seed)
		}
	}
	if won < 2 {
		t.Errorf("a player who runs for the stairs wins %d games of 8", won)
	}
}

func TestHoppersReachThePlayerAnywhere(t *testing.T) {
	s := open(t, "platforms", scenes.Options{Seed: 1})
	for _, at := range []vec{{X: 20, Y: 6}, {X: 4, Y: 3}, {X: 2, Y: 20}, {X: 15, Y: 3}, {X: 38, Y: 10}} {
		components.Position.SetValue(s.Systems.Entry(s.Player), at)
		run(s, 900, scenes.Input{})
		player, _ := s.Systems.Position(s.Player)
		for _, foe := range having(s, components.Brain) {
			gap := components.Position.Get(foe).Distance(player)
			if imp := components.Brain.Get(foe).Tree().Name() == "imp"; !imp && gap > 1 && s.Systems.Alive(components.Target.Get(foe).Entity) {
				t.Errorf("with the player at %v, a hopper is at %v, in %s", player, components.Position.GetValue(foe), s.Systems.Action(foe.Entity()))
			}
		}
	}
	if scenes.Health.Get(s.Systems.Entry(s.Player)).LastHit == 0 {
		t.Error("the player was never hit")
	}
}
