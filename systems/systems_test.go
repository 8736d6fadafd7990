package systems_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/systems"
)

const step = time.Second / 60

type vec = components.Vec2

var guard = bt.Selector(
	bt.Sequence(leaves.TargetWithin(2), leaves.Attack()),
	bt.Sequence(leaves.HasTarget(), leaves.Chase()),
	leaves.ReturnHome(),
	leaves.Idle(),
)

func addGuard(world donburi.World, tree *bt.Tree, at vec) *donburi.Entry {
	entry := world.Entry(world.Create(components.Agent()...))
	components.Brain.SetValue(entry, components.NewBrain(tree))
	components.Position.SetValue(entry, at)
	components.Sensor.SetValue(entry, components.SensorData{Range: 10})
	return entry
}

func addIntruder(world donburi.World, at vec) donburi.Entity {
	e := world.Create(components.Position, components.Sensed)
	components.Position.SetValue(world.Entry(e), at)
	return e
}

func TestTheGuardsStory(t *testing.T) {
	world := donburi.NewWorld()
	game, ai, home := ecs.NewECS(world), systems.New(world, systems.Options{}), vec{X: -3, Y: 5}
	game.AddSystem(ai.Update)
	entry := addGuard(world, bt.MustCompile("guard", guard), home)
	// lasts runs the game while the guard does one thing, for at most ten seconds.
	lasts := func(action string, frames int, next string) {
		t.Helper()
		got := 0
		for game.Update(); ai.Action(entry.Entity()) == action && got < 600; game.Update() {
			got++
		}
		if now := ai.Action(entry.Entity()); now != next || got < frames-3 || got > frames+3 {
			t.Fatalf("%s for %d frames and then %s, want %d and %s", action, got, now, frames, next)
		}
	}
	lasts("Idle", 600, "Idle")
	intruder := addIntruder(world, vec{X: home.X, Y: home.Y - 8})
	lasts("Chase", 360, "Attack")
	lasts("Attack", 600, "Attack")
	world.Remove(intruder)
	lasts("ReturnHome", 354, "Idle")
	if at := *components.Position.Get(entry); at.Distance(home) >= 0.1 {
		t.Errorf("idle at %v, away from home", at)
	}
}

func TestPitfallTimersFollowGameTime(t *testing.T) {
	for _, c := range []struct {
		scale    float64
		timeStep time.Duration
		frames   int
	}{{1, 0, 60}, {0.5, 0, 120}, {0.01, 0, 6000}, {4, 0, 15}, {1, time.Second / 10, 10}} {
		world := donburi.NewWorld()
		game, ai := ecs.NewECS(world), systems.New(world, systems.Options{TimeStep: c.timeStep})
		game.AddSystem(ai.Perception.Update).AddSystem(ai.Behaviour.Update).AddSystem(ai.Movement.Update)
		game.Time.SetTimeScale(c.scale)
		entry := addGuard(world, bt.MustCompile("t", bt.MemSelector(bt.Timeout(time.Second, leaves.Chase()), leaves.Idle())), vec{})
		addIntruder(world, vec{X: 9})
		game.Update()
		game.Pause()
		for range 200 {
			game.Update()
		}
		game.Resume()
		frames := 0
		for ; ai.Action(entry.Entity()) == "Chase" && frames < 10_000; frames++ {
			game.Update()
		}
		// Steps are whole nanoseconds, which adds up to a frame over thousands.
		if x := components.Position.Get(entry).X; frames < c.frames || frames > c.frames+c.frames/5000 || math.Abs(x-1) > 1e-3 {
			t.Errorf("%+v: a second took %d frames and went %v", c, frames, x)
		}
	}
}

func crowd(tree *bt.Tree, agents, workers int) (*systems.Systems, []*donburi.Entry) {
	world, r := donburi.NewWorld(), rand.New(rand.NewPCG(1, 2))
	ai, side := systems.New(world, systems.Options{World: btecs.Options{Workers: workers}}), 3*math.Sqrt(float64(agents))
	var guards []*donburi.Entry
	for i := range agents {
		guards = append(guards, addGuard(world, tree, vec{X: side * r.Float64(), Y: side * r.Float64()}))
		if i%100 == 0 {
			addIntruder(world, vec{X: side * r.Float64(), Y: side * r.Float64()})
		}
	}
	return ai, guards
}

func TestNoResultDependsOnTheNumberOfWorkers(t *testing.T) {
	tree := bt.MustCompile("t", bt.Random(bt.Timeout(3*time.Second, guard), bt.Wait(time.Second)))
	play := func(workers int) (positions []vec) {
		ai, guards := crowd(tree, 9000, workers)
		for range 10 {
			ai.Step(time.Second)
		}
		for _, entry := range guards {
			positions = append(positions, *components.Position.Get(entry))
		}
		return positions
	}
	if !slices.Equal(play(1), play(4)) {
		t.Error("one worker and four end differently")
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	hit := btecs.NewCommand[vec]()
	shout := func(parallel bool) bt.Node {
		return btecs.Define(btecs.Leaf[btecs.None, int]{
			Name: "Shout", Parallel: parallel,
			Tick: func(a *btecs.Agent, _ *btecs.None, _ *int) bt.Status {
				hit.Send(a, vec{X: a.Random()})
				return bt.Running
			},
			Halt: func(*btecs.Agent, *btecs.None, *int) {}, Enter: func(*btecs.Agent, *btecs.None, *int) {},
		})
	}
	always := btecs.Condition("Always", func(*btecs.Agent) bool { return true })
	timers := bt.Repeat(3, bt.Random(bt.Wait(step), bt.Cooldown(step, bt.Wait(step))))
	for name, c := range map[string]struct {
		root            bt.Node
		agents, workers int
		sends           bool
	}{
		"guard":            {guard, 1000, 1, false},
		"guard, 4 workers": {guard, 9000, 4, false},
		"commands":         {bt.Parallel(bt.Thresholds{Success: 1, Failure: 2}, shout(true), timers), 1000, 1, true},
		"per-entry leaves": {bt.Sequence(always, bt.Parallel(bt.Thresholds{}, shout(false), guard)), 1000, 1, true},
	} {
		ai, _ := crowd(bt.MustCompile(name, c.root), c.agents, c.workers)
		hits := 0
		hit.Handle(ai.World, func(donburi.Entity, vec) { hits++ })
		for range 10 {
			ai.Step(step)
		}
		if n := testing.AllocsPerRun(20, func() { ai.Step(step) }); n != 0 || c.sends != (hits > 0) {
			t.Errorf("%s: %v allocations a frame, %d commands", name, n, hits)
		}
	}
}
