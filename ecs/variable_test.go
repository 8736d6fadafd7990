package ecs_test

import (
	"math"
	"reflect"
	"testing"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

type loot struct {
	Item  string
	Decay time.Duration
	Odds  map[string]float64
}

// holds takes a variable through a file, an override, SetVar and game code.
func holds[T any](t *testing.T, first, second T) {
	t.Helper()
	from, to := bt.NewVar("from", first), bt.NewVar("to", second)
	catalog := ecs.NewCatalog().With(bt.TypeOf[loot]("loot"))
	tree, g := reload(t, catalog, compile(bt.SetVar(to, from.Param()))), newGame()
	plain, changed := g.spawn(tree).Entity(), g.spawn(tree).Entity()
	overridden := g.spawn(reload(t, catalog, tree.With(from.Is(second), to.Is(first)))).Entity()
	from.Set(g.Agent(changed), second)
	to.Set(g.Agent(changed), first)
	g.run(1)
	got := []T{to.Get(g.Agent(plain)), to.Get(g.Agent(changed)), to.Get(g.Agent(overridden))}
	if want := []T{first, second, second}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestVariablesOfEveryType(t *testing.T) {
	holds(t, true, false)
	holds(t, 0.1, -1e300)
	holds(t, math.MaxInt, -3)
	holds(t, "守卫 <\"\n", "")
	holds(t, 1500*time.Millisecond, time.Nanosecond)
	holds(t, components.Vec2{X: 1}, components.Vec2{Y: 2})
	holds(t, ecs.Ref{Name: "player"}, ecs.Ref{})
	holds(t, []ecs.Ref{{Name: "a"}}, []ecs.Ref{{Name: "b"}, {}})
	holds(t, loot{"gem", time.Hour, map[string]float64{"b": 1, "a": 2}}, loot{Item: "rock", Odds: map[string]float64{"c": 1}})
}

func TestOverridesDoNotOutliveTheirAgent(t *testing.T) {
	courage := bt.NewVar("courage", 1)
	tree, g := bt.MustCompile("orc", bt.Wait(time.Second), courage), newGame()
	boss := g.spawn(tree.With(courage.Is(9)))
	if got := courage.Get(g.Agent(boss.Entity())); got != 9 {
		t.Errorf("the boss has %d", got)
	}
	boss.Remove()
	g.run(1)
	if got := courage.Get(g.Agent(g.spawn(tree).Entity())); got != 1 {
		t.Errorf("the next orc has %d", got)
	}
	wantPanic(t, func() { tree.With(bt.NewVar("curage", 1).Is(2)) }, "orc", `did you mean "courage"`)
}

func TestWorldVariablesAreSharedByTreesButNotByWorlds(t *testing.T) {
	count := bt.NewWorldVar("count", 10)
	one := bt.MustCompile("one", bt.AddVar(count, bt.Lit(1)))
	a, b := newGame(), newGame()
	a.spawn(one)
	a.spawn(reload(t, ecs.NewCatalog(), compile(bt.Subtree(one))))
	count.Set(b, 100)
	b.spawn(one)
	a.run(2)
	b.run(1)
	if count.Get(a) != 14 || count.Get(b) != 101 || one.Parallel() {
		t.Errorf("counts %d and %d, parallel %v", count.Get(a), count.Get(b), one.Parallel())
	}
}

func compares[T comparable](t *testing.T, a, b T, want map[string]bool) {
	t.Helper()
	for relation, holds := range want {
		g := newGame()
		g.spawn(compile(bt.Selector(bt.Sequence(bt.CompareVar(bt.NewVar("a", a), relation, bt.Lit(b)), g.action("true", "S")), g.action("false", "S"))))
		if g.run(1); (g.log[0] == "+true") != holds {
			t.Errorf("%v %s %v is %s", a, relation, b, g.log)
		}
	}
}

func TestCompareVar(t *testing.T) {
	less := map[string]bool{"==": false, "!=": true, "<": true, "<=": true, ">": false, ">=": false}
	same := map[string]bool{"==": true, "!=": false, "<": false, "<=": true, ">": false, ">=": true}
	compares(t, 1, 2, less)
	compares(t, 0.5, 0.5, same)
	compares(t, time.Second, time.Minute, less)
	compares(t, "a", "b", less)
	compares(t, "a", "a", same)
	compares(t, math.NaN(), 1, map[string]bool{"==": false, "!=": true, "<=": false, ">=": false})
	compares(t, true, false, map[string]bool{"==": false, "!=": true})
	compares(t, ecs.Ref{Name: "a"}, ecs.Ref{Name: "a"}, map[string]bool{"==": true, "!=": false})
}

func TestPitfallVariableIsMappedThroughThreeSubtrees(t *testing.T) {
	own, private := bt.NewVar("v0", 0), bt.NewVar("private", 0)
	tree := bt.MustCompile("v0", bt.Sequence(bt.AddVar(private, bt.Lit(1)), bt.AddVar(own, private.Param())))
	for _, name := range []string{"v1", "v2", "v3"} {
		outer := bt.NewVar(name, 100)
		tree, own = bt.MustCompile(name, bt.Subtree(tree, own.From(outer)), private), outer
	}
	g := newGame()
	e := g.spawn(reload(t, ecs.NewCatalog(), tree)).Entity()
	if g.run(3); own.Get(g.Agent(e)) != 106 || private.Get(g.Agent(e)) != 0 {
		t.Errorf("mapped %d, private %d", own.Get(g.Agent(e)), private.Get(g.Agent(e)))
	}
}

func TestPitfallSubtreeUsedTwiceSharesNoState(t *testing.T) {
	g, left := newGame(), bt.NewVar("left", 1)
	once := bt.MustCompile("once", bt.Sequence(bt.CompareVar(left, ">", bt.Lit(0)), bt.AddVar(left, bt.Lit(-1)), g.action("A", "S")))
	g.spawn(compile(bt.Selector(bt.Subtree(once), bt.Subtree(once, left.Is(2)), bt.Subtree(once.With(left.Is(0))))))
	g.expect(t, "+A", "+A", "+A", "")
}

func TestPitfallAbortedSubtreeStartsAfresh(t *testing.T) {
	g := newGame()
	inner := bt.MustCompile("inner", bt.MemSequence(g.action("B", "S"), g.action("C", "R")))
	outer := bt.MustCompile("outer", bt.MemSequence(g.action("A", "S"), bt.Subtree(inner)))
	g.spawn(compile(bt.Selector(g.action("X", "FFSF"), bt.Subtree(outer))))
	g.expect(t, "+X +A +B +C", "+X C", "+X halt:C", "+X +A +B +C")
}

func TestUtilityNeedsAChallengerToBeatTheMargin(t *testing.T) {
	g, need := newGame(), bt.NewVar("need", 1.0)
	e := g.spawn(compile(bt.Utility(0.5, bt.Scored(1, g.action("A", "R")), bt.Scored(need, g.action("B", "R"))))).Entity()
	for _, frame := range []struct {
		need float64
		log  string
	}{{1, "+A"}, {1.5, "A"}, {1.6, "halt:A +B"}, {0.5, "B"}, {math.NaN(), "halt:B +A"}} {
		need.Set(g.Agent(e), frame.need)
		g.expect(t, frame.log)
	}
}

func TestPitfallDefaultOfTypeAnyIsNotShared(t *testing.T) {
	bag := bt.NewVar[any]("bag", map[string]any{"coins": []any{1}})
	tree, g := bt.MustCompile("test", bt.Wait(time.Second), bag), newGame()
	coins := func() []any { return bag.Get(g.Agent(g.spawn(tree).Entity())).(map[string]any)["coins"].([]any) }
	coins()[0] = 2
	if got := coins()[0]; got != 1 {
		t.Errorf("another agent sees %v", got)
	}
}
