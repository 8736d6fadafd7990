package scenes_test

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/scenes"
	"github.com/thicket/thicket/internal/tests/long"
)

func TestSoldiersGoThroughEveryBehaviour(t *testing.T) {
	long.Only(t, "plays two minutes of a battle")
	t.Parallel()
	s := open(t, "battle", scenes.Options{Agents: 1600, Seed: 2})
	if !s.Trees["soldier"].Parallel() {
		t.Error("the soldier's tree runs on one goroutine")
	}
	type sighting struct {
		action    string
		x, health float64
		chapter   int
	}
	story := []string{"Advance", "Chase", "Attack", "Retreat", "Heal", "Regroup", "Attack"}
	soldiers, headway, rallies := map[donburi.Entity]sighting{}, map[string]float64{}, 0
	broken, healed, veterans := make([]bool, len(s.Battle().Companies)), 0.0, [2]int{}
	for range 2 * 60 * 4 {
		for _, entry := range having(run(s, 15, scenes.Input{}), scenes.Soldier) {
			soldier, before := scenes.Soldier.Get(entry), soldiers[entry.Entity()]
			now := sighting{s.Systems.Action(entry.Entity()), components.Position.Get(entry).X, soldier.Health, before.chapter}
			if now.action == before.action {
				headway[now.action] += (now.x - before.x) * float64(1-2*soldier.Team)
				if now.action == "Heal" {
					healed += now.health - before.health
				}
			}
			if now.action == "Retreat" && !soldier.Wounded || soldier.Health <= 0 || soldier.Health > 1 {
				t.Fatalf("%+v is running %s", *soldier, now.action)
			}
			if now.chapter < len(story) && now.action == story[now.chapter] {
				if now.chapter++; now.chapter == len(story) {
					veterans[soldier.Team]++
				}
			}
			soldiers[entry.Entity()] = now
		}
		for i, c := range s.Battle().Companies {
			if broken[i] && !c.Broken {
				rallies++
			}
			broken[i] = c.Broken
		}
	}
	if min(veterans[0], veterans[1]) < 50 || rallies < 4 {
		t.Errorf("%v soldiers went through %v, and companies rallied %d times", veterans, story, rallies)
	}
	if headway["Advance"] < 1000 || headway["Retreat"] > -1000 || healed < 100 {
		t.Errorf("the ground gained was %v, and the health regained %v", headway, healed)
	}
	alive := s.Battle().Alive
	if left := len(having(s, scenes.Soldier)); int(alive[0]+alive[1]) != left || left > 1400 || min(alive[0], alive[1]) < 40 {
		t.Errorf("after two minutes %v are counted of %d; want losses, and both armies still in the field", alive, left)
	}
}

func TestSoldiersKeepApartInTheMelee(t *testing.T) {
	soldiers, crushed := having(run(open(t, "battle", scenes.Options{Agents: 800}), 600, scenes.Input{}), scenes.Soldier), 0
	for i, a := range soldiers {
		for _, b := range soldiers[:i] {
			if components.Position.Get(a).Distance(components.Position.GetValue(b)) < 0.3 {
				crushed++
			}
		}
	}
	if crushed > len(soldiers)/20 {
		t.Errorf("%d pairs of soldiers stand on one spot", crushed)
	}
}

func TestBattlesOfAnySize(t *testing.T) {
	for _, agents := range []int{1, 2, 3, 401, 30_001} {
		s := open(t, "battle", scenes.Options{Agents: agents})
		if alive := s.Battle().Alive; len(having(s, scenes.Soldier)) != agents || int(alive[0]) != (agents+1)/2 || int(alive[1]) != agents/2 {
			t.Errorf("%d agents make armies of %v", agents, alive)
		}
		for _, entry := range having(run(s, 1+3000/agents, scenes.Input{}), scenes.Soldier) {
			if at := components.Position.Get(entry); !(math.Abs(at.X) <= s.Size.X/2 && math.Abs(at.Y) <= s.Size.Y/2) {
				t.Fatalf("of %d agents, one is off the field, at %v", agents, *at)
			}
		}
	}
}

func TestBattleHash(t *testing.T) {
	plain, shuffled := open(t, "battle", scenes.Options{Agents: 600}), open(t, "battle", scenes.Options{Agents: 600})
	tag := donburi.NewTag()
	for i, entry := range having(shuffled, scenes.Soldier) {
		if i%3 == 0 {
			entry.AddComponent(tag)
		}
	}
	// Every architecture must come to this. It changes only with the battle's rules.
	const want = "1c7eeb87dc2a139e"
	if a, b := run(plain, 1200, scenes.Input{}).Hash(), run(shuffled, 1200, scenes.Input{}).Hash(); a != want || b != want {
		t.Errorf("the hash is %s, and %s with donburi's rows in another order; want %s", a, b, want)
	}
	soldier := having(plain, scenes.Soldier)[0]
	for what, change := range map[string]func(){
		"health":          func() { scenes.Soldier.Get(soldier).Health /= 2 },
		"a weapon":        func() { components.Weapon.Get(soldier).Ready++ },
		"a memory":        func() { components.Memory.Get(soldier).Time++ },
		"a company":       func() { plain.Battle().Companies[1].Rallies++ },
		"the next muster": func() { plain.Battle().NextMuster++ },
	} {
		before := plain.Hash()
		if change(); plain.Hash() == before {
			t.Errorf("the hash misses %s", what)
		}
	}
}
