package systems_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
)

// timers start a timer in an agent's next tick, and return how to tell that it has ended.
func timers(s *stage, d time.Duration) map[string]func() bool {
	ticks := func(root func(count bt.Node) bt.Node, want int) func() bool {
		got := 0
		s.add(treeOf(root(btecs.Action("Count", func(*btecs.Agent) bt.Status { got++; return bt.Success }))), vec{})
		return func() bool { return got >= want }
	}
	hits, woke := 0, 0
	leaves.Hits.Handle(s.World, func(donburi.Entity, leaves.Hit) { hits++ })
	addIntruder(s.world, vec{})
	s.add(treeOf(leaves.Attack().With(leaves.AttackParams{Interval: bt.Lit(d)})), vec{})
	walker := s.add(treeOf(leaves.Patrol().With(leaves.PatrolParams{Points: bt.Lit([]vec{{}, {X: 9}}), Pause: bt.Lit(d)})), vec{})
	s.add(treeOf(btecs.Action("Nap", func(a *btecs.Agent) bt.Status { woke++; s.Sleep(a.Entity(), d); return bt.Success })), vec{})
	return map[string]func() bool{
		"Wait":        ticks(func(count bt.Node) bt.Node { return bt.MemSequence(bt.Wait(d), count) }, 1),
		"Sleep":       ticks(func(count bt.Node) bt.Node { return bt.MemSequence(bt.Sleep(d), count) }, 1),
		"Timeout":     ticks(func(count bt.Node) bt.Node { return bt.MemSelector(bt.Timeout(d, leaves.Idle()), count) }, 1),
		"Cooldown":    ticks(func(count bt.Node) bt.Node { return bt.Cooldown(d, count) }, 2),
		"World.Sleep": func() bool { return woke > 1 },
		"Attack":      func() bool { return hits > 1 },
		"Patrol":      func() bool { return components.Intent.Get(walker).Move },
	}
}

func TestEveryTimerEndsInTheRightFrame(t *testing.T) {
	for _, perSecond := range []time.Duration{30, 50, 60, 144, 240} {
		for _, d := range []time.Duration{time.Second, 26 * time.Second, time.Hour, 72 * time.Hour} {
			s, step := newStage(t, btecs.Options{}), time.Second/perSecond
			ended := timers(s, d)
			mindful := s.add(treeOf(bt.Sequence(leaves.Remembers().With(leaves.RemembersParams{Within: bt.Lit(d)}), leaves.Idle())), vec{X: 99})
			components.Memory.SetValue(mindful, components.MemoryData{Time: step, Known: true})
			s.Step(step)
			s.Step(time.Duration(int64(d.Seconds())*int64(perSecond)-2) * step)
			for late := -1; late <= 1; late++ {
				s.Step(step)
				for name, ended := range ended {
					if ended() != (late >= 0) {
						t.Errorf("%s of %v at %d a second: ended is %v in frame %+d", name, d, perSecond, ended(), late)
					}
				}
				if remembers := s.Action(mindful.Entity()) != ""; remembers != (late <= 0) {
					t.Errorf("Remembers for %v at %d a second is %v in frame %+d", d, perSecond, remembers, late)
				}
			}
		}
	}
}

func TestTheLongestDurationMeansNever(t *testing.T) {
	s := newStage(t, btecs.Options{})
	s.Step(time.Hour)
	ended := timers(s, math.MaxInt64)
	s.run(2)
	s.Step(100 * 365 * 24 * time.Hour)
	for name, ended := range ended {
		if ended() {
			t.Errorf("%s has ended", name)
		}
	}
}

func TestAStepThatTheClockCannotTakeChangesNothing(t *testing.T) {
	s := newStage(t, btecs.Options{})
	s.run(1)
	scaled := func(scale float64) func() {
		game := ecs.NewECS(s.world)
		game.Time.SetTimeScale(scale)
		return func() { s.Update(game) }
	}
	for name, do := range map[string]func(){
		"Step": func() { s.Step(math.MaxInt64) }, "Tick": func() { s.Tick(math.MaxInt64 - step) },
		"an infinite scale": scaled(math.Inf(1)), "a NaN scale": scaled(math.NaN()), "a huge scale": scaled(1e15),
	} {
		func() {
			defer func() {
				if said := fmt.Sprint(recover()); !strings.Contains(said, "the clock") || s.Now() != step {
					t.Errorf("%s: %s, and the clock reads %v", name, said, s.Now())
				}
			}()
			do()
		}()
	}
	s.run(1)
}

func TestAddVarStopsAtTheEndOfTheRange(t *testing.T) {
	count, span := bt.NewVar("count", math.MinInt+1), bt.NewVar("span", time.Hour)
	s := newStage(t, btecs.Options{})
	e := s.add(treeOf(bt.Sequence(bt.AddVar(count, bt.Lit(-2)), bt.AddVar(span, span.Param()))), vec{})
	s.run(70)
	if a := s.Agent(e.Entity()); count.Get(a) != math.MinInt || span.Get(a) != math.MaxInt64 {
		t.Errorf("got %d and %v", count.Get(a), span.Get(a))
	}
}
