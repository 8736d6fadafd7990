package bench

import (
	"fmt"
	"reflect"
	"runtime"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/systems"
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

// bytesPerRoom is by how much the heap grows when bare donburi worlds get Thicket's systems and play some frames.
func bytesPerRoom() float64 {
	all := newRooms(roomAgents, func(scene crowdScene) simulation {
		room := &thicketCrowd{thicketScene{world: donburi.NewWorld()}, scene, plainGuard}
		room.populate()
		return room
	}).(rooms)
	defer all.close()
	before := liveHeap()
	for _, room := range all {
		crowd := room.(*thicketCrowd)
		crowd.ai = systems.New(crowd.world, systems.Options{})
	}
	for range warmFrames + windowFrames {
		stepFrame(all)
	}
	return (liveHeap() - before) / float64(len(all))
}

func TestARoomFitsIn64KiB(t *testing.T) {
	if kib := bytesPerRoom() / 1024; kib > 64 {
		t.Errorf("%.1f KiB a room, want at most 64", kib)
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
	b.Run(fmt.Sprintf("scene=rooms/impl=thicket/agents=%d", roomAgents), func(b *testing.B) {
		var bytes float64
		for b.Loop() {
			bytes = bytesPerRoom()
		}
		b.ReportMetric(bytes, "bytes/room")
		b.ReportMetric(0, "ns/op")
	})
}
