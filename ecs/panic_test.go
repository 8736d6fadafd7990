package ecs_test

import (
	"fmt"
	"testing"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

func TestMistakesNameTreeNodeAndEntity(t *testing.T) {
	hurt := func(a *ecs.Agent) bool { return !a.Entry().HasComponent(health) }
	eachRow := func(result func(a *ecs.Agent) bt.Status) func(*ecs.Batch, *ecs.None, []ecs.None) {
		return func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
			for _, row := range b.Rows() {
				b.Set(row, result(b.Agent(row)))
			}
		}
	}
	onlyCulprit := func(s bt.Status) func(*ecs.Agent) bt.Status {
		return func(a *ecs.Agent) bt.Status {
			if hurt(a) {
				return s
			}
			return bt.Success
		}
	}
	when := func(f func(a *ecs.Agent)) bt.Node {
		return do(func(a *ecs.Agent) {
			if hurt(a) {
				f(a)
			}
		})
	}
	type leaf = ecs.Leaf[ecs.None, ecs.None]
	for cause, node := range map[string]bt.Node{
		"needs the component Health": batch(func(b *ecs.Batch) { ecs.Need(b, health); b.SetAll(bt.Success) }),
		"component that it lacks":    do(func(a *ecs.Agent) { health.Get(a.Entry()) }),
		"boom":                       when(func(*ecs.Agent) { panic("boom") }),
		"inside a tick":              when(func(a *ecs.Agent) { a.World().Tick(step) }),
		`no variable "ghost"`:        when(func(a *ecs.Agent) { bt.NewVar("ghost", 0).Get(a) }),
		"returned Status(0)":         ecs.Action("Zero", onlyCulprit(0)),
		"no valid status":            ecs.Define(leaf{Name: "Silent", Parallel: true, Batch: eachRow(onlyCulprit(0))}),
		"condition returned running": ecs.Define(leaf{Name: "Slow", Condition: true, Batch: eachRow(onlyCulprit(bt.Running))}),
	} {
		t.Run(cause, func(t *testing.T) {
			g := newGameWith(ecs.Options{Workers: 4})
			tree := bt.MustCompile("sentry", bt.Selector(bt.Sequence(), node))
			for range 5000 {
				g.spawn(tree, health)
			}
			culprit := g.spawn(tree, armour).Entity()
			g.spawn(tree, health)
			wantPanic(t, func() { g.run(1) }, `tree "sentry"`, "Selector/"+tree.Node(2).Type()+"[1]", fmt.Sprintf("entity %d:", culprit.Id()), cause)
		})
	}
}

func TestCloseAfterAPanicHaltsWhatHadStarted(t *testing.T) {
	g := newGame()
	g.spawn(compile(bt.Parallel(bt.Thresholds{}, g.action("a", "R"), do(func(*ecs.Agent) { panic("boom") }))))
	wantPanic(t, func() { g.run(1) }, "boom")
	if g.Close(); fmt.Sprint(g.log) != "[+a halt:a]" {
		t.Errorf("got %v", g.log)
	}
}

func TestNegativeStepPanics(t *testing.T) {
	wantPanic(t, func() { newGame().Tick(-1) }, "negative")
}
