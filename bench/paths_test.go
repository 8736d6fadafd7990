package bench

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/systems"
)

const levelSide = 1024

// newLevel returns rooms of 16 cells with a doorway in each wall, or a city of blocks of many sizes.
func newLevel(name string) *nav.Grid {
	level, r := nav.NewGrid(levelSide, levelSide, nav.Options{}), rand.New(rand.NewPCG(1, 1))
	for i := 0; name == "rooms" && i < levelSide*levelSide; i++ {
		x, y := i%levelSide, i/levelSide
		level.SetBlocked(x, y, x%16 == 0 && y%16/2 != 2 || y%16 == 0 && x%16/2 != 5)
	}
	for i := 0; name == "city" && i < 900; i++ {
		left, top, width, height := r.IntN(levelSide), r.IntN(levelSide), 4+r.IntN(36), 4+r.IntN(36)
		for k := range width * height {
			level.SetBlocked(min(left+k%width, levelSide-1), min(top+k/width, levelSide-1), true)
		}
	}
	return level
}

func journeysIn(level *nav.Grid, count int) (all []journey) {
	for r := rand.New(rand.NewPCG(2, 2)); len(all) < count; {
		j := journey{level.Center(r.IntN(levelSide), r.IntN(levelSide)), level.Center(r.IntN(levelSide), r.IntN(levelSide))}
		if _, ok := level.Reach(j.from, j.to, 0.3, 0); ok && level.Sees(j.from, j.from) {
			all = append(all, j)
		}
	}
	return all
}

// BenchmarkPaths sets everyone off at once for goals of their own. 300 hurry until all have arrived; 10,000 walk for ten seconds.
// Runs are alike, so each frame's time is its least over the iterations, which leaves out the machine's hiccups.
func BenchmarkPaths(b *testing.B) {
	for _, name := range []string{"city", "rooms"} {
		for _, c := range []struct {
			agents, frames int
			speed          float64
		}{{300, 9000, 20}, {10_000, 600, 4}} {
			b.Run(fmt.Sprintf("level=%s/agents=%d", name, c.agents), func(b *testing.B) {
				var least []time.Duration
				for b.Loop() {
					times := playPaths(b, name, c.agents, c.frames, c.speed)
					for i := range least {
						times[i] = min(times[i], least[i])
					}
					least = times
				}
				slices.Sort(least)
				b.ReportMetric(float64(least[len(least)/2])/float64(c.agents), "ns/agent")
				b.ReportMetric(float64(least[len(least)-1])/float64(least[len(least)/2]), "worst/median")
			})
		}
	}
}

func playPaths(b *testing.B, name string, agents, frames int, speed float64) (times []time.Duration) {
	level, start := newLevel(name), time.Now()
	level.Prepare()
	b.ReportMetric(float64(time.Since(start).Milliseconds()), "build-ms")
	all := journeysIn(level, agents)
	ai, positions := setOut(all, level, 1, components.MoverData{Speed: speed, Radius: 0.3})
	ai.Step(time.Second / 60) // which starts the agents
	mostOff, allOff := 0, 0
	for frame, arrived := 2, 0; frame <= frames && arrived < agents; frame++ {
		start, standing := time.Now(), 0
		ai.Step(time.Second / 60)
		times, arrived = append(times, time.Since(start)), 0
		for i, p := range positions {
			if *p == all[i].from {
				standing++
			} else if p.Sub(all[i].to).Magnitude() < 0.1 {
				arrived++
			}
		}
		if standing > agents/20 {
			mostOff = frame
		}
		if standing > 0 {
			allOff = frame
		}
	}
	ai.Close()
	with := liveHeap()
	if err := level.UnmarshalBinary(tinyLevel); err != nil {
		b.Fatal(err)
	}
	b.ReportMetric((float64(with)-float64(liveHeap()))/(1<<20), "MiB")
	runtime.KeepAlive(ai)
	b.ReportMetric(float64(mostOff+1), "frames-95%")
	b.ReportMetric(float64(allOff+1), "frames-all")
	return times
}

// BenchmarkFork opens a room on a shared level of 256 by 256 cells. A new one plays a frame with 30 agents. The others play
// ten seconds, with doors and bodies of three widths, and the last lays mud too. The memory includes the world's.
func BenchmarkFork(b *testing.B) {
	const side, rooms = 256, 20
	level := nav.NewGrid(side, side, nav.Options{})
	for i := range side * side {
		x, y := i%side, i/side
		level.SetBlocked(x, y, x%16 == 0 && y%16/4 != 1 || y%16 == 0 && x%16/4 != 2)
	}
	level.Prepare(0.8, 1.3)
	var all []journey
	for r := rand.New(rand.NewPCG(2, 2)); len(all) < 30; {
		all = append(all, journey{level.Center(r.IntN(16)*16+8, r.IntN(16)*16+8), level.Center(r.IntN(16)*16+8, r.IntN(16)*16+8)})
	}
	open := func(frames int, mud float64) *systems.Systems {
		grid := level.Fork()
		ai, _ := setOut(all, grid, 1, components.MoverData{Speed: 4, Radius: 0.3})
		for frame := range frames {
			if door := frame / 40; frame%40 == 1 {
				for y := range 4 {
					grid.SetBlocked(32+door%8*16, 36+door%8*16+y, door < 8)
				}
				grid.SetCost(40, 40+door, mud)
				grid.Next(all[door].from, all[door].to, 0.8)
				grid.Next(all[door].from, all[door].to, 1.3)
			}
			ai.Step(time.Second / 60)
		}
		return ai
	}
	for _, c := range []struct {
		name   string
		frames int
		mud    float64
	}{{"new", 1, 1}, {"doors", 600, 1}, {"mud", 600, 3}} {
		b.Run("room="+c.name, func(b *testing.B) {
			for b.Loop() {
				open(c.frames, c.mud).Close()
			}
			before, kept := liveHeap(), make([]*systems.Systems, rooms)
			for i := range kept {
				kept[i] = open(c.frames, c.mud)
			}
			b.ReportMetric((float64(liveHeap())-float64(before))/rooms/(1<<10), "KiB")
			runtime.KeepAlive(kept)
		})
	}
}

// tinyLevel takes a level's place, to see how much memory that frees.
var tinyLevel, _ = nav.NewGrid(1, 1, nav.Options{}).MarshalBinary()
