package ecs_test

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
)

func (g *game) named(name string) *donburi.Entry {
	entry := g.Entry(g.Donburi().Create(components.Name, components.Position))
	components.Name.SetValue(entry, name)
	return entry
}

type watchParams struct{ Who bt.Param[ecs.Ref] }

func TestANameIsFollowedThroughSpawnDeathAndRespawn(t *testing.T) {
	g := newGame()
	var seen donburi.Entity
	watch := ecs.Define(ecs.Leaf[watchParams, ecs.None]{
		Name: "Watch",
		Tick: func(a *ecs.Agent, p *watchParams, _ *ecs.None) bt.Status {
			seen, _ = a.World().Resolve(p.Who.Get(a))
			return bt.Running
		},
		Halt: func(*ecs.Agent, *watchParams, *ecs.None) { g.log = append(g.log, "halt") },
	})
	g.spawn(compile(bt.Selector(watch.With(watchParams{bt.Lit(ecs.Ref{Name: "玩家"})}), g.action("Else", "S"))))
	sees := func(want *donburi.Entry) {
		t.Helper()
		if g.expect(t, ""); seen != want.Entity() {
			t.Fatalf("saw %v, want %v", seen, want.Entity())
		}
	}
	g.expect(t, "+Else")
	first := g.named("玩家")
	sees(first)
	first.Remove()
	g.named("reuses the id")
	g.expect(t, "halt +Else", "+Else")
	second := g.named("玩家")
	sees(second)
	third := g.named("玩家")
	sees(second)
	components.Name.SetValue(second, "retired")
	sees(third)
}

func TestUnresolvedListsNamesInParamsAndVariables(t *testing.T) {
	post, route := bt.NewVar("post", ecs.Ref{Name: "gate"}), bt.NewVar("route", []ecs.Ref{{Name: "a"}, {Name: "b"}})
	tree, g := bt.MustCompile("guard", leaves.Near(ecs.Ref{Name: "player"}, 1), post, route), newGame()
	g.spawn(tree, components.Position)
	g.spawn(tree.With(post.Is(ecs.Ref{Name: "tower"})), components.Position)
	g.named("a")
	for _, when := range []string{"before", "after"} {
		if got := g.Unresolved(); !slices.Equal(got, []string{"b", "gate", "player", "tower"}) {
			t.Errorf("%s the first tick: %q", when, got)
		}
		g.run(1)
	}
}

func TestRememberedTargetIsAbsentOnceRemoved(t *testing.T) {
	g, foe := newGame(), bt.NewVar("foe", ecs.Ref{})
	agent := g.spawn(compile(bt.Sequence(bt.ForceSuccess(leaves.RememberTarget(foe)), leaves.Near(foe, 1), g.action("A", "S"))),
		components.Position, components.Target)
	target := g.named("")
	g.expect(t, "")
	components.Target.Get(agent).Entity = target.Entity()
	g.expect(t, "+A")
	components.Target.Get(agent).Entity = donburi.Null
	g.expect(t, "+A")
	target.Remove()
	g.named("")
	g.expect(t, "")
}

func TestTickingVariablesAndNamesAllocatesNothing(t *testing.T) {
	count, mood, flag := bt.NewVar("count", 0.0), bt.NewVar("mood", ""), bt.NewVar("flag", false)
	post, spot := bt.NewVar("post", ecs.Ref{Name: "gate"}), bt.NewVar("spot", components.Vec2{})
	inner := bt.MustCompile("inner", bt.AddVar(count, bt.Lit(1.0)))
	tree := compile(bt.Sequence(
		bt.SetVar(mood, bt.Lit("calm")), bt.CompareVar(mood, "==", bt.Lit("calm")), bt.CompareVar(flag, "!=", bt.Lit(true)),
		bt.SetVar(spot, bt.Lit(components.Vec2{X: 1})), bt.CompareVar(spot, "==", bt.Lit(components.Vec2{X: 1})),
		bt.CompareVar(post, "!=", bt.Lit(ecs.Ref{})), leaves.Near(post, 5), bt.Invert(leaves.Near(ecs.Ref{Name: "nobody"}, 5)),
		bt.Utility(0, bt.Scored(count, bt.Subtree(inner, count.From(count)))),
		ecs.Condition("Read", func(a *ecs.Agent) bool { return count.Get(a) > 0 }),
	))
	var gate donburi.Entity
	for _, options := range []ecs.Options{{}, {Resolver: func(name string) (donburi.Entity, bool) { return gate, name == "gate" }}} {
		g := newGameWith(options)
		gate = g.named("gate").Entity()
		var last donburi.Entity
		for range 300 {
			last = g.spawn(tree, components.Position).Entity()
		}
		g.run(3)
		if allocations := testing.AllocsPerRun(10, func() { g.run(1) }); allocations != 0 || count.Get(g.Agent(last)) != 14 {
			t.Errorf("%v allocations a tick; counted to %v", allocations, count.Get(g.Agent(last)))
		}
		g.Close()
	}
}
