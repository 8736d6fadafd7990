package ecs_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

var luck = donburi.NewComponentType[float64]().SetName("Luck")

func TestEveryFormOfTypedLeafGetsItsOwnAgentsComponents(t *testing.T) {
	// Agent i has health i, armour 2i and luck 3i, and each function is true of every third.
	third := func(h int, rest ...float64) bool {
		return h%3 == 0 && slices.Equal(rest, []float64{float64(2 * h), float64(3 * h)}[:len(rest)])
	}
	own := func(a *ecs.Agent, h *int) bool { return health.Get(a.Entry()) == h }
	t1, t2 := func(h *int) bool { return third(*h) }, func(h, r *int) bool { return third(*h, float64(*r)) }
	t3 := func(h, r *int, l *float64) bool { return third(*h, float64(*r), *l) }
	ok, points := bt.SuccessIf, func(b bool) float64 { return map[bool]float64{true: 2}[b] }
	best := func(s bt.Scorer) bt.Node {
		return bt.Utility(0, bt.Scored(1, bt.Sequence()), bt.Scored(s, bt.Invert(bt.Sequence())))
	}
	for i, node := range []bt.Node{
		ecs.Test("T", health, t1), ecs.Test2("T", health, armour, t2), ecs.Test3("T", health, armour, luck, t3),
		ecs.Test("T", health, func(a *ecs.Agent, h *int) bool { return own(a, h) && t1(h) }),
		ecs.Test2("T", health, armour, func(a *ecs.Agent, h, r *int) bool { return own(a, h) && t2(h, r) }),
		ecs.Test3("T", health, armour, luck, func(a *ecs.Agent, h, r *int, l *float64) bool { return own(a, h) && t3(h, r, l) }),
		ecs.Do("D", health, func(h *int) bt.Status { return ok(t1(h)) }),
		ecs.Do2("D", health, armour, func(a *ecs.Agent, h, r *int) bt.Status { return ok(own(a, h) && t2(h, r)) }),
		ecs.Do3("D", health, armour, luck, func(h, r *int, l *float64) bt.Status { return ok(t3(h, r, l)) }),
		best(ecs.Rate("R", health, func(a *ecs.Agent, h *int) float64 { return points(own(a, h) && t1(h)) })),
		best(ecs.Rate2("R", health, armour, func(h, r *int) float64 { return points(t2(h, r)) })),
		best(ecs.Rate3("R", health, armour, luck, func(h, r *int, l *float64) float64 { return points(t3(h, r, l)) })),
	} {
		g := newGameWith(ecs.Options{Dense: i%2 == 0})
		tree := bt.MustCompile("typed", bt.Sequence(node, ecs.Do("Go", luck, func(*float64) bt.Status { return bt.Running })))
		var entries []*donburi.Entry
		for k := range 300 {
			entry := g.spawn(tree, health, armour, luck)
			*health.Get(entry), *armour.Get(entry), *luck.Get(entry) = k, 2*k, float64(3*k)
			entries = append(entries, entry)
		}
		g.run(3)
		for k, entry := range entries {
			if passed := g.Action(entry.Entity()) == "Go"; passed != (k%3 == 0) || !tree.Parallel() {
				t.Fatalf("leaf %d, agent %d: passed is %v, and parallel is %v", i, k, passed, tree.Parallel())
			}
		}
	}
}

func TestATypedLeafReachesItsTargetVariablesAndCommands(t *testing.T) {
	g, damage := newGame(), bt.NewVar("damage", 7)
	bite := ecs.Do("Bite", health, func(a *ecs.Agent, _ *int) bt.Status {
		target, found := a.Target()
		if amount := damage.Get(a); found {
			a.Defer(func() { *health.Get(g.Entry(target.Entity)) -= amount })
		}
		return bt.SuccessIf(found)
	}, damage)
	victim, dog := g.spawn(nil, health), g.spawn(bt.MustCompile("dog", bite), health, components.Target)
	components.Target.Get(dog).Entity = victim.Entity()
	if g.run(2); *health.Get(victim) != -14 {
		t.Errorf("the victim's health is %d, want -14", *health.Get(victim))
	}
	victim.Remove()
	if target, found := g.Agent(dog.Entity()).Target(); found {
		t.Errorf("the dog still has the target %v", target)
	}
}

func TestATypedLeafNamesTheComponentThatAnAgentLacks(t *testing.T) {
	g := newGame()
	tree := bt.MustCompile("typed", ecs.Test2("Safe", health, armour, func(_, _ *int) bool { return true }))
	g.spawn(tree, health, armour)
	bare := g.spawn(tree, health)
	defer func() {
		var p *ecs.LeafPanic
		if err, _ := recover().(error); !errors.As(err, &p) || p.Entity != bare.Entity() || !strings.Contains(p.Error(), "Armour") {
			t.Errorf("got %v", err)
		}
	}()
	g.run(1)
}

func TestANilTypedFunctionFails(t *testing.T) {
	g := newGame()
	g.spawn(bt.MustCompile("nil", bt.Selector(
		ecs.Test("T", health, (func(*int) bool)(nil)), ecs.Do("D", health, (func(*ecs.Agent, *int) bt.Status)(nil)), g.action("last", "R"),
	)), health)
	if g.run(1); !slices.Equal(g.log, []string{"+last"}) {
		t.Errorf("got %v", g.log)
	}
}
