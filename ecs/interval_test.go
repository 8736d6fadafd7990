package ecs_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

// diary is what an agent's only action has seen.
type diary struct {
	frames  []int
	starts  int
	elapsed time.Duration // summed
	latest  time.Duration // the clock at its latest tick
}

var diaries = donburi.NewComponentType[diary]().SetName("Diary")

func (g *game) diarist() *bt.Tree {
	return compile(batch(func(b *ecs.Batch) {
		column := ecs.Need(b, diaries)
		for _, row := range b.Rows() {
			d := column.At(row)
			d.frames, d.elapsed, d.latest = append(d.frames, g.frame), d.elapsed+b.Elapsed(row), g.Now()
			if b.Agent(row).Entering() {
				d.starts++
			}
		}
		b.SetAll(bt.Running)
	}))
}

func every(interval uint16, entry *donburi.Entry) *donburi.Entry {
	components.Brain.Get(entry).Interval = interval
	return entry
}

// wantPace checks that an agent had its turns evenly in the last frames.
func (g *game) wantPace(t *testing.T, entry *donburi.Entry, interval, frames int) {
	t.Helper()
	all := diaries.Get(entry).frames
	first, _ := slices.BinarySearch(all, g.frame-frames)
	got := all[first:]
	even := len(got) == frames/interval
	for i := 1; i < len(got); i++ {
		even = even && got[i]-got[i-1] == interval
	}
	if !even {
		t.Fatalf("%v with interval %d was ticked in frames %v of the %d before %d", entry.Entity(), interval, got, frames, g.frame)
	}
}

func TestIntervalsAreStaggeredEvenly(t *testing.T) {
	const agents = 2400
	for _, stride := range []int{1, 2, 3, 4, 10} {
		for _, interval := range []int{2, 3, 4, 20} {
			g := newGame()
			tree, other := g.diarist(), compile(bt.Wait(time.Hour))
			var slow []*donburi.Entry
			for range agents {
				slow = append(slow, every(uint16(interval), g.spawn(tree, diaries)))
				for range stride - 1 {
					g.spawn(other)
				}
			}
			g.run(2 * interval)
			load := make([]int, interval)
			for _, entry := range slow {
				g.wantPace(t, entry, interval, 2*interval)
				load[diaries.Get(entry).frames[0]]++
			}
			if slices.Max(load)-slices.Min(load) > agents/interval/10 {
				t.Errorf("one entity in %d, interval %d: agents in each frame are %v", stride, interval, load)
			}
		}
	}
}

func TestElapsedAddsUpToTheClockThroughChangesOfInterval(t *testing.T) {
	g, r := newGame(), rand.New(rand.NewPCG(1, 2))
	tree := g.diarist()
	born := map[*donburi.Entry]time.Duration{}
	var all []*donburi.Entry
	for frame := range 200 {
		entry := g.spawn(tree, diaries)
		all, born[entry] = append(all, entry), g.Now()
		if frame > 10 {
			every(uint16(r.IntN(9)), entry)
			every(uint16(r.IntN(9)), all[r.IntN(len(all))])
		}
		g.Tick(time.Duration(r.IntN(50)) * time.Millisecond)
	}
	g.run(8)
	for _, entry := range all {
		if d := diaries.Get(entry); d.starts != 1 || d.elapsed != d.latest-born[entry] {
			t.Fatalf("%v started %d times and saw %v pass, want once and %v", entry.Entity(), d.starts, d.elapsed, d.latest-born[entry])
		}
	}
}

func TestElapsedLeavesOutTimeAsleep(t *testing.T) {
	for _, interval := range []uint16{1, 5} {
		g := newGame()
		entry := every(interval, g.spawn(g.diarist(), diaries))
		g.run(10)
		diaries.SetValue(entry, diary{})
		g.Sleep(entry.Entity(), 30*step)
		g.run(39)
		if d := diaries.Get(entry); d.elapsed != 10*step || d.starts != 0 {
			t.Errorf("interval %d: got %+v, want ten steps and no restart", interval, d)
		}
	}
}

// The admission checks a full chunk that lies in donburi's order by its handles alone.
func TestFullChunksNoticeEveryChangeToABrain(t *testing.T) {
	type result struct{ interval, starts int }
	for name, change := range map[string]func(victim, other *donburi.Entry) result{
		"interval":   func(v, _ *donburi.Entry) result { every(4, v); return result{4, 1} },
		"interval 1": func(v, _ *donburi.Entry) result { every(1, v); return result{1, 1} },
		"own copy": func(v, _ *donburi.Entry) result {
			same := components.Brain.GetValue(v)
			same.Interval = 2
			components.Brain.Set(v, &same)
			return result{2, 1}
		},
		"another's copy": func(v, other *donburi.Entry) result {
			components.Brain.SetValue(v, components.Brain.GetValue(other))
			return result{1, 2}
		},
		"move":              func(v, _ *donburi.Entry) result { v.AddComponent(health); return result{1, 1} },
		"move and interval": func(v, _ *donburi.Entry) result { every(3, v).AddComponent(health); return result{3, 1} },
		"move and back": func(v, _ *donburi.Entry) result {
			v.AddComponent(health)
			v.RemoveComponent(health)
			return result{1, 1}
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, place := range []int{0, 1, 100, 255, 256, 511, 767} {
				g := newGame()
				tree := g.diarist()
				all := make([]*donburi.Entry, 3*bt.ChunkSize)
				for i := range all {
					all[i] = g.spawn(tree, diaries)
				}
				g.run(3)
				changed := change(all[place], all[place^1])
				g.run(12)
				for i, entry := range all {
					want := result{1, 1}
					if i == place {
						want = changed
					}
					g.wantPace(t, entry, want.interval, 12)
					if starts := diaries.Get(entry).starts; starts != want.starts {
						t.Fatalf("after a change to agent %d, agent %d started %d times, want %d", place, i, starts, want.starts)
					}
				}
				every(0, all[place])
				g.run(4)
				g.wantPace(t, all[place], 1, 4)
			}
		})
	}
}

func TestPitfallCooldownLastsItsLengthOnASlowAgent(t *testing.T) {
	g := newGame()
	var fired []int
	every(20, g.spawn(compile(bt.Cooldown(time.Second, do(func(*ecs.Agent) { fired = append(fired, g.frame) })))))
	g.run(180)
	if len(fired) != 3 || fired[1]-fired[0] != 60 || fired[2]-fired[1] != 60 {
		t.Errorf("fired in frames %v, want three times, 60 apart", fired)
	}
}

func TestPitfallTimersEndAtASlowAgentsFirstTurnAfterTheDeadline(t *testing.T) {
	for _, timer := range []bt.Node{bt.Wait(time.Second), bt.Sleep(time.Second), bt.Invert(bt.Timeout(time.Second, bt.WaitForEvent("never")))} {
		for interval, want := range map[uint16]int{20: 60, 25: 75} {
			g := newGame()
			var at []int
			note := do(func(*ecs.Agent) { at = append(at, g.frame) })
			every(interval, g.spawn(compile(bt.MemSequence(note, timer, note))))
			if g.run(110); len(at) < 2 || at[1]-at[0] != want {
				t.Errorf("interval %d: began and ended in frames %v, want %d apart", interval, at, want)
			}
		}
	}
}
