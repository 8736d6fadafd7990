package ecs_test

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/systems"
)

// setUp is a game whose mistakes are asked for.
type setUp struct{ *systems.Systems }

func newSetUp(t *testing.T, options ecs.Options) setUp {
	options.OnFault = func(*ecs.LeafPanic) {}
	s := setUp{systems.New(donburi.NewWorld(), systems.Options{World: options})}
	t.Cleanup(s.Close)
	return s
}

func (s setUp) add(root bt.Node, with ...donburi.IComponentType) *donburi.Entry {
	entry := s.Entry(s.Donburi().Create(with...))
	if entry.HasComponent(components.Brain) {
		components.Brain.SetValue(entry, components.NewBrain(bt.MustCompile("t", root)))
	}
	return entry
}

func (s setUp) watcher(x float64, extra ...donburi.IComponentType) *donburi.Entry {
	entry := s.add(leaves.Idle(), components.Agent(extra...)...)
	components.Sensor.Get(entry).Range, components.Position.Get(entry).X = 5, x
	return entry
}

func (s setUp) think(frames int) {
	for range frames {
		s.Behaviour.Step(time.Second)
	}
}

var walkAway = leaves.MoveTo(components.Vec2{X: 100}, leaves.Approach{})

func TestEachKindOfMistakeIsListed(t *testing.T) {
	brain, position, intent, mover := components.Brain, components.Position, components.Intent, components.Mover
	for name, c := range map[string]struct {
		positions ecs.PositionSource
		build     func(s setUp)
		want      []string // a part of each sentence
	}{
		"no Mover": {build: func(s setUp) {
			s.add(walkAway, brain, position, intent)
			s.add(walkAway, brain, position, intent)
			s.add(walkAway, brain, position, intent, components.Home)
			s.Step(time.Second)
		}, want: []string{"an Intent has no Mover to carry it out (entity 1 and 2 more): add components.Mover"}},
		"no position to move": {build: func(s setUp) { s.add(leaves.Idle(), brain, intent, mover) },
			want: []string{"no position to move (entity 1): add components.Position, or name the game's own component in Options.Positions"}},
		"no speed": {build: func(s setUp) {
			for _, speed := range []float64{1, 0, -1, math.NaN()} {
				entry := s.add(walkAway, components.Agent()...)
				mover.Get(entry).Speed, position.Get(entry).Y = speed, 1
			}
			s.Step(time.Second)
		}, want: []string{"no speed (entity 2 and 2 more)"}},
		"no movement system": {build: func(s setUp) { s.add(walkAway, components.Agent()...); s.think(3) },
			want: []string{"movement system has never run (entity 1)"}},
		"senses without a position": {build: func(s setUp) { s.add(leaves.Idle(), components.Sensor, components.Sensed, components.Hearing) },
			want: []string{"a Hearing has no position", "a Sensed has no position", "a Sensor has no Target", "a Sensor has no position"}},
		"not the named position": {positions: ecs.PositionInTransform(), build: func(s setUp) { s.add(leaves.Idle(), components.Sensed, position) },
			want: []string{"to be found at (entity 1): add the component " + transform.Transform.Name()}},
		"an unnamed transform": {build: func(s setUp) { s.watcher(0, transform.Transform); s.watcher(0, transform.Transform) },
			want: []string{"(entity 1 and 1 more): set Options.Positions to ecs.PositionInTransform()"}},
		"a transform left behind": {build: func(s setUp) { s.watcher(4, transform.Transform) }, want: []string{"PositionInTransform"}},
		"all at the origin": {build: func(s setUp) { s.watcher(0); s.watcher(0, components.Memory) },
			want: []string{"at the origin (entity 1 and 1 more)"}},
		"needs": {build: func(s setUp) {
			search := bt.Selector(leaves.Remembers(), leaves.Investigate())
			s.add(search, components.Agent(components.Memory)...)
			s.add(search, components.Agent()...)
			s.Step(time.Second)
			s.add(search, components.Agent()...)
		}, want: []string{`tree "t": node Selector/Remembers[0] needs the component Memory, which an agent lacks (entity 2 and 1 more): add the component Memory`}},
		"needs of a reloaded tree": {build: func(s setUp) {
			_ = s.Reload(bt.MustCompile("t", leaves.HasTarget())) // it has no agents to refuse for
			s.add(leaves.Idle(), brain)
		}, want: []string{"HasTarget needs the component Target"}},
		"a name": {build: func(s setUp) { s.add(leaves.Near(ecs.Ref{Name: "x"}, 1), brain, position) }, want: []string{`nothing has the name "x"`}},

		"an empty world": {build: func(s setUp) { s.add(leaves.Idle(), components.Sensor).Remove() }},
		"an ordinary game": {build: func(s setUp) {
			s.watcher(0)
			s.watcher(0)
			s.watcher(3, components.Sensed)
			s.add(walkAway, components.Agent()...)
			s.Entry(s.Donburi().Create(brain))
			s.Step(time.Second)
		}},
		"one at the origin": {build: func(s setUp) { s.watcher(0) }},
		"nothing moves or senses": {build: func(s setUp) {
			s.add(leaves.Idle(), components.Agent()...)
			s.add(leaves.Idle(), components.Agent()...)
			s.add(leaves.Idle(), brain, transform.Transform)
			s.think(9)
		}},
		"movement is yet to run":  {build: func(s setUp) { s.add(walkAway, components.Agent()...); s.think(2) }},
		"the game's own movement": {build: func(s setUp) { s.add(walkAway, brain, position, intent); s.think(9) }},
		"a turret": {build: func(s setUp) {
			mover.Get(s.add(leaves.Face().With(leaves.FaceParams{Point: bt.Lit(components.Vec2{Y: 1})}), components.Agent()...)).Speed = 0
			s.Step(time.Second)
		}},
		"a named transform": {positions: ecs.PositionInTransform(), build: func(s setUp) {
			s.add(walkAway, brain, intent, mover, transform.Transform)
			s.watcher(0, transform.Transform)
			s.Step(time.Second)
		}},
		"a transform kept in step": {build: func(s setUp) { transform.Transform.Get(s.watcher(4, transform.Transform)).LocalPosition.X = 4 }},
	} {
		for _, dense := range []bool{false, true} {
			s := newSetUp(t, ecs.Options{Positions: c.positions, Dense: dense})
			c.build(s)
			if got := s.Mistakes(); !slices.EqualFunc(got, c.want, strings.Contains) {
				t.Errorf("%s: got %q, want %q", name, got, c.want)
			}
		}
	}
}

func TestAskingForMistakesChangesNothingAndALoadAddsNone(t *testing.T) {
	ids := ecs.SaveOptions{ID: func(e donburi.Entity) (uint64, bool) { return uint64(e.Id()), true }}
	var saves [2]bytes.Buffer
	for i := range saves {
		s := newSetUp(t, ecs.Options{})
		s.add(walkAway, components.Agent()...)
		for range 5 {
			if i == 1 {
				s.Mistakes()
			}
			s.Step(time.Second)
		}
		if err := s.Save(&saves[i], ids); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(saves[0].Bytes(), saves[1].Bytes()) {
		t.Error("asking changed the save")
	}
	s := newSetUp(t, ecs.Options{})
	agent := s.add(walkAway, components.Agent()...)
	_, err := s.Load(&saves[0], ecs.LoadOptions{
		Trees:  []*bt.Tree{components.Brain.Get(agent).Tree()},
		Entity: func(uint64) (donburi.Entity, bool) { return agent.Entity(), true },
	})
	if got := s.Mistakes(); err != nil || got != nil || !components.Intent.Get(agent).Move {
		t.Errorf("after a load: %v, %q, %+v", err, got, components.Intent.Get(agent))
	}
}
