package leaves_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
)

func TestAChosenTargetHoldsUntilItIsLost(t *testing.T) {
	for name, lose := range map[string]func(s *scene, chosen *donburi.Entry){
		"out of range": func(_ *scene, chosen *donburi.Entry) { components.Position.Get(chosen).X = 99 },
		"hidden":       func(_ *scene, chosen *donburi.Entry) { components.Sensed.Get(chosen).Hidden = true },
		"removed":      func(_ *scene, chosen *donburi.Entry) { chosen.Remove() },
		"by the game":  func(s *scene, _ *donburi.Entry) { components.Target.Get(s.agent).Entity = donburi.Null },
		"a new Brain":  func(s *scene, _ *donburi.Entry) { s.fromFile(t, `{"type": "Idle"}`); s.Step(step) },
	} {
		s := newScene(t, leaves.Idle(), start.Add(vec{X: 1}), nil)
		tree := s.fromFile(t, `{"type": "MemSequence", "children": [{"type": "ChooseTarget", "params": {"score": {"expr": "target.Threat.Level"}}}, {"type": "Idle"}]}`)
		for i := range 40 {
			s.rival(start.Add(vec{Y: 2 + float64(i)/10}), 1)
		}
		best := s.rival(start.Add(vec{X: 6.5}), 9)
		s.wantTarget(t, "the farthest of many", best)
		var save bytes.Buffer
		if err := s.Save(&save, ecs.SaveOptions{}); err != nil {
			t.Fatal(err)
		}
		if _, err := s.Load(&save, ecs.LoadOptions{Trees: []*bt.Tree{tree}}); err != nil {
			t.Fatal(err)
		}
		s.wantTarget(t, "a frame later", best)
		lose(s, best)
		s.wantTarget(t, name, s.foe)
	}
}

func TestAttackFacesItsVictim(t *testing.T) {
	for _, rate := range []float64{0, 360} {
		s := newScene(t, leaves.Attack(), start.Add(vec{Y: -1}), nil)
		components.Steering.Get(s.agent).TurnRate = rate
		if s.Step(step); components.Facing.Get(s.agent).Y < -0.99 != (rate == 0) {
			t.Errorf("at the rate %v it faces %v after a frame", rate, components.Facing.Get(s.agent))
		}
		if s.finish(); components.Facing.Get(s.agent).Y > -0.99 || len(s.Mistakes()) != 1 {
			t.Errorf("at the rate %v it ends facing %v, with the mistakes %q", rate, components.Facing.Get(s.agent), s.Mistakes())
		}
	}
}

func TestAttackFailsAtAWall(t *testing.T) {
	s := newScene(t, leaves.Attack(), vec{X: 8.5, Y: 2.5}, sealed)
	leaves.Hits.Handle(s.World, func(donburi.Entity, leaves.Hit) { t.Error("it hit through the wall") })
	if s.finish() != bt.Failure {
		t.Errorf("the result is %v", s.result)
	}
}

func TestManyAlertsAreOneEventAndSpoilNoMemory(t *testing.T) {
	s := newScene(t, leaves.Idle(), vec{X: 99}, nil)
	old, fresh := components.MemoryData{Position: vec{X: 1}, Time: step, Known: true}, components.MemoryData{Position: vec{X: 2}, Time: 2 * step, Known: true}
	heard := map[donburi.Entity]int{}
	listen := bt.When("alert", ecs.Action("Hear", func(a *ecs.Agent) bt.Status { heard[a.Entity()]++; return bt.Success }))
	ambusher, scout := s.add(listen, start), s.add(listen, start)
	components.Sensed.Get(ambusher).Hidden = true
	components.Memory.SetValue(scout, fresh)
	for range 50 {
		components.Memory.SetValue(s.add(bt.Limit(1, leaves.AlertAllies()), start), old)
	}
	for range 4 {
		s.Step(step)
	}
	if *components.Memory.Get(ambusher) != old || *components.Memory.Get(scout) != fresh || heard[ambusher.Entity()] != 1 || heard[scout.Entity()] != 1 {
		t.Errorf("the ambusher remembers %v and the scout %v, after %v events", components.Memory.Get(ambusher), components.Memory.Get(scout), heard)
	}
}

func TestAPlaceWithoutAPositionIsAMistake(t *testing.T) {
	s := newScene(t, leaves.MoveTo(ecs.Ref{Name: "gate"}, leaves.Approach{}), start, nil)
	gate := s.Entry(s.Donburi().Create(components.Name))
	components.Name.SetValue(gate, "gate")
	if s.Step(step); !strings.Contains(fmt.Sprint(s.Mistakes()), `"gate" for a place`) {
		t.Errorf("the mistakes are %q", s.Mistakes())
	}
	if gate.AddComponent(components.Position); s.Mistakes() != nil {
		t.Errorf("once it is mended, the mistakes are %q", s.Mistakes())
	}
}

func TestEachOfACrowdThatAllCallGetsTheNewestAlertInRange(t *testing.T) {
	s, heard := newScene(t, leaves.Idle(), vec{X: 99}, nil), map[donburi.Entity]int{}
	root := bt.Selector(bt.Limit(1, leaves.AlertAllies()), bt.When("alert", ecs.Action("Hear", func(a *ecs.Agent) bt.Status { heard[a.Entity()]++; return bt.Success })))
	var crowd []*donburi.Entry
	place := func(i int) vec { return vec{X: float64(i*37%100) * 0.31, Y: 40} }
	for i := range 100 {
		crowd = append(crowd, s.add(root, place(i)))
		components.Sensed.Get(crowd[i]).Hidden = i%3 == 0
		components.Memory.SetValue(crowd[i], components.MemoryData{Position: place(i), Time: time.Duration(i), Known: true})
	}
	s.Step(step)
	s.Step(step)
	for i, e := range crowd {
		newest := len(crowd) - 1
		for place(newest).Distance(place(i)) > 10 {
			newest--
		}
		if got := components.Memory.Get(e); got.Position != place(newest) || heard[e.Entity()] != 1 {
			t.Errorf("ally %d remembers %v after %d events; want the news of %d", i, got, heard[e.Entity()], newest)
		}
	}
}

func TestASecondNoiseComesAfterTheEventsBetween(t *testing.T) {
	var heard []string
	note := func(event string) bt.Node {
		return bt.When(event, ecs.Action("Note", func(*ecs.Agent) bt.Status { heard = append(heard, event); return bt.Success }))
	}
	s := newScene(t, bt.Selector(note(components.NoiseEvent), note("calm")), vec{X: 99}, nil)
	s.agent.AddComponent(components.Hearing)
	noise := func() { s.MakeNoise(components.Noise{Position: start, Radius: 5}); s.Perception.Step(step) }
	noise()
	s.Signal(s.agent.Entity(), "calm")
	noise()
	if s.Step(step); !slices.Equal(heard, []string{"calm", components.NoiseEvent}) {
		t.Errorf("it heard %v", heard)
	}
}
