package ecs_test

import (
	"slices"
	"testing"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

func TestReloadHaltsOnceAndLeavesOtherTreesAlone(t *testing.T) {
	g := newGame()
	old := compile(g.action("old", "R"))
	g.spawn(bt.MustCompile("other", g.action("other", "R")))
	g.spawn(old)
	removed := g.spawn(old)
	g.expect(t, "+other +old +old")
	removed.Remove()
	g.log = nil
	next := compile(g.action("new", "R"))
	if must(t, g.Reload(next)); !slices.Equal(g.log, []string{"halt:old", "halt:old"}) {
		t.Errorf("the reload did %v", g.log)
	}
	g.expect(t, "other +new")
	must(t, g.Reload(next))
	g.expect(t, "other new")
	must(t, g.Reload(old))
	g.expect(t, "other +old")
}

func TestReloadKeepsVariablesAlsoInsideSubtrees(t *testing.T) {
	g, count := newGame(), bt.NewVar("count", 0)
	var seen []int
	add := func(n int) bt.Node {
		return ecs.Action("Add", func(a *ecs.Agent) bt.Status {
			count.Set(a, count.Get(a)+n)
			seen = append(seen, count.Get(a))
			return bt.Success
		}, count)
	}
	inner, changed := bt.MustCompile("inner", add(1)), bt.MustCompile("inner", add(2))
	g.spawn(compile(bt.Sequence(add(10), bt.Subtree(inner), bt.Subtree(inner, count.Is(100)))))
	g.run(2)
	must(t, g.Reload(compile(bt.Sequence(bt.Subtree(changed), bt.Subtree(changed), bt.Subtree(changed), add(10)))))
	seen = nil
	if g.run(1); !slices.Equal(seen, []int{4, 104, 2, 30}) {
		t.Errorf("the counts are %v", seen)
	}
}

func TestReloadKeepsWhatAHaltWritesAndResetsARetypedVariable(t *testing.T) {
	g, halts, asText := newGame(), bt.NewVar("halts", 0), bt.NewVar("mood", "calm")
	e := g.spawn(bt.MustCompile("test", ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
		Name: "Run", Tick: func(*ecs.Agent, *ecs.None, *ecs.None) bt.Status { return bt.Running },
		Halt: func(a *ecs.Agent, _, _ *ecs.None) { halts.Set(a, halts.Get(a)+1) },
	}), halts, bt.NewVar("mood", 3))).Entity()
	g.run(1)
	must(t, g.Reload(bt.MustCompile("test", bt.Wait(step), asText, halts)))
	if a := g.Agent(e); halts.Get(a) != 1 || asText.Get(a) != "calm" {
		t.Errorf("the variables are %v and %v", halts.Get(a), asText.Get(a))
	}
}

func TestOldTreesRunAsTheNewWithTheirOverridesAndInterval(t *testing.T) {
	g, speed, gone := newGame(), bt.NewVar("speed", 1), bt.NewVar("gone", 1)
	old := bt.MustCompile("test", g.action("old", "R"), speed, gone).With(speed.Is(5), gone.Is(5))
	spawn := func() *components.BrainData {
		brain := components.Brain.Get(g.spawn(old))
		brain.Interval = 3
		return brain
	}
	running := spawn()
	g.run(3)
	unstarted := spawn()
	var speeds []int
	next := bt.MustCompile("test", do(func(a *ecs.Agent) { speeds = append(speeds, speed.Get(a)) }), speed)
	must(t, g.Reload(next))
	brains := []*components.BrainData{running, unstarted, spawn()}
	wantReport(t, g.load(t, g.save(t), old), "{[] []}")
	if g.run(3); !slices.Equal(speeds, []int{5, 5, 5}) {
		t.Errorf("three frames saw the speeds %v", speeds)
	}
	for i, brain := range brains {
		if brain.Interval != 3 || brain.Tree().Base() != next {
			t.Errorf("brain %d is %+v", i, brain)
		}
	}
}

func TestATypeClashReloadsNothing(t *testing.T) {
	g, alarm := newGame(), bt.NewWorldVar("alarm", 0)
	g.spawn(bt.MustCompile("test", g.action("old", "R"), alarm))
	g.run(1)
	alarm.Set(g, 4)
	next := bt.MustCompile("test", g.action("new", "R"), alarm)
	wantError(t, g.Reload(next, bt.MustCompile("other", bt.Wait(step), bt.NewWorldVar("alarm", ""))), `"other"`, `"alarm"`)
	g.expect(t, "old")
	if must(t, g.Reload(next)); alarm.Get(g) != 4 {
		t.Errorf("the alarm is %d", alarm.Get(g))
	}
	g.expect(t, "+new")
}

func TestReloadPanicsInsideATick(t *testing.T) {
	g := newGame()
	g.spawn(compile(do(func(*ecs.Agent) { _ = g.Reload() })))
	wantPanic(t, func() { g.run(1) }, "Reload", "inside a tick")
}

func TestARefusedReloadDeclaresNoWorldVariable(t *testing.T) {
	g := newGame()
	using := func(name string, v bt.Variable) *bt.Tree { return bt.MustCompile(name, bt.Wait(step), v) }
	number, text := bt.NewWorldVar("alarm", 0), bt.NewWorldVar("alarm", "")
	wantError(t, g.Reload(using("a", number), using("b", text)), `"alarm"`)
	must(t, g.Reload(using("a", text), using("b", text)))
	wantError(t, g.Reload(using("c", number)), `"alarm"`)
}

func TestAReloadedWorldSavesToTheSameBytesAfterALoad(t *testing.T) {
	g := newGame()
	old, next := compile(g.action("old", "R")), compile(g.action("new", "R"))
	must(t, g.Reload(next))
	g.spawn(old)
	g.spawn(next)
	save := g.save(t)
	if g.load(t, save, next); !slices.Equal(save, g.save(t)) {
		t.Error("the saves differ")
	}
}
