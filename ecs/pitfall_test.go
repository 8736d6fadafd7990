package ecs_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
)

var wrappers = map[string]func(bt.Node) bt.Node{
	"Sequence":     func(n bt.Node) bt.Node { return bt.Sequence(n) },
	"Selector":     func(n bt.Node) bt.Node { return bt.Selector(n) },
	"MemSequence":  func(n bt.Node) bt.Node { return bt.MemSequence(n) },
	"MemSelector":  func(n bt.Node) bt.Node { return bt.MemSelector(n) },
	"Parallel":     func(n bt.Node) bt.Node { return bt.Parallel(bt.Thresholds{}, n) },
	"Random":       func(n bt.Node) bt.Node { return bt.Random(n) },
	"Repeat":       func(n bt.Node) bt.Node { return bt.Repeat(2, n) },
	"Retry":        func(n bt.Node) bt.Node { return bt.Retry(2, n) },
	"Timeout":      func(n bt.Node) bt.Node { return bt.Timeout(time.Hour, n) },
	"Cooldown":     func(n bt.Node) bt.Node { return bt.Cooldown(time.Hour, n) },
	"Utility":      func(n bt.Node) bt.Node { return bt.Utility(0, bt.Scored(1, n)) },
	"Subtree":      func(n bt.Node) bt.Node { return bt.Subtree(bt.MustCompile("inner", n)) },
	"Invert":       bt.Invert,
	"ForceSuccess": bt.ForceSuccess,
	"ForceFailure": bt.ForceFailure,
	"UntilSuccess": bt.UntilSuccess,
	"UntilFailure": bt.UntilFailure,
}

func TestPitfallTakeoverHaltsOnceThatFrame(t *testing.T) {
	for name, wrap := range wrappers {
		t.Run(name, func(t *testing.T) {
			g := newGame()
			g.spawn(compile(bt.Selector(g.action("high", "FRRF"), wrap(g.action("low", "R")))))
			g.expect(t, "+high +low", "+high halt:low", "high", "high +low")
		})
	}
}

func TestPitfallFinishedActionIsNotHalted(t *testing.T) {
	g := newGame()
	g.spawn(compile(bt.Parallel(bt.Thresholds{Success: 1}, g.action("a", "RS"), g.action("b", "R"))))
	g.expect(t, "+a +b", "a halt:b", "+a")
}

func TestPitfallAbortedBranchStartsAfresh(t *testing.T) {
	g := newGame()
	deep := bt.MemSequence(g.action("a", "S"), bt.Repeat(2, g.action("b", "S")), g.action("c", "R"))
	g.spawn(compile(bt.Selector(g.action("high", "FSF"), bt.MemSelector(g.action("no", "F"), deep))))
	g.expect(t, "+high +no +a +b", "+high", "+high +no +a +b", "+high +b +c")
}

func TestPitfallMemSequenceKeepsItsPlace(t *testing.T) {
	g := newGame()
	g.spawn(compile(bt.MemSequence(g.action("a", "RS"), g.action("b", "R"))))
	g.expect(t, "+a", "a +b", "b", "b")
}

func TestPitfallBranchUsedTwiceSharesNoState(t *testing.T) {
	g := newGame()
	branch := bt.Repeat(2, g.action("a", "S"))
	g.spawn(compile(bt.MemSequence(branch, branch, g.action("end", "R"))))
	g.expect(t, "+a", "+a +a", "+a +end")
}

func TestPitfallDefaultListIsNotShared(t *testing.T) {
	g, list := newGame(), bt.NewVar("list", append(make([]int, 0, 8), 7))
	tree := bt.MustCompile("test", leaves.Idle(), list)
	a, b := g.Agent(g.spawn(tree).Entity()), g.Agent(g.spawn(tree).Entity())
	list.Get(a)[0] = 8
	list.Set(a, append(list.Get(a), 1))
	list.Set(b, append(list.Get(b), 2))
	if !slices.Equal(list.Get(a), []int{8, 1}) || !slices.Equal(list.Get(b), []int{7, 2}) {
		t.Errorf("the lists are %v and %v", list.Get(a), list.Get(b))
	}
}

func TestPitfallCooldownLastsItsLength(t *testing.T) {
	for name, c := range map[string]struct {
		dt     time.Duration
		hidden bool
	}{"every frame": {step, false}, "every 20th frame": {20 * step, false}, "branch not visited": {step, true}} {
		g := newGame()
		var fired []time.Duration
		busy := ecs.Condition("Busy", func(*ecs.Agent) bool { return c.hidden && len(fired) == 1 && g.Now() < 900*time.Millisecond })
		g.spawn(compile(bt.Selector(busy, bt.Cooldown(time.Second, do(func(*ecs.Agent) { fired = append(fired, g.Now()) })))))
		for g.Now() < 1500*time.Millisecond {
			g.Tick(c.dt)
		}
		if len(fired) != 2 || fired[1]-fired[0] != 60*step {
			t.Errorf("%s: fired at %v", name, fired)
		}
	}
}

func TestPitfallRandomIsEvenAndKept(t *testing.T) {
	const agents = 40_000
	for name, weights := range map[string][]float64{"equal": nil, "weighted": {1, 0, 2, 5}} {
		g := newGame()
		var counts [4]int
		var children []bt.Node
		for i := range counts {
			children = append(children, ecs.Action("Child", func(a *ecs.Agent) bt.Status {
				if a.Entering() {
					counts[i]++
				}
				return bt.Running
			}))
		}
		tree := compile(bt.WeightedRandom(weights, children...))
		for range agents {
			g.spawn(tree)
		}
		g.run(1)
		drawn := counts
		if g.run(3); counts != drawn {
			t.Errorf("%s: new draws while children ran: %v, then %v", name, drawn, counts)
		}
		for i, count := range drawn {
			share := 0.25
			if weights != nil {
				share = weights[i] / 8
			}
			if math.Abs(float64(count)-share*agents) > 4*math.Sqrt(agents*share*(1-share)) {
				t.Errorf("%s: the children were drawn %v times", name, drawn)
			}
		}
	}
}

func TestPitfallUntilSuccessEndsTheFrame(t *testing.T) {
	g := newGame()
	g.spawn(compile(bt.Selector(bt.Sequence(bt.UntilSuccess(g.action("a", "F")), g.action("won", "S")), g.action("lost", "S"))))
	g.expect(t, "+a", "+a")
}

func TestPitfallLeafRemovesAnAgent(t *testing.T) {
	for killer := range 3 {
		for victim := range 3 {
			g := newGame()
			var agents []donburi.Entity
			halts := map[donburi.Entity]int{}
			tree := compile(ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
				Name: "Kill",
				Tick: func(a *ecs.Agent, _, _ *ecs.None) bt.Status {
					if a.Entry() == nil {
						t.Errorf("%d removes %d: a removed agent was ticked", killer, victim)
					}
					if g.frame == 1 && a.Entity() == agents[killer] {
						g.Donburi().Remove(agents[victim])
					}
					return bt.Running
				},
				Halt: func(a *ecs.Agent, _, _ *ecs.None) { halts[a.Entity()]++ },
			}))
			for range 3 {
				agents = append(agents, g.spawn(tree).Entity())
			}
			if g.run(4); len(halts) != 1 || halts[agents[victim]] != 1 {
				t.Errorf("%d removes %d: halts are %v", killer, victim, halts)
			}
		}
	}
}

func TestPitfallDeadTargetIsAbsentWhenItsIDIsReused(t *testing.T) {
	g := newGame()
	target := g.Donburi().Create(health)
	replace := do(func(*ecs.Agent) {
		if g.frame == 1 {
			g.Donburi().Remove(target)
			if reborn := g.Donburi().Create(health); reborn.Id() != target.Id() {
				t.Error("donburi did not reuse the id")
			}
		}
	})
	hunter := g.spawn(compile(bt.Sequence(replace, leaves.HasTarget(), g.action("hunt", "R"))), components.Target)
	components.Target.Get(hunter).Entity = target
	g.expect(t, "+hunt", "halt:hunt", "")
}

func TestPitfallWaitReadsItsVariableOnEntry(t *testing.T) {
	g, pause := newGame(), bt.NewVar("pause", time.Second)
	ended := map[donburi.Entity]int{}
	tree := compile(bt.MemSequence(bt.Wait(pause), do(func(a *ecs.Agent) { ended[a.Entity()] = g.frame }), leaves.Idle()))
	slow, quick, instant := g.spawn(tree).Entity(), g.spawn(tree).Entity(), g.spawn(tree).Entity()
	pause.Set(g.Agent(quick), 500*time.Millisecond)
	pause.Set(g.Agent(instant), 0)
	g.run(1)
	pause.Set(g.Agent(slow), 0)
	g.run(70)
	if len(ended) != 3 || ended[slow] != 60 || ended[quick] != 30 || ended[instant] != 0 {
		t.Errorf("the waits ended in frames %v", ended)
	}
}
