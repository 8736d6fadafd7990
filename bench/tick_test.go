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
	}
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
