package leaves_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
)

var threat = donburi.NewComponentType[struct{ Level float64 }]()

// fromFile gives the scene's agent a tree with the variable spot.
func (s *scene) fromFile(t *testing.T, root string) *bt.Tree {
	t.Helper()
	text := `{"format": 1, "variables": {"spot": {"type": "vec2"}}, "root": ` + root + `}`
	tree, err := leaves.Catalog(ecs.Fields("Threat", threat)).Load(fstest.MapFS{"t.json": {Data: []byte(text)}}, "t.json")
	if err != nil {
		t.Fatal(err)
	}
	components.Brain.SetValue(s.agent, components.NewBrain(tree))
	return tree
}

func (s *scene) rival(at vec, level float64) *donburi.Entry {
	e := s.Entry(s.Donburi().Create(components.Position, components.Sensed, threat))
	components.Position.SetValue(e, at)
	threat.Get(e).Level = level
	return e
}

func (s *scene) wantTarget(t *testing.T, what string, want *donburi.Entry) {
	t.Helper()
	if s.Step(step); components.Target.Get(s.agent).Entity != want.Entity() {
		t.Errorf("%s: the target is at %v, want the one at %v", what, components.Target.Get(s.agent).Position, components.Position.Get(want))
	}
}

func TestATargetIsHeldAgainstASlightlyNearerOne(t *testing.T) {
	s := newScene(t, leaves.Idle(), start.Add(vec{X: 4}), nil)
	components.Vision.Get(s.agent).Hold = 1
	s.Step(step)
	other := s.rival(start.Add(vec{Y: 3.1}), 0)
	s.wantTarget(t, "slightly nearer", s.foe)
	components.Position.Get(other).Y -= 0.2
	s.wantTarget(t, "much nearer", other)
}

func TestChooseTargetTakesTheBestInSight(t *testing.T) {
	s := newScene(t, leaves.Idle(), start.Add(vec{X: 1}), sealed) // the foe has no Threat, and so no score
	components.Vision.Get(s.agent).ThroughWalls = false
	s.fromFile(t, `{"type": "ChooseTarget", "params": {"score": {"expr": "target.Threat.Level - distance(target)"}, "margin": 2}}`)
	weak, strong := s.rival(start.Add(vec{Y: 2}), 1), s.rival(start.Add(vec{X: -3}), 5)
	s.rival(vec{X: 8.5, Y: 2.5}, 100)
	s.wantTarget(t, "at first", strong)
	threat.Get(weak).Level = 5.9
	s.wantTarget(t, "within the margin", strong)
	threat.Get(weak).Level = 6.1
	s.wantTarget(t, "beyond it", weak)
	weak.Remove()
	s.wantTarget(t, "once that is gone", strong)
	strong.Remove()
	s.wantTarget(t, "with none to choose", s.foe)
}

func TestAttackCanBeGivenAnEntity(t *testing.T) {
	s := newScene(t, leaves.Idle(), start, nil)
	gate, hit := s.rival(vec{X: 50}, 0).Entity(), donburi.Null
	s.add(leaves.Attack().With(leaves.AttackParams{Entity: bt.Lit(ecs.Ref{Entity: gate})}), start)
	leaves.Hits.Handle(s.World, func(_ donburi.Entity, h leaves.Hit) { hit = h.Target })
	if s.Step(step); hit != gate {
		t.Errorf("it hit %v", hit)
	}
}

var yard = []string{"............", "............", "......#.....", "......#.....", "......#..###", ".........#..", ".........#.."}

func TestFindPlaceGivesCoverFlanksAndDistance(t *testing.T) {
	foe := vec{X: 1.5, Y: 3.5}
	for name, c := range map[string]struct {
		params string
		good   func(at vec, seen bool) bool
	}{
		"cover":    {`"hiddenFrom": {"expr": "target"}, "spacing": 1`, func(at vec, seen bool) bool { return !seen && at.X < 8 }},
		"distance": {`"seenBy": {"expr": "target"}, "score": {"expr": "-abs(distance(spot, target) - 6)"}`, func(at vec, seen bool) bool { return seen && math.Abs(at.Distance(foe)-6) < 0.5 }},
		"flank": {
			`"entity": {"expr": "target"}, "pattern": "ring", "radius": 1, "score": {"expr": "spot.Y"}`,
			func(at vec, _ bool) bool { return at.Distance(vec{X: 1.5, Y: 4.5}) < 0.2 },
		},
		"not the sealed room": {`"radius": 12, "spacing": 1, "score": {"expr": "spot.X + spot.Y"}`, func(at vec, _ bool) bool { return at.X+at.Y > 14.5 && at.Y < 4 || at.X < 9 && at.Y > 6 }},
	} {
		s := newScene(t, leaves.Idle(), foe, yard)
		s.fromFile(t, `{"type": "MemSequence", "children": [{"type": "FindPlace", "params": {"var": {"var": "spot"}, `+c.params+`}},
			{"type": "MoveTo", "params": {"point": {"var": "spot"}}}, {"type": "Idle"}]}`)
		s.finish()
		if !c.good(s.at(), ecs.Resource[nav.Terrain](s.World).Walls.Sees(foe, s.at())) || s.Action(s.agent.Entity()) != "Idle" {
			t.Errorf("%s: it is at %v, and runs %s", name, s.at(), s.Action(s.agent.Entity()))
		}
	}
}

func TestFindPlaceSharesItsBudgetAndFailsCleanly(t *testing.T) {
	s, spot := newScene(t, leaves.Idle(), start, nil), bt.NewVar("spot", vec{})
	tree := s.fromFile(t, `{"type": "MemSequence", "children": [{"type": "ForceSuccess", "children": [{"type": "FindPlace", "params":
		{"var": {"var": "spot"}, "hiddenFrom": {"expr": "self"}, "radius": 2, "spacing": 1, "budget": 50}}]}, {"type": "Idle"}]}`)
	agents := []*donburi.Entry{s.agent}
	for range 5 {
		agents = append(agents, s.add(leaves.Idle(), start))
		components.Brain.SetValue(agents[len(agents)-1], components.NewBrain(tree))
	}
	for frame := 1; frame <= 3; frame++ { // each has 25 places to try
		s.Step(step)
		searching := slices.DeleteFunc(slices.Clone(agents), func(e *donburi.Entry) bool { return s.Action(e.Entity()) == "Idle" })
		if len(searching) != 6-2*frame || spot.Get(s.Agent(s.agent.Entity())) != (vec{}) {
			t.Errorf("after frame %d, %d are searching", frame, len(searching))
		}
	}
}

func TestFleeFindsItsWayRoundWalls(t *testing.T) {
	s := newScene(t, leaves.Flee(), vec{X: 5.5, Y: 2.5}, []string{
		"..................",
		"##.###############",
		"##....############",
	})
	if got := s.finish(); got != bt.Success || s.at().Y > 1 {
		t.Errorf("%v at %v", got, s.at())
	}
}

func TestALeafOfYourOwnWalksAsMoveToDoes(t *testing.T) {
	for goal, want := range map[vec]bt.Status{{X: 8, Y: 3}: bt.Success, {X: 11, Y: 6}: bt.Failure} {
		own := newScene(t, ecs.Action("Fetch", func(a *ecs.Agent) bt.Status { return leaves.WalkTo(a, goal, 0.5, 0.7) }), vec{}, yard)
		stock := newScene(t, leaves.MoveTo(goal, leaves.Approach{Stop: bt.Lit(0.5), Pace: bt.Lit(0.7)}), vec{}, yard)
		if own.finish() != want || stock.finish() != want || own.at() != stock.at() || own.Now() != stock.Now() {
			t.Errorf("to %v: %v at %v, and MoveTo %v at %v", goal, own.result, own.at(), stock.result, stock.at())
		}
	}
}

var steps = []time.Duration{step, 55 * time.Millisecond, time.Second / 3, time.Second, 5 * time.Second}

func TestAPatrolLosesNoDistanceAtAnyStep(t *testing.T) {
	for _, rows := range [][]string{nil, yard} {
		for _, pause := range []time.Duration{0, 130 * time.Millisecond} {
			var first vec
			for _, dt := range steps {
				stops := []vec{start, {X: 3.5, Y: 5}, {X: 0.6, Y: 5}, {X: 1, Y: 0.5}}
				s := newScene(t, leaves.Patrol().With(leaves.PatrolParams{Points: bt.Lit(stops), Pause: bt.Lit(pause)}), vec{X: 99}, rows)
				components.Steering.Get(s.agent).TurnRate = 0
				for range 55 * time.Second / dt {
					s.Step(dt)
				}
				if dt == step {
					first = s.at()
				} else if s.at().Distance(first) > 0.15 {
					t.Errorf("with pauses of %v and steps of %v it ends at %.2f, not %.2f", pause, dt, s.at(), first)
				}
			}
		}
	}
}

func TestAPatrolKeepsToItsStopWhenInterruptedOrEdited(t *testing.T) {
	stops, busy := bt.NewVar("stops", []vec{start, {X: 13.5, Y: 2.5}, {X: 13.5, Y: 30}}), false
	s := newScene(t, bt.Selector(
		bt.Sequence(ecs.Condition("Busy", func(*ecs.Agent) bool { return busy }), leaves.Idle()),
		leaves.Patrol().With(leaves.PatrolParams{Points: stops.Param()}),
	), vec{X: 99}, nil)
	for frame := range 60 {
		if busy = frame/10 == 2; frame == 40 {
			stops.Set(s.Agent(s.agent.Entity()), []vec{{Y: -9}, start, {X: 13.5, Y: 2.5}})
		}
		s.Step(step)
	}
	if got := fmt.Sprintf("%.2f", s.at()); got != "{6.83 2.50}" {
		t.Errorf("after 50 steps east it is at %s", got)
	}
}

func TestAttacksComeAtTheSameRateAtAnyStep(t *testing.T) {
	for _, dt := range steps {
		s, hits := newScene(t, leaves.Attack().With(leaves.AttackParams{Interval: bt.Lit(100 * time.Millisecond)}), start, nil), 0
		leaves.Hits.Handle(s.World, func(donburi.Entity, leaves.Hit) { hits++ })
		for range 1 + 55*time.Second/dt {
			s.Step(dt)
		}
		if hits < 550 || hits > 551 {
			t.Errorf("steps of %v give %d hits in 55 s", dt, hits)
		}
	}
}

func TestATargetThatIsRemovedInSightLeavesNothingToInvestigate(t *testing.T) {
	for _, inSight := range []bool{true, false} {
		s := newScene(t, leaves.Idle(), start, nil)
		s.Step(step)
		components.Sensed.Get(s.foe).Hidden = !inSight
		s.Step(step)
		s.foe.Remove()
		if s.Step(step); components.Memory.Get(s.agent).Known == inSight {
			t.Errorf("removed in sight: %v; it remembers: %v", inSight, !inSight)
		}
	}
}

func TestChooseTargetGoesByThePresentTarget(t *testing.T) {
	s := newScene(t, leaves.Idle(), vec{X: 99}, nil)
	const choose = `{"type": "ChooseTarget", "params": {"score": {"expr": "target.Threat.Level"}, "margin": 2}}`
	s.fromFile(t, `{"type": "Selector", "children": [{"type": "When", "params": {"event": "one"}, "children": [`+choose+`]},
		{"type": "When", "params": {"event": "two"}, "children": [`+choose+`]}]}`)
	components.Sensor.Get(s.agent).Range, components.Vision.Get(s.agent).LoseRange = 5, 10
	ask := func(event, when string, want *donburi.Entry) {
		t.Helper()
		s.Signal(s.agent.Entity(), event)
		s.wantTarget(t, when, want)
	}
	near, far := s.rival(start.Add(vec{X: 1}), 1), s.rival(start.Add(vec{X: 2}), 2)
	ask("one", "with no choice to favour", far)
	threat.Get(near).Level = 5
	ask("two", "beyond the margin", near)
	threat.Get(far).Level = 6
	ask("one", "within the margin of the other's choice", near)
	threat.Get(near).Level = 9
	components.Position.SetValue(near, start.Add(vec{X: 7}))
	ask("one", "while the sensor holds on", near)
	components.Position.SetValue(near, start.Add(vec{X: 70}))
	s.Step(step)
	components.Position.SetValue(near, start.Add(vec{X: 7}))
	ask("one", "once it has been lost", far)
}
