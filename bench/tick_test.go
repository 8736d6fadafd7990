package bench

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

var guardImplementations = []struct {
	name string
	make func([]guardStart) guardTicker
}{
	{"flat", newFlatGuards},
	{"donburi", newDonburiGuards},
	{"pointer", newPointerGuards},
	{"gobt", newGobtGuards},
	{"thicket", newThicketGuards},
	{"thicket-dense", newThicketDenseGuards},
	{"thicket-typed", newThicketTypedGuards},
	{"thicket-expr", newThicketExprGuards},
	{"thicket-user", newThicketUserGuards},
	{"thicket-entry", newThicketEntryGuards},
}

// storages names Thicket on donburi's own storage and on its dense one.
var storages = []struct {
	impl  string
	dense bool
}{{"thicket", false}, {"thicket-dense", true}}

func TestGuardImplementationsDecideAlike(t *testing.T) {
	guards := guardPopulation(2000)
	want := newFlatGuards(guards)
	want.tick()
	counts := map[branch]int{}
	for agent := range guards {
		choice, _ := want.decision(agent)
		counts[choice]++
	}
	for choice := attacking; choice <= idling; choice++ {
		if counts[choice] != 500 {
			t.Errorf("%d guards take branch %d, want 500", counts[choice], choice)
		}
	}
	for _, impl := range guardImplementations {
		got := impl.make(guards)
		got.tick()
		got.tick()
		for agent := range guards {
			wantChoice, wantIntent := want.decision(agent)
			if choice, intent := got.decision(agent); choice != wantChoice || intent != wantIntent {
				t.Fatalf("%s, guard %d: branch %d and %+v, want %d and %+v", impl.name, agent, choice, intent, wantChoice, wantIntent)
			}
		}
	}
}

func TestASteadyTickDoesNotAllocate(t *testing.T) {
	const agents = 2000
	ticks := map[string]func(){}
	for _, impl := range guardImplementations {
		if strings.HasPrefix(impl.name, "thicket") {
			ticks["guard, "+impl.name] = impl.make(guardPopulation(agents)).tick
		}
	}
	for _, storage := range storages {
		ticks["soldier, "+storage.impl] = newThicketArmy(newArmy(agents, soldier()), storage.dense).tick
		ticks["soldier-asleep, "+storage.impl] = sleepingArmy(agents, storage.dense).tick
		ticks["many, "+storage.impl] = newThicketArmy(manyArmy(agents), storage.dense).tick
	}
	for name, tick := range ticks {
		if allocations := testing.AllocsPerRun(windowFrames, settle(tick)); allocations != 0 {
			t.Errorf("%s: %v allocations a tick", name, allocations)
		}
	}
}

func BenchmarkTick(b *testing.B) {
	for _, agents := range []int{100, 1000, 10_000, 100_000, 1_000_000} {
		for _, impl := range guardImplementations {
			b.Run(fmt.Sprintf("tree=guard/impl=%s/agents=%d", impl.name, agents), func(b *testing.B) {
				measure(b, agents, impl.make(guardPopulation(agents)).tick)
			})
		}
		benchmarkArmy(b, "soldier", agents, func(agents int) army { return newArmy(agents, soldier()) })
		for _, storage := range storages {
			b.Run(fmt.Sprintf("tree=soldier-asleep/impl=%s/agents=%d", storage.impl, agents), func(b *testing.B) {
				measure(b, agents, sleepingArmy(agents, storage.dense).tick)
			})
		}
	}
	benchmarkArmy(b, "many", 10_000, manyArmy)
}

const (
	asleepShare = 0.9
	// mostPointerSoldiers keeps the benchmark within a laptop's memory: each has a tree of 2 kB.
	mostPointerSoldiers = 100_000
)

// sleepingArmy settles a second time, because dense storage takes some frames to bring those still awake together.
func sleepingArmy(agents int, dense bool) *thicketArmy {
	soldiers := newThicketArmy(newArmy(agents, soldier()), dense)
	settle(soldiers.tick)
	soldiers.sleep(asleepShare)
	settle(soldiers.tick)
	return soldiers
}

func benchmarkArmy(b *testing.B, tree string, agents int, muster func(agents int) army) {
	for _, storage := range storages {
		b.Run(fmt.Sprintf("tree=%s/impl=%s/agents=%d", tree, storage.impl, agents), func(b *testing.B) {
			measure(b, agents, settle(newThicketArmy(muster(agents), storage.dense).tick))
		})
	}
	if agents <= mostPointerSoldiers {
		b.Run(fmt.Sprintf("tree=%s/impl=pointer/agents=%d", tree, agents), func(b *testing.B) {
			measure(b, agents, settle(newPointerArmy(muster(agents)).tick))
		})
	}
}

// settle ticks until agents that started together are out of step, and returns tick.
func settle(tick func()) func() {
	for range 60 {
		tick()
	}
	return tick
}

func measure(b *testing.B, agents int, step func()) {
	for range 3 {
		step()
	}
	runtime.GC()
	b.ReportAllocs()
	for b.Loop() {
		step()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(agents), "ns/agent")
}
