package ecs_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

// guarded returns a game whose faults go to a list.
func guarded(options ecs.Options) (*game, *[]*ecs.LeafPanic) {
	faults := new([]*ecs.LeafPanic)
	options.OnFault = func(fault *ecs.LeafPanic) { *faults = append(*faults, fault) }
	return newGameWith(options), faults
}

func culprits(faults []*ecs.LeafPanic) (entities []donburi.Entity) {
	for _, fault := range faults {
		entities = append(entities, fault.Entity)
	}
	return entities
}

// ward spawns agents whose health is their number.
func (g *game) ward(tree *bt.Tree, count int) (agents []donburi.Entity) {
	for i := range count {
		entry := g.spawn(tree, health)
		health.SetValue(entry, i)
		agents = append(agents, entry.Entity())
	}
	return agents
}

func TestAPanicCostsOneAgentOneTick(t *testing.T) {
	const count = 5000
	sick := []int{0, 7, 8, 255, 256, count - 1}
	var calls [count]int
	examine := func(hp *int) {
		if calls[*hp]++; calls[*hp] == 1 && slices.Contains(sick, *hp) {
			panic("boom")
		}
	}
	well := func(name string) bt.Node { return ecs.Do(name, health, func(*int) bt.Status { return bt.Running }) }
	for name, node := range map[string]bt.Node{
		"Action": ecs.Action("Well", func(a *ecs.Agent) bt.Status { examine(health.Get(a.Entry())); return bt.Running }),
		"Do":     ecs.Do("Well", health, func(hp *int) bt.Status { examine(hp); return bt.Running }),
		"Test":   bt.Sequence(ecs.Test("Fit", health, func(hp *int) bool { examine(hp); return true }), well("Well")),
		"false":  bt.Selector(ecs.Test("Ill", health, func(hp *int) bool { examine(hp); return false }), well("Well")),
		"Rate": bt.Utility(0, bt.Scored(ecs.Rate("Fit", health, func(hp *int) float64 { examine(hp); return 0 }), well("Well")),
			bt.Scored(ecs.Rate("Low", health, func(*int) float64 { return -1 }), well("Ill"))),
	} {
		t.Run(name, func(t *testing.T) {
			calls = [count]int{}
			g, faults := guarded(ecs.Options{Workers: 4})
			defer g.Close()
			agents := g.ward(compile(bt.Selector(node, well("Ill"))), count)
			g.run(1)
			var want []donburi.Entity
			for i, e := range agents {
				if slices.Contains(sick, i) {
					want = append(want, e)
				}
				if failed := slices.Contains(sick, i) && name != "false"; calls[i] != 1 || failed != (g.Action(e) == "Ill") {
					t.Fatalf("agent %d had %d calls, and runs %s", i, calls[i], g.Action(e))
				}
			}
			if g.run(1); !slices.Equal(culprits(*faults), want) || g.Action(want[1]) != "Well" {
				t.Errorf("the faults blame %v, want %v; one of them now runs %s", culprits(*faults), want, g.Action(want[1]))
			}
			if f := (*faults)[1]; f.Tree != "test" || !strings.HasPrefix(f.Node, "Selector/") || !strings.Contains(string(f.Stack), "fault_test.go") {
				t.Errorf("got %v", f)
			}
		})
	}
}

func TestABatchFailsWholeUnlessAComponentIsMissing(t *testing.T) {
	g, faults := guarded(ecs.Options{})
	broken := true
	tree := compile(bt.Selector(batch(func(b *ecs.Batch) {
		rows, points := b.Rows(), ecs.Need(b, health)
		b.SetAll(bt.Running)
		for _, row := range rows {
			if *points.At(row)++; broken {
				panic("boom")
			}
		}
	}), g.action("fallback", "R")))
	agents := g.ward(tree, 3)
	g.expect(t, "+fallback +fallback +fallback")
	bare := g.spawn(tree).Entity()
	broken = false
	g.expect(t, "halt:fallback halt:fallback halt:fallback +fallback")
	if got := *health.Get(g.Entry(agents[2])); got != 3 || !slices.Equal(culprits(*faults), []donburi.Entity{donburi.Null, bare}) {
		t.Errorf("the health is %d, and the faults blame %v", got, culprits(*faults))
	}
}

func TestAnActionThatPanicsWhileRunningIsHaltedOnce(t *testing.T) {
	g, faults := guarded(ecs.Options{})
	note := func(word string) func(*ecs.Agent, *ecs.None, *ecs.None) {
		return func(*ecs.Agent, *ecs.None, *ecs.None) {
			g.log = append(g.log, word)
			panic(word)
		}
	}
	g.spawn(compile(ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
		Name: "Frail", Enter: note("enter"), Halt: note("halt"), Exit: note("exit"),
		Tick: func(a *ecs.Agent, p, s *ecs.None) bt.Status {
			if !a.Entering() {
				note("tick")(a, p, s)
			}
			return bt.Running
		},
	})))
	g.expect(t, "enter", "tick halt exit", "enter")
	g.save(t)
	g.Close()
	var values []any
	for _, fault := range *faults {
		values = append(values, fault.Value)
	}
	if got := fmt.Sprint(values); got != "[enter tick halt exit enter halt exit]" {
		t.Errorf("the faults are %s", got)
	}
}

func TestWithoutAHandlerTheFrameEndsBeforeItPanics(t *testing.T) {
	g, rewards := newGame(), 0
	tree := compile(bt.Selector(bt.Sequence(bt.OnEvent("hit"), do(func(a *ecs.Agent) {
		a.Defer(func() { rewards++ })
		panic("boom")
	})), g.action("idle", "R")))
	first, second := g.spawn(tree).Entity(), g.spawn(tree).Entity()
	g.Signal(first, "hit")
	g.Signal(second, "hit")
	wantPanic(t, func() { g.run(1) }, fmt.Sprintf("entity %d:", first.Id()))
	g.load(t, g.save(t), tree)
	if g.expect(t, "idle idle"); rewards != 2 {
		t.Errorf("%d commands ran", rewards)
	}
}

func TestAHandlersPanicLeavesTheOtherCommands(t *testing.T) {
	greet := ecs.NewCommand[int]()
	tree := compile(bt.MemSequence(do(func(a *ecs.Agent) { greet.Send(a, *health.Get(a.Entry())) }), bt.WaitForEvent("never")))
	handled, faults := guarded(ecs.Options{})
	for _, g := range []*game{handled, newGame()} {
		var heard []int
		greet.Handle(g.World, func(_ donburi.Entity, n int) {
			if heard = append(heard, n); n%2 == 0 {
				panic(n)
			}
		})
		agents := g.ward(tree, 4)
		if g != handled {
			wantPanic(t, func() { g.run(1) }, "0")
		}
		if g.run(2); !slices.Equal(heard, []int{0, 1, 2, 3}) {
			t.Errorf("the handler heard %v", heard)
		}
		want := fmt.Sprintf(`tree "test", node MemSequence/Do[0], entity %d: in the handler of a command: 2`, agents[2].Id())
		if g == handled && (len(*faults) != 2 || (*faults)[1].Summary() != want) {
			t.Errorf("got %v, want two, the second of them %s", *faults, want)
		}
	}
}

func TestTheFaultHandlerMayChangeTheWorld(t *testing.T) {
	var g *game
	g = newGameWith(ecs.Options{OnFault: func(fault *ecs.LeafPanic) {
		g.Entry(fault.Entity).Remove()
		must(t, g.Reload(compile(g.action("mended", "R"))))
	}})
	g.ward(compile(ecs.Test("Divide", health, func(hp *int) bool { return 1 / *hp > 0 })), 2)
	g.expect(t, "", "+mended")
}

func TestATreeThatCannotStartStopsNoOther(t *testing.T) {
	g, faults := guarded(ecs.Options{})
	g.spawn(bt.MustCompile("good", g.action("good", "R"), bt.NewWorldVar("alarm", 0)))
	bad := g.spawn(bt.MustCompile("bad", g.action("bad", "R"), bt.NewWorldVar("alarm", "")))
	g.spawn(bt.MustCompile("later", g.action("later", "R")))
	g.expect(t, "+good +later", "good later")
	if len(*faults) != 2 || (*faults)[0].Entity != bad.Entity() || !strings.Contains((*faults)[0].Summary(), `"alarm"`) {
		t.Errorf("got %v", *faults)
	}
	components.Brain.SetValue(bad, components.NewBrain(bt.MustCompile("bad", g.action("mended", "R"))))
	g.expect(t, "good later +mended")
}

func TestAPanicInDiscardReachesTheHandler(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, faults := guarded(ecs.Options{})
		e := g.spawn(compile(ecs.DefineAsync(ecs.Async[ecs.None, int]{
			Name: "Dial",
			Start: func(*ecs.Agent, *ecs.None) func(context.Context) (int, error) {
				return func(ctx context.Context) (int, error) { <-ctx.Done(); return 1, nil }
			},
			Discard: func(int) { panic("closed twice") },
		}))).Entity()
		g.run(1)
		synctest.Wait()
		if g.Close(); len(*faults) != 1 || (*faults)[0].Summary() != fmt.Sprintf(`tree "test", node Dial, entity %d: closed twice`, e.Id()) {
			t.Errorf("got %v", *faults)
		}
	})
}

func TestCloseStartsNoWaitingWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, begun := newGameWith(ecs.Options{MaxAsync: 1}), 0
		request := ecs.DefineAsync(ecs.Async[ecs.None, int]{Name: "Request", Start: func(*ecs.Agent, *ecs.None) func(context.Context) (int, error) {
			return func(ctx context.Context) (int, error) { begun++; <-ctx.Done(); return 0, ctx.Err() }
		}})
		g.spawn(bt.MustCompile("early", request))
		g.spawn(bt.MustCompile("slow", ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
			Name: "Slow", Tick: func(*ecs.Agent, *ecs.None, *ecs.None) bt.Status { return bt.Running },
			Halt: func(*ecs.Agent, *ecs.None, *ecs.None) { synctest.Wait() },
		})))
		g.spawn(bt.MustCompile("late", request))
		g.run(1)
		if g.Close(); begun != 1 {
			t.Errorf("%d requests began", begun)
		}
	})
}

func TestADeferredClosureGetsItsOwnAgent(t *testing.T) {
	number := bt.NewVar("number", -1)
	var seen []string
	var kept *ecs.Agent
	g := newGame()
	look := func(a *ecs.Agent, e donburi.Entity) {
		seen = append(seen, fmt.Sprint(*health.Get(a.Entry()), number.Get(a), *health.Get(g.Entry(e))))
	}
	single := ecs.Action("Single", func(a *ecs.Agent) bt.Status {
		number.Set(a, *health.Get(a.Entry()))
		kept = a
		a.Defer(func() {
			if a.Elapsed() == step {
				a.Defer(func() { look(a, a.Entity()) })
			}
		})
		return bt.Success
	}, number)
	many := ecs.Define(ecs.Leaf[ecs.None, ecs.None]{Name: "Many", Uses: []bt.Variable{number}, Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
		for _, row := range b.Rows() {
			number.Set(b.Agent(row), *ecs.Need(b, health).At(row))
			b.Agent(row).Defer(func() { look(b.Agent(row), b.Entity(row)) })
			b.Set(row, bt.Success)
		}
	}})
	g.ward(bt.MustCompile("single", bt.Subtree(bt.MustCompile("inner", single))), 2)
	g.ward(bt.MustCompile("many", many), 2)
	g.ward(bt.MustCompile("last", do(func(*ecs.Agent) {})), 5)
	if g.run(1); fmt.Sprint(seen) != "[0 0 0 1 1 1 0 0 0 1 1 1]" || kept.Entity() != donburi.Null {
		t.Errorf("the closures saw %v, and the agent is now %v", seen, kept.Entity())
	}
}

func TestABatchThatHasSentCommandsIsNotCalledAgain(t *testing.T) {
	g, faults := guarded(ecs.Options{})
	sent := 0
	tree := compile(batch(func(b *ecs.Batch) {
		b.Agent(0).Defer(func() { sent++ })
		ecs.Need(b, health)
		b.SetAll(bt.Success)
	}))
	g.spawn(tree, health)
	g.spawn(tree)
	if g.run(1); sent != 1 || len(*faults) != 1 {
		t.Errorf("%d commands ran, with %d faults", sent, len(*faults))
	}
}
