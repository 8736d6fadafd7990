package ecs_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

func valuesOf[T any](g *game, v bt.Var[T], entries ...*donburi.Entry) string {
	var values []T
	for _, entry := range entries {
		values = append(values, v.Get(g.Agent(entry.Entity())))
	}
	return fmt.Sprint(values)
}

func wantValues[T any](t *testing.T, g *game, v bt.Var[T], want string, entries ...*donburi.Entry) {
	t.Helper()
	if got := valuesOf(g, v, entries...); got != want {
		t.Errorf("frame %d: got %s, want %s", g.frame, got, want)
	}
}

var count = bt.NewVar("count", 0)

const addOne = `"root": {"type": "AddVar", "params": {"var": "count", "value": 1}}`

func TestAnAgentsVariableIsSharedByAllItsSubtrees(t *testing.T) {
	s := newShelf(t)
	s.write("inner", `"variables": {"count": {"type": "int", "scope": "agent", "default": 10}}, `+addOne)
	s.write("middle", `"root": {"type": "Subtree", "params": {"tree": "inner"}}`)
	tree := s.tree("outer", `"root": {"type": "Sequence", "children": [
		{"type": "Subtree", "params": {"tree": "middle"}}, {"type": "Subtree", "params": {"tree": "inner"}}]}`)
	g := newGame()
	a, b := g.spawn(tree), g.spawn(tree.With(count.Is(0)))
	g.run(1)
	wantReport(t, g.load(t, g.save(t), tree), "{[] []}")
	g.run(1)
	wantValues(t, g, count, "[14 4]", a, b)
}

func TestASquadSharesItsVariablesAcrossTrees(t *testing.T) {
	s := newShelf(t)
	declare := func(initial int) string {
		return fmt.Sprintf(`"variables": {"count": {"type": "int", "scope": "squad", "default": %d}, "seen": {"type": "int"}}, `, initial)
	}
	const watch = `"root": {"type": "SetVar", "params": {"var": "seen", "value": {"expr": "count + 0"}}}`
	adder, watcher := s.tree("adder", declare(0)+addOne), s.tree("watcher", declare(0)+watch)
	if adder.Parallel() || !watcher.Parallel() {
		t.Error("only the tree that writes needs one goroutine")
	}
	g := newGame()
	join := func(tree *bt.Tree, squad string) *donburi.Entry { return g.spawn(tree.With(bt.Squad().Is(squad))) }
	all := []*donburi.Entry{join(adder, "red"), join(adder, "red"), join(watcher, "red"), join(adder, "blue"), join(watcher, "green")}
	g.run(2)
	wantValues(t, g, count, "[4 4 4 2 0]", all...)
	wantValues(t, g, bt.NewVar("seen", 0), "[2 0]", all[2], all[4])

	save := g.save(t)
	g.run(5)
	wantReport(t, g.load(t, save, adder, watcher), "{[] []}")
	bt.Squad().Set(g.Agent(all[1].Entity()), "blue")
	g.run(1)
	wantValues(t, g, count, "[5 4 5 4 0]", all...)

	must(t, g.Reload(s.tree("watcher", declare(7)+watch)))
	wantValues(t, g, count, "[5 4 5 4 7]", all...)

	all[0].Remove()
	all[2].Remove()
	g.run(1)
	wantValues(t, g, count, "[0]", join(adder, "red")) // the old squad's has gone with its last member
}

func TestABatchLeafReachesEachAgentsSquad(t *testing.T) {
	total := bt.NewSquadVar("total", 0.0)
	type params struct {
		Total bt.Var[float64]
		Step  bt.Param[float64]
	}
	add := ecs.Define(ecs.Leaf[params, ecs.None]{Name: "Add", Parallel: true, Batch: func(b *ecs.Batch, p *params, _ []ecs.None) {
		totals, steps := p.Total.Of(b), p.Step.Of(b)
		for _, row := range b.Rows() {
			*totals.At(row) += steps.At(row)
		}
		b.SetAll(bt.Success)
	}})
	tree, g := compile(add.With(params{total, bt.NewSquadVar("step", 0.5).Param()})), newGameWith(ecs.Options{Workers: 4})
	var entries []*donburi.Entry
	for i := range 3000 {
		entries = append(entries, g.spawn(tree.With(bt.Squad().Is(fmt.Sprint(min(i%3, 1))))))
	}
	g.run(1)
	wantValues(t, g, total, "[500 1000 1000]", entries[:3]...)
	if allocations := testing.AllocsPerRun(3, func() { g.run(1) }); allocations > 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}

func TestAnEventCarriesAValueIntoVariables(t *testing.T) {
	s := newShelf(t)
	s.write("inner", `"variables": {"foe": {"type": "entity", "event": "hit"}},
		"root": {"type": "When", "params": {"event": "hit"}, "children": [
			{"type": "Signal", "params": {"event": "ouch", "to": {"var": "foe"}, "value": 1.5}}]}`)
	victim := s.tree("victim", `"root": {"type": "Subtree", "params": {"tree": "inner"}}`)
	bully := s.tree("bully", `"variables": {"pause": {"type": "duration", "event": "ouch"}, "count": {"type": "int", "event": "ouch"}},
		"root": {"type": "Limit", "children": [{"type": "Signal", "params": {"event": "hit", "to": "victim", "value": {"expr": "self"}}}]}`)
	g := newGame()
	components.Name.SetValue(g.spawn(victim, components.Name), "victim")
	agent, pause := g.spawn(bully), bt.NewVar("pause", time.Duration(0))
	g.run(1)
	wantValues(t, g, pause, "[0s]", agent)
	g.run(1)
	wantValues(t, g, pause, "[1.5s]", agent)
	wantValues(t, g, count, "[1]", agent)

	g.SignalWith(agent.Entity(), "ouch", uint8(3))
	g.Signal(agent.Entity(), "ouch")
	g.SignalWith(agent.Entity(), "ouch", "a lot")
	g.run(1)
	wantValues(t, g, count, "[3]", agent)
	if got := strings.Join(g.Mistakes(), "\n"); !strings.Contains(got, `"ouch" carried a string, which does not fit variable "count"`) {
		t.Errorf("the mistakes are %q", got)
	}
}

func TestAnEntityFitsAVariableMadeInGo(t *testing.T) {
	foe := bt.NewVar("foe", ecs.Ref{}).FromEvent("hit")
	g := newGame()
	agent := g.spawn(bt.MustCompile("t", bt.Signal("hit"), foe))
	g.SignalWith(agent.Entity(), "hit", agent.Entity())
	if g.run(2); foe.Get(g.Agent(agent.Entity())) != (ecs.Ref{Entity: agent.Entity()}) {
		t.Error(valuesOf(g, foe, agent))
	}
}
