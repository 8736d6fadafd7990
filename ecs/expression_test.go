package ecs_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

type vitalsData struct{ HP, Max float64 }

var (
	vitals       = donburi.NewComponentType[vitalsData]().SetName("Vitals")
	vitalsFields = ecs.Fields("Vitals", vitals)
)

func TestAnExpressionReadsTheAgentAndItsTargetInEitherStorage(t *testing.T) {
	for _, dense := range []bool{false, true} {
		g := newGameWith(ecs.Options{Dense: dense})
		s := newShelf(t, vitalsFields, g.action("Press", "R"), g.action("Rest", "R"))
		agent := g.spawn(s.tree("t", `"root": {"type": "If", "children": [
			{"type": "Check", "params": {"that": {"expr": "target.Vitals.HP < 0.5 * Vitals.Max && distance(target) <= 5"}}},
			{"type": "Press"}, {"type": "Rest"}]}`), vitals, components.Target, components.Position)
		victim := g.Entry(g.Donburi().Create(vitals, components.Position))
		vitals.Get(agent).Max, vitals.Get(victim).HP = 100, 49
		components.Position.SetValue(victim, components.Vec2{X: 3, Y: 4})
		g.expect(t, "+Rest")
		components.Target.Get(agent).Entity = victim.Entity()
		g.expect(t, "halt:Rest +Press", "Press")
		vitals.Get(victim).HP = 50
		g.expect(t, "halt:Press +Rest")
		vitals.Get(victim).HP = 0
		g.expect(t, "halt:Rest +Press")
		victim.Remove()
		g.expect(t, "halt:Press +Rest")
	}
}

func TestALeafGetsItsExpressionsAndIsHaltedWhenOneReadsWhatIsAbsent(t *testing.T) {
	type params struct{ Amount bt.Param[int] }
	var got []int
	leaf := ecs.Define(ecs.Leaf[params, ecs.None]{
		Name: "Note",
		Tick: func(a *ecs.Agent, p *params, _ *ecs.None) bt.Status {
			got = append(got, p.Amount.Get(a))
			return bt.Running
		},
		Halt: func(a *ecs.Agent, p *params, _ *ecs.None) { got = append(got, -p.Amount.Get(a)) },
	})
	g := newGame()
	agent := g.spawn(compile(leaf.With(params{bt.Expr[int]("Vitals.HP / 2", vitalsFields)})), vitals)
	for _, hp := range []float64{5, 9} {
		vitals.Get(agent).HP = hp
		g.run(1)
	}
	agent.RemoveComponent(vitals)
	if g.run(2); len(got) != 3 || got[0] != 2 || got[1] != 4 || got[2] != -4 {
		t.Errorf("got %v, want [2 4 -4]", got)
	}
}

func TestARandomWaitIsDrawnOnceAndOutlastsASave(t *testing.T) {
	finish := func(saveAt int) int {
		g := newGameWith(ecs.Options{Seed: 7})
		tree := compile(bt.MemSequence(bt.Wait(bt.Expr[time.Duration]("random(1, 2)")), g.action("Done", "R")))
		for g.spawn(tree); len(g.log) == 0; g.run(1) {
			if g.frame == saveAt {
				wantReport(t, g.load(t, g.save(t), tree), "{[] []}")
			}
		}
		return g.frame
	}
	if plain, saved := finish(-1), finish(30); plain != saved || plain <= 61 || plain > 121 {
		t.Errorf("it ends in frame %d, and with a save in frame %d", plain, saved)
	}
}

func TestAScoreThatReadsWhatIsAbsentLeavesItsChildOut(t *testing.T) {
	g := newGame()
	s := newShelf(t, vitalsFields, g.action("Hunt", "R"), g.action("Rest", "R"))
	agent := g.spawn(s.tree("t", `"root": {"type": "Utility", "params": {"scores": [{"expr": "target.Vitals.HP"}, {"expr": "-1"}]},
		"children": [{"type": "Hunt"}, {"type": "Rest"}]}`), vitals, components.Target)
	g.expect(t, "+Rest")
	components.Target.Get(agent).Entity = agent.Entity()
	g.expect(t, "halt:Rest +Hunt")
}

func TestAnAgentThatReadsTheTimeActsInTheFrameThatAWaitWould(t *testing.T) {
	const stale, rest = `{"expr": "now - Memory.Time >= 3s"}`, `{"type": "Wait", "name": "rest", "params": {"duration": "1h"}}`
	for _, root := range []string{
		`{"type": "MemSequence", "children": [{"type": "Wait", "params": {"duration": "3s"}}, {"type": "Go"}]}`,
		`{"type": "If", "children": [{"type": "Check", "params": {"that": ` + stale + `}}, {"type": "Go"}, ` + rest + `]}`,
		`{"type": "States", "params": {"transitions": [{"to": "go", "when": ` + stale + `}]}, "children": [` + rest + `, {"type": "Go", "name": "go"}]}`,
		`{"type": "MemSequence", "children": [{"type": "Wait", "params": {"duration": {"expr": "Memory.Time + 3s - now"}}}, {"type": "Go"}]}`,
	} {
		g := newGame()
		g.run(66)
		agent := g.spawn(newShelf(t, g.action("Go", "R")).tree("t", `"root": `+root), components.Memory)
		components.Memory.Get(agent).Time = g.Now() + step
		if g.run(180); len(g.log) > 0 {
			t.Errorf("%s is early", root)
		}
		g.expect(t, "+Go")
	}
}

func TestAVariableCalledNowKeepsItsMeaning(t *testing.T) {
	g := newGame()
	g.spawn(newShelf(t, g.action("Go", "R")).tree("t", `"variables": {"now": {"type": "bool", "default": true}},
		"root": {"type": "Sequence", "children": [{"type": "Check", "params": {"that": {"expr": "now"}}}, {"type": "Go"}]}`))
	g.expect(t, "+Go")
}

func TestCompareVarKnowsARememberedEntityByItsName(t *testing.T) {
	g, foe := newGame(), bt.NewVar("foe", ecs.Ref{})
	player := g.Entry(g.Donburi().Create(components.Name))
	components.Name.SetValue(player, "player")
	is := func(relation, name string) bt.Node { return bt.CompareVar(foe, relation, bt.Lit(ecs.Ref{Name: name})) }
	g.spawn(compile(bt.Selector(
		bt.Sequence(is("==", "player"), is("!=", "ghost"), g.action("Fight", "S")), g.action("Rest", "S"),
	)).With(foe.Is(ecs.Ref{Entity: player.Entity()})))
	g.expect(t, "+Fight")
	player.Remove()
	g.expect(t, "+Rest")
}

func TestMistakesTellOfAFractionThatAnEventLoses(t *testing.T) {
	g := newGame()
	agent := g.spawn(newShelf(t).tree("t", `"variables": {"harm": {"type": "int", "event": "hit"}}, "root": {"type": "Succeed"}`)).Entity()
	for _, c := range []struct {
		sent       float64
		kept, told int
	}{{3, 3, 0}, {2.5, 2, 1}, {1.5, 1, 1}} {
		g.SignalWith(agent, "hit", c.sent)
		g.run(1)
		harm, _ := ecs.Peek(g.World, agent, bt.NewVar("harm", 0))
		if told := strings.Count(fmt.Sprint(g.Mistakes()), "fraction"); harm != c.kept || told != c.told {
			t.Errorf("%v gives %d, and the mistakes %v", c.sent, harm, g.Mistakes())
		}
	}
}

func TestACatalogFileCarriesTheFields(t *testing.T) {
	s := newShelf(t, vitalsFields)
	text, err := s.catalog.File()
	must(t, err)
	s.files["catalog.json"] = &fstest.MapFile{Data: text}
	described, err := ecs.NewCatalog().WithFile(s.files, "catalog.json")
	must(t, err)
	s.write("good", `"root": {"type": "Check", "params": {"that": {"expr": "target.Vitals.HP < 3"}}}`)
	s.write("bad", `"root": {"type": "Check", "params": {"that": {"expr": "1 < Vitals.Mxa"}}}`)
	if problems := described.Check(s.files, "good.json"); len(problems) > 0 {
		t.Error(problems)
	}
	if got := described.Check(s.files, "bad.json").Error(); !strings.Contains(got, "column 12") || !strings.Contains(got, `did you mean "Max"`) {
		t.Error(got)
	}
	if _, err := described.Load(s.files, "good.json"); err == nil || !strings.Contains(err.Error(), "ecs.Fields") {
		t.Errorf("a load with no Go code gave %v", err)
	}
}
