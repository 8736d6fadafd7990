package scenes_test

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/scenes"
	"github.com/thicket/thicket/internal/tests/long"
)

func open(t *testing.T, name string, options scenes.Options) *scenes.Scene {
	t.Helper()
	s, err := scenes.New(name, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func run(s *scenes.Scene, frames int, input scenes.Input) *scenes.Scene {
	for range frames {
		s.Step(input)
	}
	return s
}

func having(s *scenes.Scene, c donburi.IComponentType) []*donburi.Entry {
	return slices.Collect(donburi.NewQuery(filter.Contains(c)).Iter(s.World))
}

func actions(s *scenes.Scene) map[string]int {
	counts := map[string]int{}
	for _, entry := range having(s, components.Brain) {
		counts[s.Systems.Action(entry.Entity())]++
	}
	return counts
}

func TestHashFollowsSeedAndNotWorkers(t *testing.T) {
	t.Parallel()
	for _, name := range scenes.Names() {
		hash := func(seed uint64, workers int) string {
			return run(open(t, name, scenes.Options{Agents: 5000, Seed: seed, Workers: workers}), long.Size(30, 5), scenes.Input{}).Hash()
		}
		if first, again, other := hash(1, 1), hash(1, 4), hash(2, 1); first != again || first == other {
			t.Errorf("%s: seed 1 gave %s and, on four workers, %s; seed 2 gave %s", name, first, again, other)
		}
	}
}

func TestHashIgnoresIDsAndRowOrder(t *testing.T) {
	options, tag := scenes.Options{Agents: 500}, donburi.NewTag()
	plain, shuffled := open(t, "crowd", options), open(t, "crowd", options)
	for i, entry := range having(shuffled, components.Position) {
		if i%3 == 0 {
			entry.AddComponent(tag)
		}
	}
	shuffled.World.Create(tag)
	shuffled.Hash()
	for _, s := range []*scenes.Scene{plain, shuffled} {
		s.World.Create(components.Position, components.Sensed) // with another id in each
		run(s, 60, scenes.Input{})
	}
	if plain.Hash() != shuffled.Hash() {
		t.Error("the hash depends on ids or row order")
	}
	components.Position.Get(having(plain, components.Sensor)[7]).X += 1e-9
	if plain.Hash() == shuffled.Hash() {
		t.Error("the hash missed a moved guard")
	}
}

func TestGuardsAnswerThePlayer(t *testing.T) {
	s := run(open(t, "guard", scenes.Options{}), 80, scenes.Input{})
	if got := actions(s); got["Attack"] != 1 || got["Chase"] != 1 || got["Idle"] != 4 {
		t.Errorf("with the player standing: %v", got)
	}
	player, far := components.Position.Get(s.World.Entry(s.Player)), components.Vec2{X: 4, Y: -60}
	s.Step(scenes.Input{GoTo: true, Point: far})
	if run(s, 900, scenes.Input{}); *player != far || actions(s)["Idle"] != 6 {
		t.Errorf("after a walk to %v the player is at %v, and the guards: %v", far, *player, actions(s))
	}
	released := *components.Position.Get(s.World.Entry(run(s, 30, scenes.Input{Move: components.Vec2{X: 1}}).Player))
	if run(s, 30, scenes.Input{}); released.X <= far.X || *player != released {
		t.Errorf("a key took the player to %v, and once released to %v", released, *player)
	}
}

func TestSteadyCrowd(t *testing.T) {
	s := run(open(t, "crowd", scenes.Options{Agents: 3000, Workers: 1}), 600, scenes.Input{})
	got := actions(s)
	if got["Roam"] != 30 || min(got["Attack"], got["Chase"], got["ReturnHome"], got["Idle"]) == 0 {
		t.Errorf("want 30 intruders and guards in every branch, got %v", got)
	}
	if n := testing.AllocsPerRun(100, func() { s.Step(scenes.Input{}) }); n > 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}
