package leaves_test

import (
	"math"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
)

func TestResultsAndIntents(t *testing.T) {
	for name, c := range map[string]struct {
		leaf  bt.Node
		goal  float64 // how far away both the target and home are
		dead  bool
		want  bt.Status
		moves bool
	}{
		"has a target":         {leaf: leaves.HasTarget(), want: bt.Success},
		"has a dead target":    {leaf: leaves.HasTarget(), dead: true, want: bt.Failure},
		"just within":          {leaf: leaves.TargetWithin(2), goal: math.Nextafter(2, 0), want: bt.Success},
		"within is strict":     {leaf: leaves.TargetWithin(2), goal: 2, want: bt.Failure},
		"within, but dead":     {leaf: leaves.TargetWithin(2), dead: true, want: bt.Failure},
		"within a variable":    {leaf: leaves.TargetWithin(bt.NewVar("reach", 3.0)), goal: 2, want: bt.Success},
		"within a negative":    {leaf: leaves.TargetWithin(bt.NewVar("reach", -3.0)), goal: 2, want: bt.Failure},
		"chase from 0.1":       {leaf: leaves.Chase(), goal: 0.1, want: bt.Running, moves: true},
		"chase from nearer":    {leaf: leaves.Chase(), goal: 0.099, want: bt.Failure},
		"chase the dead":       {leaf: leaves.Chase(), goal: 5, dead: true, want: bt.Failure},
		"chase NaN":            {leaf: leaves.Chase(), goal: math.NaN(), want: bt.Failure},
		"return from 0.1":      {leaf: leaves.ReturnHome(), goal: 0.1, want: bt.Running, moves: true},
		"return from nearer":   {leaf: leaves.ReturnHome(), goal: 0.099, want: bt.Failure},
		"attack keeps running": {leaf: leaves.Attack(), goal: 1, want: bt.Running},
		"idle keeps running":   {leaf: leaves.Idle(), want: bt.Running},
	} {
		world := donburi.NewWorld()
		w, got := ecs.NewWorld(world, ecs.Options{}), bt.Running
		note := func(s bt.Status) bt.Node {
			return ecs.Action("Note", func(*ecs.Agent) bt.Status { got = s; return bt.Success })
		}
		agent, target, goal := world.Entry(world.Create(components.Agent()...)), world.Create(components.Position), components.Vec2{X: c.goal}
		components.Brain.SetValue(agent, components.NewBrain(bt.MustCompile(name, bt.Selector(bt.Sequence(c.leaf, note(bt.Success)), note(bt.Failure)))))
		components.Target.SetValue(agent, components.TargetData{Entity: target, Position: goal})
		components.Home.SetValue(agent, components.HomeData{Position: goal})
		if c.dead {
			world.Remove(target)
		}
		w.Tick(time.Second)
		var want components.IntentData
		if c.moves {
			want = components.IntentData{Move: true, Destination: goal}
		}
		if intent := *components.Intent.Get(agent); got != c.want || intent != want || *components.Position.Get(agent) != (components.Vec2{}) {
			t.Errorf("%s: %v with %+v, want %v with %+v and no movement", name, got, intent, c.want, want)
		}
	}
}

func TestHomeIsWhereTheAgentFirstStoodUnlessSet(t *testing.T) {
	start := components.Vec2{X: 3, Y: 4}
	for home, want := range map[components.HomeData]components.Vec2{{}: start, {Set: true}: {}, {Position: components.Vec2{X: 9}}: {X: 9}} {
		world := donburi.NewWorld()
		w, agent := ecs.NewWorld(world, ecs.Options{}), world.Entry(world.Create(components.Agent()...))
		components.Position.SetValue(agent, start)
		components.Home.SetValue(agent, home)
		for _, root := range []bt.Node{leaves.Idle(), leaves.ReturnHome()} {
			components.Brain.SetValue(agent, components.NewBrain(bt.MustCompile("t", root)))
			w.Tick(time.Second)
			components.Position.SetValue(agent, components.Vec2{X: -50})
		}
		if intent := components.Intent.Get(agent); !intent.Move || intent.Destination != want {
			t.Errorf("with %+v the intent is %+v", home, intent)
		}
	}
}
