package bench

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"
)

type frameScene struct {
	name    string
	flat    func(agents int) simulation
	thicket func(agents, workers int) simulation
}

var frameScenes = []frameScene{
	{"crowd",
		func(agents int) simulation { return newFlatCrowd(newCrowdScene(agents)) },
		func(agents, workers int) simulation { return newThicketCrowd(newCrowdScene(agents), workers) }},
	{"battle",
		func(agents int) simulation { return newFlatBattle(newBattleScene(agents)) },
		func(agents, workers int) simulation { return newThicketBattle(newBattleScene(agents), workers) }},
	{"churn",
		func(agents int) simulation { return newFlatCrowd(newChurnScene(agents)) },
		func(agents, workers int) simulation { return newThicketCrowd(newChurnScene(agents), workers) }},
}

const enoughForTwoWorkers = 10_000

func TestFlatAndThicketPlayTheSameFrames(t *testing.T) {
	const agents, frames = enoughForTwoWorkers, 150
	for _, scene := range frameScenes {
		t.Run(scene.name, func(t *testing.T) {
			flat, thickets := scene.flat(agents), []simulation{scene.thicket(agents, 1), scene.thicket(agents, 2)}
			sightings := 0
			for frame := range frames {
				stepFrame(flat)
				for i, thicket := range thickets {
					stepFrame(thicket)
					for agent := range agents {
						wantPosition, wantTarget := flat.observe(agent)
						if position, target := thicket.observe(agent); position != wantPosition || target != wantTarget {
							t.Fatalf("%d workers, frame %d: agent %d is at %v with target %d, want %v and %d",
								i+1, frame, agent, position, target, wantPosition, wantTarget)
						}
						if i == 0 && wantTarget != noTarget {
							sightings++
						}
					}
				}
			}
			if sightings < agents*frames/20 {
				t.Errorf("only %d sightings: the scene is too quiet to prove much", sightings)
			}
		})
	}
}

func TestTheArmiesFightInEveryMeasuredFrame(t *testing.T) {
	const agents = 4000
	battle := newFlatBattle(newBattleScene(agents)).(*flatBattle)
	for frame := range warmFrames + windowFrames {
		stepFrame(battle)
		if len(battle.struck) < agents/50 {
			t.Errorf("frame %d has %d blows", frame, len(battle.struck))
		}
	}
	if battle.falls < agents/100 {
		t.Errorf("only %d fighters fell", battle.falls)
	}
}

func TestASteadyFrameDoesNotAllocate(t *testing.T) {
	for _, scene := range frameScenes[:2] { // in churn, donburi allocates each new component
		for workers := 1; workers <= 2; workers++ {
			s := scene.thicket(enoughForTwoWorkers, workers)
			for range warmFrames {
				stepFrame(s)
			}
			if allocations := testing.AllocsPerRun(windowFrames, func() { stepFrame(s) }); allocations != 0 {
				t.Errorf("%s, %d workers: %v allocations a frame", scene.name, workers, allocations)
			}
			s.close()
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	for _, agents := range []int{100, 1000, 10_000, 100_000, 1_000_000} {
		for _, scene := range frameScenes {
			run := func(impl string, workers int, start func() simulation) {
				b.Run(fmt.Sprintf("scene=%s/impl=%s/workers=%d/agents=%d", scene.name, impl, workers, agents), func(b *testing.B) {
					measureWindows(b, agents, start)
				})
			}
			run("flat", 1, func() simulation { return scene.flat(agents) })
			for workers := 1; workers <= 2; workers++ {
				run("thicket", workers, func() simulation { return scene.thicket(agents, workers) })
			}
		}
	}
}

// A scene drifts, so each iteration builds it afresh and times the same frames.
const (
	warmFrames   = 5
	windowFrames = 25
)

func measureWindows(b *testing.B, agents int, start func() simulation) {
	var stages [4]time.Duration
	var frames []time.Duration
	var allocations, bytes uint64
	for b.Loop() {
		b.StopTimer()
		frames = slices.Grow(frames, windowFrames)
		empty := settledHeap()
		s := start()
		steps := [...]func(){s.respawn, s.perceive, s.decide, s.move}
		for range warmFrames {
			stepFrame(s)
		}
		warm := settledHeap()
		b.StartTimer()
		for range windowFrames {
			begin := time.Now()
			var elapsed time.Duration
			for i, step := range steps {
				step()
				now := time.Since(begin)
				stages[i], elapsed = stages[i]+now-elapsed, now
			}
			frames = append(frames, elapsed)
		}
		b.StopTimer()
		var after runtime.MemStats
		runtime.ReadMemStats(&after)
		allocations, bytes = allocations+after.Mallocs-warm.Mallocs, warm.HeapAlloc-min(empty.HeapAlloc, warm.HeapAlloc)
		s.close()
		b.StartTimer()
	}
	perAgent := func(d time.Duration) float64 { return float64(d) / float64(len(frames)) / float64(agents) }
	var total time.Duration
	for i, name := range [...]string{"respawn", "perception", "behaviour", "movement"} {
		b.ReportMetric(perAgent(stages[i]), name+"-ns/agent")
		total += stages[i]
	}
	slices.Sort(frames)
	b.ReportMetric(perAgent(total), "ns/agent")
	b.ReportMetric(frames[(len(frames)*99+99)/100-1].Seconds()*1000, "p99-ms")
	b.ReportMetric(float64(bytes)/float64(agents), "bytes/agent")
	// Rounded down, as the testing package does: a buffer that grows once is not a steady cost.
	b.ReportMetric(float64(allocations/uint64(len(frames))), "allocs/frame")
}

func settledHeap() (stats runtime.MemStats) {
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats
}
