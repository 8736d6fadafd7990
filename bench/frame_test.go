package bench

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/thicket/thicket/ecs"
)

type frameScene struct {
	name          string
	sizes         []int
	mostWorkers   int
	flat, donburi func(agents int) simulation // nil if the scene is not written by hand
	thicket       func(agents int, options ecs.Options) simulation
}

// frameSizes are close together at the small end, where the report looks for the size from which Thicket wins.
var frameSizes = []int{30, 100, 300, 1000, 3000, 10_000, 100_000, 1_000_000}

var frameScenes = []frameScene{
	{"crowd", frameSizes, 2,
		func(agents int) simulation { return newFlatCrowd(newCrowdScene(agents)) },
		func(agents int) simulation { return newDonburiCrowd(newCrowdScene(agents)) },
		func(agents int, o ecs.Options) simulation { return newThicketCrowd(newCrowdScene(agents), o) }},
	{"battle", frameSizes, 2,
		func(agents int) simulation { return newFlatBattle(newBattleScene(agents)) },
		func(agents int) simulation { return newDonburiBattle(newBattleScene(agents)) },
		func(agents int, o ecs.Options) simulation { return newThicketBattle(newBattleScene(agents), o) }},
	{"churn", frameSizes, 2,
		func(agents int) simulation { return newFlatCrowd(newChurnScene(agents)) },
		func(agents int) simulation { return newDonburiCrowd(newChurnScene(agents)) },
		func(agents int, o ecs.Options) simulation { return newThicketCrowd(newChurnScene(agents), o) }},
	{"mixed", frameSizes[:len(frameSizes)-1], 2, nil, nil, newThicketMixed},
	{"rooms", []int{roomAgents}, 1,
		func(agents int) simulation { return newRooms(agents, newFlatRoom) },
		func(agents int) simulation { return newRooms(agents, newDonburiCrowd) },
		func(agents int, o ecs.Options) simulation {
			return newRooms(agents, func(room crowdScene) simulation { return newThicketCrowd(room, o) })
		}},
}

// player is one way to play a scene.
type player struct {
	name  string
	start func(agents int) simulation
}

func (s frameScene) players() []player {
	if s.flat == nil {
		return s.thickets()
	}
	list := append([]player{{"impl=flat/workers=1", s.flat}, {"impl=donburi/workers=1", s.donburi}}, s.thickets()...)
	if s.name == "crowd" {
		list = append(list, player{"impl=plain/workers=1", func(agents int) simulation {
			return newPlainCrowd(newCrowdScene(agents), ecs.Options{Workers: 1})
		}})
	}
	return list
}

func (s frameScene) thickets() (list []player) {
	for _, storage := range storages {
		for workers := 1; workers <= s.mostWorkers; workers++ {
			list = append(list, player{fmt.Sprintf("impl=%s/workers=%d", storage.impl, workers), func(agents int) simulation {
				return s.thicket(agents, ecs.Options{Workers: workers, Dense: storage.dense})
			}})
		}
	}
	return list
}

// enoughForTwoWorkers also fills a whole number of rooms.
const enoughForTwoWorkers = 340 * guardsPerRoom

func TestAllImplementationsPlayTheSameFrames(t *testing.T) {
	const agents, frames = enoughForTwoWorkers, 150
	for _, scene := range frameScenes {
		t.Run(scene.name, func(t *testing.T) {
			players := scene.players()
			games := make([]simulation, len(players))
			for i, p := range players {
				games[i] = p.start(agents)
				defer games[i].close()
			}
			sightings := 0
			for frame := range frames {
				for _, game := range games {
					stepFrame(game)
				}
				for agent := range agents {
					wantPosition, wantTarget := games[0].observe(agent)
					for i := 1; i < len(games); i++ {
						if position, target := games[i].observe(agent); position != wantPosition || target != wantTarget {
							t.Fatalf("%s, frame %d: agent %d is at %v with target %d, want %v and %d as in %s",
								players[i].name, frame, agent, position, target, wantPosition, wantTarget, players[0].name)
						}
					}
					if wantTarget != noTarget {
						sightings++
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
	for _, scene := range frameScenes {
		if scene.name == "churn" { // donburi allocates each new component
			continue
		}
		for _, p := range scene.thickets() {
			s := p.start(enoughForTwoWorkers)
			for range warmFrames {
				stepFrame(s)
			}
			if allocations := testing.AllocsPerRun(windowFrames, func() { stepFrame(s) }); allocations != 0 {
				t.Errorf("%s, %s: %v allocations a frame", scene.name, p.name, allocations)
			}
			s.close()
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	benchmarkLevel(b)
	for _, agents := range slices.Concat(frameSizes, []int{roomAgents}) {
		for _, scene := range frameScenes {
			if !slices.Contains(scene.sizes, agents) {
				continue
			}
			for _, p := range scene.players() {
				b.Run(fmt.Sprintf("scene=%s/%s/agents=%d", scene.name, p.name, agents), func(b *testing.B) {
					measureWindows(b, agents, func() simulation { return p.start(agents) })
				})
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
	var unstaged bool
	for b.Loop() {
		b.StopTimer()
		frames = slices.Grow(frames, windowFrames)
		empty := settledHeap()
		s := start()
		_, unstaged = s.(rooms)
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
		if !unstaged {
			b.ReportMetric(perAgent(stages[i]), name+"-ns/agent")
		}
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
