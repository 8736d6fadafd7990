package bench

import (
	"fmt"
	"reflect"
	"runtime"
	"testing"

	"github.com/thicket/thicket/components"
)

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// treeBytesPerGuard is by how much the heap grows when a world's guards get their tree,
// plus the Brain's own data, which donburi has allocated by then.
func treeBytesPerGuard(agents int) float64 {
	guards := &thicketGuards{guardWorld: newGuardWorld(guardPopulation(agents))}
	before := liveHeap()
	guards.start(guardTree)
	for range 3 {
		guards.tick()
	}
	growth := liveHeap() - before
	runtime.KeepAlive(guards)
	return growth/float64(agents) + float64(reflect.TypeFor[components.BrainData]().Size())
}

func TestTreeStateFitsIn64BytesAGuard(t *testing.T) {
	if bytes := treeBytesPerGuard(100_000); bytes > 64 {
		t.Errorf("%.1f bytes a guard, want at most 64", bytes)
	}
}

func BenchmarkMemory(b *testing.B) {
	const agents = 100_000
	b.Run(fmt.Sprintf("tree=guard/impl=thicket/agents=%d", agents), func(b *testing.B) {
		var bytes float64
		for b.Loop() {
			bytes = treeBytesPerGuard(agents)
		}
		b.ReportMetric(bytes, "bytes/agent")
		b.ReportMetric(0, "ns/op")
	})
}
