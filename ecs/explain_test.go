package ecs_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
)

type stomachData struct{ Food float64 }

var stomach = donburi.NewComponentType[stomachData](stomachData{Food: 29.99999}).SetName("Stomach")

func witnesses(t *testing.T, root bt.Node, names ...string) (*ecs.World, []donburi.Entity) {
	ai, tree := ecs.NewWorld(donburi.NewWorld(), ecs.Options{Workers: 2}), bt.MustCompile("t", root)
	t.Cleanup(ai.Close)
	all := ai.Donburi().CreateMany(len(names), components.Brain, components.Name, components.Target, stomach)
	for i, e := range all {
		components.Brain.SetValue(ai.Entry(e), components.NewBrain(tree))
		components.Name.SetValue(ai.Entry(e), names[i])
	}
	return ai, all
}

func TestExplainGivesEachNodesReason(t *testing.T) {
	mood, urge, idle := bt.NewVar("mood", "calm"), bt.NewVar("urge", 0.25), leaves.Idle()
	food := ecs.Fields("Stomach", stomach)
	is := func(text string) bt.Param[bool] { return bt.Expr[bool](text, food, mood, urge) }
	for want, root := range map[string]bt.Node{
		`CompareVar (mood "calm" != "calm") is false`:                                    bt.CompareVar(mood, "!=", bt.Lit("calm")),
		`Check (Stomach.Food 29.99999 >= 30 || target.Stomach.Food (none) > 1) is false`: bt.Check(is("Stomach.Food >= 30 || target.Stomach.Food > 1")),
		`Check (min(urge 0.25, random(1, 2)) > 1) is false`:                              bt.Check(is("min(urge, random(1, 2)) > 1")),
		`Check (now 2 > 1m) is false`:                                                    bt.Check(is("now > 1m")),
		`Check (target (none) != nil) is false`:                                          bt.Check(is("target != nil")),
		"Full is false: Stomach.Food 29.99999":                                           ecs.Test("Full", stomach, func(s *stomachData) bool { return s.Food > 50 }),
		"Cooldown (duration 5s) failed: it cools down for 4s":                            bt.Cooldown(5*time.Second, bt.Succeed()),
		"failed: it is used up":                                                          bt.Limit(1, bt.Succeed()),
		"failed: its time is up":                                                         bt.Timeout(time.Second, idle),
		"frame 1. It has no target.\nWait (duration 3s) is running: it waits for 3s":     bt.Wait(3 * time.Second),
		`When (event "hit") failed: the event has not come`:                              bt.When("hit", idle),
		"failed: no token is free; held by first":                                        bt.Token("melee", 1, idle),
		"eat scores 0.5 by urge 0.25 * 2, the best\n  Idle scores 0.1\n":                 bt.Utility(0, bt.Scored(bt.Expr[float64]("urge * 2", urge), bt.Named("eat", idle)), bt.Scored(0.1, idle)),
		"Idle scores 1, and is fallen back on":                                           bt.Fallback(bt.Utility(0, bt.Scored(2, bt.Fail()), bt.Scored(1, idle))),
		"goes on: the best is not ahead by more than the margin, 0.5": bt.Sequence(bt.AddVar(urge, bt.Lit(0.25)),
			bt.Utility(0.5, bt.Scored(0.6, idle), bt.Scored(urge, idle))),
		"c would take over on the event \"hit\"\n  c takes over, when urge 0.25 > 0\n  b was halted\n  c is running": bt.States(
			[]bt.Transition{{To: "c", Event: "hit"}, {From: "b", To: "c", When: is("urge > 0")}, {From: "a", To: "b"}},
			bt.Named("a", idle), bt.Named("b", idle), bt.Named("c", idle)),
	} {
		ai, agents := witnesses(t, root, "first", "second")
		ai.Record(agents[1])
		ai.Tick(time.Second)
		ai.Tick(time.Second)
		if got := ai.Explain(agents[1]); !strings.Contains(got, want) {
			t.Errorf("got\n%s\nwant in it\n%s", got, want)
		}
	}
}

func TestExplainLooksBackAndSaysWhatItCannotKnow(t *testing.T) {
	ai, agents := witnesses(t, bt.MemSequence(bt.Wait(time.Second), bt.Sleep(time.Hour)), "a")
	e := agents[0]
	ai.Tick(time.Second)
	unrecorded, stop := ai.Explain(e), ai.Record(e)
	for range 9 {
		ai.Tick(time.Second)
	}
	for got, want := range map[string]string{
		unrecorded: "Wait (duration 1s) is running\nFor the reasons, call Record", ai.Explain(e): "In frame 10, a is asleep. Its last tick was in frame 2.",
		ai.ExplainFrame(e, 2): "Wait (duration 1s) succeeded", ai.ExplainFrame(e, 0): "Frame 0 is not recorded", ai.Explain(donburi.Null): "removed",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("got\n%s\nwant in it\n%s", got, want)
		}
	}
	if stop(); !strings.Contains(ai.Explain(e), "call Record") {
		t.Error("the recording goes on")
	}
}

func TestObserversHearOfEachNodeOldestAgentFirst(t *testing.T) {
	names := make([]string, 9000)
	ai, agents := witnesses(t, bt.Selector(bt.OnEvent("go"), leaves.Idle()), names...)
	var own []string
	var order []donburi.Entity
	ai.ObserveAgent(agents[300], func(e ecs.NodeEvent) {
		own = append(own, fmt.Sprintf("%s %v %v %v", e.Node.Type(), e.Status == bt.Success, e.Entered, e.Halted))
	})
	var stop func()
	stop = ai.ObserveTree("t", func(e ecs.NodeEvent) {
		if e.Node.Index() == 0 {
			if order = append(order, e.Entity); len(order) == len(agents)+1 {
				stop()
			}
		}
	})
	ai.Tick(time.Second)
	ai.Signal(agents[300], "go")
	ai.Tick(time.Second)
	const want = "OnEvent false true false, Idle false true false, Selector false true false, " +
		"OnEvent true true false, Idle false false true, Selector true false false"
	if got := strings.Join(own, ", "); got != want || !slices.Equal(order, append(agents, agents[0])) {
		t.Errorf("got %s, and %d roots", got, len(order))
	}
}

func TestRecordingChangesNothing(t *testing.T) {
	plain, recorded := newVillage(t), newVillage(t)
	for _, e := range recorded.entities[1:] {
		recorded.Record(e)
	}
	plain.run(200)
	if recorded.run(200); !bytes.Equal(plain.save(), recorded.save()) {
		t.Error("the saves differ")
	}
	for _, e := range recorded.entities[1:] {
		for frame := range uint64(200) {
			if got := recorded.ExplainFrame(e, frame); strings.Contains(got, "\x00") || strings.Contains(got, "%!") {
				t.Fatalf("got %q", got)
			}
		}
	}
}
