package leaves_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/systems"
)

type vec = components.Vec2

const step = time.Second / 60

// scene is one agent that runs one leaf until it finishes, among the real systems.
type scene struct {
	*systems.Systems
	agent, foe *donburi.Entry
	result     bt.Status
}

var start = vec{X: 3.5, Y: 2.5}

// sealed has a room around start, and another at X over 8 that cannot be reached.
var sealed = []string{".......#...", ".......#...", ".......#...", ".......#...", ".......#..."}

func newScene(t *testing.T, leaf bt.Node, foe vec, rows []string) *scene {
	t.Helper()
	world, options := donburi.NewWorld(), systems.Options{}
	if rows != nil {
		level, err := nav.ParseGrid(rows, nav.Options{})
		if err != nil {
			t.Fatal(err)
		}
		options.Terrain = nav.Terrain{Walls: level, Paths: level}
	}
	s := &scene{Systems: systems.New(world, options), result: bt.Running}
	t.Cleanup(s.Close)
	note := func(result bt.Status) bt.Node {
		return ecs.Action("Note", func(*ecs.Agent) bt.Status { s.result = result; return bt.Success })
	}
	s.agent = s.add(bt.Selector(bt.Sequence(leaf, note(bt.Success)), note(bt.Failure)), start)
	s.foe = world.Entry(world.Create(components.Position, components.Sensed))
	components.Position.SetValue(s.foe, foe)
	return s
}

func (s *scene) add(root bt.Node, at vec) *donburi.Entry {
	e := s.Entry(s.Donburi().Create(components.Agent(components.Vision, components.Memory, components.Steering, components.Sensed)...))
	components.Brain.SetValue(e, components.NewBrain(bt.MustCompile("test", root)))
	components.Position.SetValue(e, at)
	components.Mover.SetValue(e, components.MoverData{Speed: 4, Radius: 0.3})
	components.Sensor.Get(e).Range, components.Vision.Get(e).ThroughWalls = 7, true
	components.Steering.Get(e).TurnRate, components.Sensed.Get(e).Layers = 360, 2
	return e
}

func (s *scene) at() vec { return *components.Position.Get(s.agent) }

func (s *scene) finish() bt.Status {
	for frame := 0; frame < 900 && s.result == bt.Running; frame++ {
		s.Step(step)
	}
	return s.result
}

func TestWhereLeavesEnd(t *testing.T) {
	inside, byWall, beyond, unseen := vec{X: 5.5, Y: 2.5}, vec{X: 6.99, Y: 2.5}, vec{X: 9.5, Y: 2.5}, vec{X: 99}
	patrol := func(points ...vec) bt.Node { return leaves.Patrol().With(leaves.PatrolParams{Points: bt.Lit(points)}) }
	for name, c := range map[string]struct {
		leaf bt.Node
		foe  vec
		rows []string
		want bt.Status
		x    float64
	}{
		"move":                      {leaves.MoveTo(inside, leaves.Approach{}), unseen, sealed, bt.Success, 5.5},
		"move, stopping short":      {leaves.MoveTo(inside, leaves.Approach{Stop: bt.Lit(1.0)}), unseen, sealed, bt.Success, 4.5},
		"move up to a wall":         {leaves.MoveTo(byWall, leaves.Approach{}), unseen, sealed, bt.Success, 6.7},
		"move, no way":              {leaves.MoveTo(beyond, leaves.Approach{}), unseen, sealed, bt.Failure, 3.5},
		"chase":                     {leaves.Chase(), inside, sealed, bt.Failure, 5.5},
		"chase up to a wall":        {leaves.Chase(), byWall, sealed, bt.Failure, 6.7},
		"chase, no way":             {leaves.Chase(), beyond, sealed, bt.Failure, 3.5},
		"investigate":               {leaves.Investigate(), inside, sealed, bt.Success, 5},
		"investigate nothing":       {leaves.Investigate(), unseen, sealed, bt.Failure, 3.5},
		"investigate, no way":       {leaves.Investigate(), beyond, sealed, bt.Failure, 3.5},
		"patrol nothing":            {patrol(), unseen, sealed, bt.Failure, 3.5},
		"patrol, no way":            {patrol(beyond, unseen), unseen, sealed, bt.Failure, 3.5},
		"patrol what it can":        {patrol(beyond, inside), unseen, sealed, bt.Running, 5.5},
		"flee beyond its senses":    {leaves.Flee(), inside, nil, bt.Success, -4.5},
		"flee from its own spot":    {leaves.Flee(), start, nil, bt.Success, 13.5},
		"flee nothing":              {leaves.Flee(), unseen, nil, bt.Failure, 3.5},
		"face the target":           {leaves.Face(), vec{}, nil, bt.Success, 3.5},
		"face a point":              {leaves.Face().With(leaves.FaceParams{Point: bt.Lit(vec{})}), unseen, nil, bt.Success, 3.5},
		"face nothing":              {leaves.Face(), unseen, nil, bt.Failure, 3.5},
		"remember":                  {leaves.Remembers(), inside, nil, bt.Success, 3.5},
		"remember nothing":          {leaves.Remembers(), unseen, nil, bt.Failure, 3.5},
		"alert with nothing to say": {leaves.AlertAllies(), unseen, nil, bt.Failure, 3.5},
	} {
		s := newScene(t, c.leaf, c.foe, c.rows)
		if got := s.finish(); got != c.want || s.at().Distance(vec{X: c.x, Y: 2.5}) > 0.11 {
			t.Errorf("%s: %v at %v, want %v at X = %v", name, got, s.at(), c.want, c.x)
		}
		if name == "face the target" || name == "face a point" {
			if facing := components.Facing.Get(s.agent); facing.Distance(start.Normalized().MulScalar(-1)) > 0.09 {
				t.Errorf("%s: facing %v", name, facing)
			}
		}
	}
}

func TestLeavesFailWhenHomeIsCutOff(t *testing.T) {
	for _, leaf := range []bt.Node{leaves.ReturnHome(), leaves.Wander().With(leaves.WanderParams{Radius: bt.Lit(1.0)})} {
		s := newScene(t, leaf, vec{X: 99}, sealed)
		components.Home.Get(s.agent).Position = vec{X: 9.5, Y: 2.5}
		if got := s.finish(); got != bt.Failure || s.at() != start {
			t.Errorf("%v at %v", got, s.at())
		}
	}
}

func TestLeavesFailOnAPlaceThatIsNotFinite(t *testing.T) {
	place := bt.NewVar("place", vec{})
	for name, leaf := range map[string]bt.Node{
		"MoveTo": leaves.MoveTo(place, leaves.Approach{}), "Wander": leaves.Wander(), "Investigate": leaves.Investigate(),
		"Face": leaves.Face().With(leaves.FaceParams{Point: place.Param()}),
	} {
		for _, bad := range []vec{{X: math.NaN()}, {Y: math.Inf(1)}} {
			spoil := ecs.Condition("Spoil", func(a *ecs.Agent) bool { place.Set(a, bad); return true }, place)
			s := newScene(t, bt.Sequence(spoil, leaf), vec{X: 99}, nil)
			components.Home.Get(s.agent).Position = bad
			components.Memory.SetValue(s.agent, components.MemoryData{Position: bad, Known: true})
			if got := s.finish(); got != bt.Failure || s.at() != start {
				t.Errorf("%s to %v: %v at %v", name, bad, got, s.at())
			}
		}
	}
}

func TestACorneredAgentStopsFleeing(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		foe, safe := vec{X: r.Float64() * 7, Y: r.Float64() * 5}, 1+r.Float64()*9
		s := newScene(t, leaves.Flee().With(leaves.FleeParams{Distance: bt.Lit(safe)}), foe, sealed)
		if r.IntN(2) == 0 {
			ecs.Resource[nav.Terrain](s.World).Paths = nil
		}
		if got := s.finish(); got == bt.Running || got == bt.Success && s.at().Distance(foe) < safe {
			t.Errorf("fleeing %v from %v: %v at %v", safe, foe, got, s.at())
		}
	}
}

func TestPatrolStartsAtTheNearestStopAndPauses(t *testing.T) {
	stops := []vec{{}, {X: 4, Y: 3}, {X: 6}}
	s := newScene(t, leaves.Patrol().With(leaves.PatrolParams{Points: bt.Lit(stops), Pause: bt.Lit(time.Second)}), vec{X: 99}, nil)
	var visits []int
	stood := 0
	for len(visits) < 5 && s.Now() < time.Minute {
		if s.Step(step); components.Intent.Get(s.agent).Move {
			stood = 0
		} else if stood++; stood == 60 {
			visits = append(visits, slices.IndexFunc(stops, func(p vec) bool { return p.Distance(s.at()) < 0.1 }))
		}
	}
	if !slices.Equal(visits, []int{1, 2, 0, 1, 2}) {
		t.Errorf("stood for a second at %v", visits)
	}
}

func TestWanderStaysNearHome(t *testing.T) {
	s, farthest := newScene(t, leaves.Wander().With(leaves.WanderParams{Radius: bt.Lit(3.0)}), vec{X: 99}, sealed), 0.0
	for range 50 {
		if s.result = bt.Running; s.finish() != bt.Success {
			t.Fatalf("%v at %v", s.result, s.at())
		}
		farthest = max(farthest, s.at().Distance(start))
	}
	if farthest < 2 || farthest > 3 {
		t.Errorf("went as far as %v", farthest)
	}
}

func TestMemoriesAgeAndAreForgottenOnceInvestigated(t *testing.T) {
	s := newScene(t, bt.MemSequence(
		bt.UntilSuccess(bt.Invert(leaves.Remembers().With(leaves.RemembersParams{Within: bt.Lit(time.Second)}))),
		leaves.Remembers(), leaves.Investigate(), bt.Invert(leaves.Remembers()),
	), vec{X: 5.5, Y: 2.5}, nil)
	s.Step(step)
	components.Sensed.Get(s.foe).Hidden = true
	if got := s.finish(); got != bt.Success || s.Now() < time.Second || s.Now() > 2*time.Second {
		t.Errorf("%v after %v", got, s.Now())
	}
}

func TestAttackKeepsItsRate(t *testing.T) {
	tick := 0
	attack := leaves.Attack().With(leaves.AttackParams{Interval: bt.Lit(time.Second / 2), Damage: bt.Lit(3.0)})
	for name, root := range map[string]bt.Node{
		"steadily":   attack,
		"re-entered": bt.Sequence(ecs.Condition("Flicker", func(*ecs.Agent) bool { tick++; return tick%2 == 1 }), attack),
	} {
		s, frame := newScene(t, root, vec{X: 4}, nil), 0
		var frames []int
		leaves.Hits.Handle(s.World, func(from donburi.Entity, hit leaves.Hit) {
			if frames = append(frames, frame); from != s.agent.Entity() || hit != (leaves.Hit{Target: s.foe.Entity(), Damage: 3}) {
				t.Errorf("%s: %+v from %v", name, hit, from)
			}
		})
		for ; frame < 200; frame++ {
			components.Sensed.Get(s.foe).Hidden = frame > 100
			s.Step(step)
		}
		if !slices.Equal(frames, []int{0, 30, 60, 90}) {
			t.Errorf("%s: hits in frames %v", name, frames)
		}
	}
}

func TestAlertReachesOnlyAlliesInRange(t *testing.T) {
	foe := vec{X: 4}
	s, listen := newScene(t, leaves.AlertAllies(), foe, nil), bt.MemSequence(bt.WaitForEvent("alert"), leaves.Idle())
	ally, far, stranger := s.add(listen, vec{X: 13.5, Y: 2.5}), s.add(listen, vec{X: 14, Y: 2.5}), s.add(listen, vec{X: 13, Y: 2.5})
	components.Sensed.Get(stranger).Layers = 4
	s.finish()
	s.Step(step)
	for e, want := range map[*donburi.Entry]bool{ally: true, far: false, stranger: false} {
		if told := components.Memory.Get(e).Position == foe; told != want || (s.Action(e.Entity()) == "Idle") != want {
			t.Errorf("the agent at %v knows: %v, and runs %s", components.Position.Get(e), told, s.Action(e.Entity()))
		}
	}
}
