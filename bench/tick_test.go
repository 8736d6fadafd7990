package bench

import (
	"fmt"
	"runtime"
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
	{"thicket-user", newThicketUserGuards},
	{"thicket-entry", newThicketEntryGuards},
}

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

func BenchmarkTick(b *testing.B) {
	for _, agents := range []int{100, 1000, 10_000, 100_000, 1_000_000} {
		for _, impl := range guardImplementations {
			b.Run(fmt.Sprintf("tree=guard/impl=%s/agents=%d", impl.name, agents), func(b *testing.B) {
				measure(b, agents, impl.make(guardPopulation(agents)).tick)
			})
		}
		benchmarkArmy(b, "soldier", agents, func(agents int) army { return newArmy(agents, soldier()) })
		b.Run(fmt.Sprintf("tree=soldier-asleep/impl=thicket/agents=%d", agents), func(b *testing.B) {
			soldiers := newThicketArmy(newArmy(agents, soldier()))
			settle(soldiers.tick)
			soldiers.sleep(asleepShare)
			measure(b, agents, soldiers.tick)
		})
	}
	benchmarkArmy(b, "many", 10_000, manyArmy)
}

const (
	asleepShare = 0.9
	// mostPointerSoldiers keeps the benchmark within a laptop's memory: each has a tree of 2 kB.
	mostPointerSoldiers = 100_000
)

func benchmarkArmy(b *testing.B, tree string, agents int, muster func(agents int) army) {
	b.Run(fmt.Sprintf("tree=%s/impl=thicket/agents=%d", tree, agents), func(b *testing.B) {
		measure(b, agents, settle(newThicketArmy(muster(agents)).tick))
	})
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
