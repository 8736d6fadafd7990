package live_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

// story writes spans one a line: frames, mode, and each node's outcome, with + if it was entered.
func story(spans []span) string {
	var text strings.Builder
	for _, s := range spans {
		fmt.Fprintf(&text, "\n%d-%d %s", s.From, s.To, s.Mode)
		for _, e := range s.Events {
			fmt.Fprintf(&text, " %s%d%c", strings.Repeat("+", e>>2&1), e>>3, "SFRH"[e&3])
		}
	}
	return text.String()
}

func TestTheTimelineFollowsAnAgentThroughSleepSwapsReloadsAndDeath(t *testing.T) {
	play(t, func(t *testing.T, g *game) {
		g.spawn(sheep, "")
		e := g.spawn(sheep, "dolly")
		g.run(1)
		g.core.Selected = e // as a click in the overlay does
		g.poll(nil)
		g.run(3)
		g.ask("set", object{"agent": key(e), "path": "fear", "value": "1"}, nil)
		g.run(1)
		g.Sleep(e, 3*step)
		g.run(2)
		components.Brain.SetValue(g.Entry(e), components.NewBrain(bt.MustCompile("ghost", endless("Haunt"))))
		g.run(1)
		g.poll(nil)
		if err := g.Reload(bt.MustCompile("ghost", bt.Sequence(endless("Moan")))); err != nil {
			t.Fatal(err)
		}
		g.run(1)
		g.Donburi().Remove(e)
		g.run(5)
		s := g.poll(nil)
		const want = `
1-1 joined 0R 4R
2-4 ticked +2F +1F 4R 0R
4-4 changed 0R 4R
5-5 ticked +2S +3R +1R 4H 0R
6-7 asleep 0R 1R 3R
8-8 stopped 3H 1H 0H
8-8 ticked +0R
8-8 stopped 0H
8-8 changed
9-9 ticked +1R +0R
10-10 stopped 1H 0H
11-11 gone`
		if got := story(s.Timeline.Spans); got != want {
			t.Fatalf("got%s\nwant%s", got, want)
		}
		if s.Agent.Alive || s.Agent.Name != "dolly" {
			t.Errorf("the dead agent is %+v", s.Agent)
		}
		if before, after := s.Timeline.Spans[1].Values[0].Value, s.Timeline.Spans[2].Values[0].Value; before != "0" || after != "1" {
			t.Errorf("fear went from %s to %s", before, after)
		}
		var shape struct{ Nodes []struct{ Type string } }
		if g.ask("tree", object{"tree": s.Timeline.Spans[6].Tree}, &shape); shape.Nodes[0].Type != "Haunt" {
			t.Errorf("the replaced tree is %v", shape)
		}
	})
}

func TestTheTimelineIsBoundedAndSentInPieces(t *testing.T) {
	play(t, func(t *testing.T, g *game) {
		e := g.spawn(sheep, "")
		components.Brain.Get(g.Entry(e)).Interval = 2
		g.watch(e)
		g.run(10_000)
		all := g.poll(nil).Timeline
		if len(all.Spans) >= 3600 {
			t.Errorf("one answer held all %d spans", len(all.Spans))
		}
		for {
			// An answer starts with the span asked from, which may have grown.
			more := g.poll(object{"timeline": all.ID, "since": all.Spans[len(all.Spans)-1].Seq}).Timeline.Spans[1:]
			if len(more) == 0 {
				break
			}
			all.Spans = append(all.Spans, more...)
		}
		first, last := all.Spans[0], all.Spans[len(all.Spans)-1]
		if len(all.Spans) != 3600 || first.From != 6401 || last.To != 10_000 || first.Seq != all.Oldest {
			t.Fatalf("%d spans, of frames %d to %d", len(all.Spans), first.From, last.To)
		}
		g.run(2)
		news := g.poll(object{"timeline": all.ID, "since": last.Seq}).Timeline.Spans
		if len(news) != 3 || news[0].Seq != last.Seq || !strings.Contains(story(news), "skipped 0R 4R") {
			t.Errorf("two frames later:%s", story(news))
		}
	})
}

func TestVariablesAreShownAndSetAsFilesWriteThem(t *testing.T) {
	play(t, func(t *testing.T, g *game) {
		nap, foe, alarm := bt.NewVar("nap", time.Second), bt.NewVar("foe", ecs.Ref{}), bt.NewWorldVar("alarm", false)
		e := g.spawn(bt.MustCompile("cat", endless("Sit", nap, foe, alarm, bt.NewVar("nan", math.NaN()), bt.NewVar("long", make([]int, 5000)))), "")
		foe.Set(g.Agent(e), ecs.Ref{Entity: e})
		g.watch(e)
		g.ask("set", object{"agent": key(e), "path": "nap", "value": `"1.5s"`}, nil)
		g.ask("set", object{"path": "alarm", "value": "true"}, nil)
		for text, want := range map[string]string{"7": "with a unit", "soon": "of type duration", "": "of type duration"} {
			if got := g.try("set", object{"agent": key(e), "path": "nap", "value": text}, nil); !strings.Contains(got, want) {
				t.Errorf("%q: got %q, want %q", text, got, want)
			}
		}
		if nap.Get(g.Agent(e)) != 1500*time.Millisecond || !alarm.Get(g.World) {
			t.Error("the game does not see the new values")
		}
		s := g.poll(nil)
		want := []variable{
			{"nap", "duration", `"1.5s"`, false}, {"foe", "entity", "entity 1", true},
			{"nan", "number", "NaN", true}, {"long", "[]int", "5000 entries", true}, {"alarm", "bool", "true", false},
		}
		if got := append(s.Variables, s.World...); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestTimeIsChargedToTheNodeThatSpentIt(t *testing.T) {
	play(t, func(t *testing.T, g *game) {
		slow := func(d time.Duration) bt.Node {
			return ecs.Condition("Slow", func(*ecs.Agent) bool { time.Sleep(d); return true }) // on the bubble's clock
		}
		pondered := ecs.Score("Ponder", func(*ecs.Agent) float64 { time.Sleep(3 * time.Microsecond); return 1 })
		tree := bt.MustCompile("snail", bt.Sequence(slow(time.Microsecond), bt.Utility(0, bt.Scored(pondered, slow(5*time.Microsecond)))))
		g.watch(g.spawn(tree, ""))
		g.spawn(tree, "")
		g.run(1)
		request := object{"population": g.poll(nil).Trees[0].ID}
		g.poll(request)
		g.run(40)
		var s struct {
			Population struct{ Nodes []struct{ Nanos float64 } }
		}
		g.ask("poll", request, &s)
		if got := fmt.Sprint(s.Population.Nodes); got != "[{0} {2000} {6000} {10000}]" {
			t.Errorf("nanoseconds a frame: %s", got)
		}
	})
}

type agentList struct {
	Agents []struct{ Key, Name, Action string }
	More   bool
}

func TestThePopulationIsCountedExactly(t *testing.T) {
	play(t, func(t *testing.T, g *game) {
		const agents, frames = 10_000, 12 // enough for two workers
		random, flock := rand.New(rand.NewPCG(1, 2)), make([]donburi.Entity, agents)
		for i := range flock {
			flock[i] = g.spawn(sheep, "")
		}
		g.run(1)
		tree := g.poll(nil).Trees[0].ID
		g.poll(object{"population": tree})
		var hide, graze tally
		for range frames {
			hide.Now, graze.Now = 0, 0
			for _, e := range flock {
				was, is := fear.Get(g.Agent(e)), float64(random.IntN(4)/3)
				fear.Set(g.Agent(e), is)
				chosen, other := &graze, &hide
				if is > 0 {
					chosen, other = other, chosen
				}
				chosen.Now++
				chosen.Ticks++
				if was != is {
					other.Halts++
				}
			}
			g.run(1)
		}
		want := []tally{{hide.Now, agents * frames, hide.Ticks, graze.Ticks, 0}, hide, graze, {}}
		if got := g.poll(object{"population": tree}).Population.Nodes[2:]; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
		var list agentList
		g.ask("agents", object{"tree": tree, "node": 2}, &list)
		for _, a := range list.Agents {
			if a.Action != "Hide" {
				t.Fatalf("%v is listed as scared", a)
			}
		}
		if len(list.Agents) != 100 || !list.More {
			t.Errorf("%d agents are listed; more: %v", len(list.Agents), list.More)
		}
		g.ask("reset", object{"tree": tree}, nil)
		if got := g.poll(object{"population": tree}).Population.Nodes[3]; got != (tally{Now: hide.Now}) {
			t.Errorf("after a reset: %v", got)
		}
		if err := g.Reload(bt.MustCompile("sheep", endless("Bleat"))); err != nil {
			t.Fatal(err)
		}
		g.run(1)
		if got := g.poll(object{"population": tree}).Population; got.Tree == tree || !slices.Equal(got.Nodes, []tally{{Now: agents, Ticks: agents}}) {
			t.Errorf("after a reload: %v", got)
		}
	})
}

func TestAgentsAreFoundByNameTreeAndId(t *testing.T) {
	play(t, func(t *testing.T, g *game) {
		g.spawn(sheep, "Dolly")
		g.spawn(sheep, "Doll")
		shaun, dead := g.spawn(sheep, "Shaun"), g.spawn(sheep, "Mutton")
		g.spawn(bt.MustCompile("wolf", endless("Prowl")), "Akela")
		g.run(1)
		g.Donburi().Remove(dead)
		for query, want := range map[string]string{
			"": "DollyDollShaunAkela", " dOLL": "DollDolly", "ol": "DollyDollAkela", "SHEEP": "DollyDollShaun",
			fmt.Sprint("#", shaun.Id()): "Shaun", "mutton": "",
		} {
			var list agentList
			g.ask("agents", object{"query": query}, &list)
			got := ""
			for _, a := range list.Agents {
				got += a.Name
			}
			if got != want {
				t.Errorf("%q finds %q, want %q", query, got, want)
			}
		}
	})
}

func TestNothingFollowsAnAgentsRemoval(t *testing.T) {
	play(t, func(t *testing.T, g *game) {
		e := g.spawn(sheep, "")
		g.run(1)
		g.watch(e)
		g.Sleep(e, 9*step)
		g.spawn(bt.MustCompile("wolf", ecs.Define(ecs.Leaf[ecs.None, ecs.None]{Name: "Eat", Tick: func(a *ecs.Agent, _, _ *ecs.None) bt.Status {
			a.Defer(func() { g.Donburi().Remove(e) })
			return bt.Running
		}})), "")
		g.run(3)
		if got, want := story(g.poll(nil).Timeline.Spans), "\n1-1 joined 0R 4R\n2-2 gone"; got != want {
			t.Errorf("got%s\nwant%s", got, want)
		}
	})
}
