package ecs_test

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

// bothWays runs a test with edits that are reloaded, and again with edits that a save meets in a patched game.
func bothWays(t *testing.T, test func(t *testing.T, g *game, edit func(*bt.Tree))) {
	t.Run("reload", func(t *testing.T) {
		g := newGame()
		test(t, g, func(tree *bt.Tree) { must(t, g.Reload(tree)) })
	})
	t.Run("load", func(t *testing.T) {
		g := newGame()
		test(t, g, func(tree *bt.Tree) {
			save, log := g.save(t), g.log
			g.Close()
			g.World, g.log = ecs.NewWorld(g.Donburi(), ecs.Options{}), log
			g.load(t, save, tree)
		})
	})
}

func TestAnEditLeavesTheRestRunning(t *testing.T) {
	bothWays(t, func(t *testing.T, g *game, edit func(*bt.Tree)) {
		shout, dig := bt.Cooldown(4*step, g.action("shout", "S")), g.action("dig", "R")
		g.spawn(compile(bt.Selector(shout, dig)))
		g.expect(t, "+shout", "+dig")
		edit(compile(bt.Selector(g.action("flee", "F"), shout, bt.Named("a label", dig))))
		g.expect(t, "+flee dig", "+flee dig", "+flee +shout halt:dig")
	})
}

func TestAnEditedDurationCountsFromTheStart(t *testing.T) {
	bothWays(t, func(t *testing.T, g *game, edit func(*bt.Tree)) {
		napping := func(d time.Duration) *bt.Tree { return compile(bt.MemSequence(bt.Sleep(d), g.action("rise", "R"))) }
		g.spawn(napping(time.Hour))
		g.expect(t, "", "")
		edit(napping(3 * step))
		g.expect(t, "", "+rise")
	})
}

func TestAnActionThatIsGoneIsHaltedWithItsState(t *testing.T) {
	bothWays(t, func(t *testing.T, g *game, edit func(*bt.Tree)) {
		sit := ecs.Define(ecs.Leaf[ecs.None, int]{
			Name: "Sit",
			Tick: func(a *ecs.Agent, _ *ecs.None, seat *int) bt.Status {
				*seat, components.Intent.Get(a.Entry()).Move = 7, true
				return bt.Running
			},
			Halt: func(_ *ecs.Agent, _ *ecs.None, seat *int) { g.log = append(g.log, fmt.Sprint("leave:", *seat)) },
		})
		elsewhere := bt.Sequence(bt.OnEvent("never"), sit)
		entry := g.spawn(compile(bt.Selector(elsewhere, bt.MemSequence(g.action("walk", "S"), sit, g.action("eat", "R")))), components.Intent)
		g.expect(t, "+walk")
		g.log = nil
		edit(compile(bt.Selector(elsewhere, bt.MemSequence(g.action("walk", "S"), g.action("eat", "R")))))
		if intent := components.Intent.GetValue(entry); !slices.Equal(g.log, []string{"leave:7"}) || intent != (components.IntentData{}) {
			t.Errorf("the edit did %v, and left the intent %v", g.log, intent)
		}
		g.expect(t, "+eat")
	})
}

func TestAnUntouchedVariableTakesItsNewDefault(t *testing.T) {
	bothWays(t, func(t *testing.T, g *game, edit func(*bt.Tree)) {
		reach, level, paid, wage := bt.NewVar("reach", 2), bt.NewWorldVar("level", 1), bt.NewVar("paid", 0), bt.NewVar("wage", 1)
		earn := bt.MustCompile("earn", bt.AddVar(paid, wage.Param()))
		version := func(n int) *bt.Tree {
			return bt.MustCompile("test", bt.Subtree(earn, paid.From(paid), wage.Is(10*n)), bt.NewVar("reach", 2*n), bt.NewWorldVar("level", n))
		}
		old := version(1)
		plain, set, given := g.spawn(old).Entity(), g.spawn(old).Entity(), g.spawn(old.With(reach.Is(2))).Entity()
		reach.Set(g.Agent(set), 3)
		g.run(1)
		edit(version(5))
		g.run(1)
		got := []int{reach.Get(g.Agent(plain)), reach.Get(g.Agent(set)), reach.Get(g.Agent(given)), level.Get(g), paid.Get(g.Agent(plain))}
		if !slices.Equal(got, []int{10, 3, 2, 5, 60}) {
			t.Errorf("got %v", got)
		}
	})
}

func TestAWorldVariableTakesItsNewDefaultBetweenWaves(t *testing.T) {
	bothWays(t, func(t *testing.T, g *game, edit func(*bt.Tree)) {
		entry := g.spawn(bt.MustCompile("test", bt.Wait(step), bt.NewWorldVar("level", 1)))
		g.run(1)
		entry.Remove()
		g.run(1)
		level := bt.NewWorldVar("level", 2)
		if edit(bt.MustCompile("test", bt.Wait(step), level)); level.Get(g) != 2 {
			t.Errorf("the level is %d", level.Get(g))
		}
	})
}

func TestAnEventOutlastsAnEdit(t *testing.T) {
	bothWays(t, func(t *testing.T, g *game, edit func(*bt.Tree)) {
		g.Signal(g.spawn(compile(bt.Wait(time.Hour))).Entity(), "horn")
		edit(compile(bt.Sequence(bt.OnEvent("horn"), g.action("charge", "S"))))
		g.expect(t, "+charge", "")
	})
}

func TestReloadRefusesALeafThatSomeAgentCannotRun(t *testing.T) {
	type leaf = ecs.Leaf[ecs.None, ecs.None]
	needs := []donburi.IComponentType{armour}
	for path, node := range map[string]bt.Node{
		"Selector/Typed[0]":    ecs.Test2("Typed", health, armour, func(_, _ *int) bool { return false }),
		"Selector/Declared[0]": ecs.Define(leaf{Name: "Declared", Needs: needs}),
		"Selector/Slow[0]":     ecs.DefineAsync(ecs.Async[ecs.None, int]{Name: "Slow", Needs: needs}),
		"Selector/Utility[0]":  bt.Utility(0, bt.Scored(ecs.Rate("Rated", armour, func(*int) float64 { return 0 }), bt.OnEvent("never"))),
	} {
		g := newGame()
		work := g.action("work", "R")
		old, next := compile(work), compile(bt.Selector(node, work))
		g.spawn(old, health, armour)
		g.spawn(bt.MustCompile("other", bt.Wait(step)))
		g.run(1)
		bare := g.spawn(old, health)
		wantError(t, g.Reload(next), `"test"`, path, "Armour", fmt.Sprint("entity ", bare.Id()))
		g.expect(t, "work +work")
		wantError(t, g.Reload(next), path)
		bare.Remove()
		must(t, g.Reload(next))
	}
}

func TestReloadAllowsANeedThatWasThereAndFindsOwnPositions(t *testing.T) {
	g := newGameWith(ecs.Options{Positions: ecs.PositionInTransform()})
	rare := bt.Sequence(bt.OnEvent("never"), ecs.Test("Rare", armour, func(*int) bool { return true }))
	placed := ecs.Define(ecs.Leaf[ecs.None, ecs.None]{Name: "Placed", Needs: []donburi.IComponentType{components.Position}})
	g.spawn(compile(rare), transform.Transform)
	must(t, g.Reload(compile(bt.Selector(rare, placed))))
	wantError(t, g.Reload(compile(ecs.Test("Exact", components.Position, func(*components.Vec2) bool { return true }))), "Position")
}

func TestAnActionKnowsThatItWasResumed(t *testing.T) {
	g := newGame()
	tree := compile(ecs.Action("Wave", func(a *ecs.Agent) bt.Status {
		g.log = append(g.log, fmt.Sprint(a.Resumed()))
		return statusOf("RRRSR"[g.frame])
	}))
	g.spawn(tree)
	g.expect(t, "false")
	g.load(t, g.save(t), tree)
	g.expect(t, "true", "false", "false")
	g.load(t, g.save(t), tree)
	g.expect(t, "false")
}

func TestTreesOfOneNameKeepTheirOwnDefaults(t *testing.T) {
	g, pace := newGame(), bt.NewVar("pace", 0)
	version := func(n int) *bt.Tree { return bt.MustCompile("test", bt.Wait(time.Hour), bt.NewVar("pace", n)) }
	slow, quick := version(1), version(9)
	agents := []donburi.Entity{g.spawn(slow).Entity(), g.spawn(quick).Entity()}
	g.run(1)
	agents = append(agents, g.spawn(slow).Entity())
	save := g.save(t)
	for want, trees := range map[string][]*bt.Tree{"[1 9 1]": {slow, quick}, "[1 9 9]": {quick}} {
		g.load(t, save, trees...)
		if got := fmt.Sprint([]int{pace.Get(g.Agent(agents[0])), pace.Get(g.Agent(agents[1])), pace.Get(g.Agent(agents[2]))}); got != want {
			t.Errorf("the paces are %s, want %s", got, want)
		}
	}
}

func TestTreesThatDifferOnlyInAnEntityAreNotSaved(t *testing.T) {
	type params struct{ Owner bt.Param[ecs.Ref] }
	g, follow := newGame(), ecs.Define(ecs.Leaf[params, ecs.None]{Name: "Follow"})
	pet := func(owner donburi.Entity) *bt.Tree {
		return compile(follow.With(params{bt.Lit(ecs.Ref{Entity: owner})}))
	}
	first, second := g.Donburi().Create(health), g.Donburi().Create(health)
	g.spawn(pet(first))
	g.spawn(pet(first))
	save := g.save(t)
	_, err := g.Load(bytes.NewReader(save), ecs.LoadOptions{Trees: []*bt.Tree{pet(first), pet(second)}})
	wantError(t, err, "two different trees")
	g.spawn(pet(second))
	wantError(t, g.Save(&bytes.Buffer{}, ecs.SaveOptions{}), "two different trees")
}

func TestStateMayGainItsFirstFieldButNotLoseDigits(t *testing.T) {
	_, report := carried[struct{ Count int }](t, struct{}{})
	wantReport(t, report, "{[] []}")
	_, report = carried[struct{ Best float32 }](t, struct{ Best float64 }{1e300})
	wantReport(t, report, "{[test] []}")
}

func TestAnActionThatIsGoneIsHaltedWithItsOwnParams(t *testing.T) {
	type params struct{ Place bt.Param[string] }
	place := bt.NewVar("place", "")
	for want, param := range map[string]bt.Param[string]{"well": bt.Lit("well"), "inn": place.Param()} {
		bothWays(t, func(t *testing.T, g *game, edit func(*bt.Tree)) {
			use := ecs.Define(ecs.Leaf[params, ecs.None]{
				Name: "Use", Tick: func(*ecs.Agent, *params, *ecs.None) bt.Status { return bt.Running },
				Halt: func(a *ecs.Agent, p *params, _ *ecs.None) { g.log = append(g.log, p.Place.Get(a)) },
			})
			forge := bt.Sequence(bt.OnEvent("never"), use.With(params{bt.Lit("forge")}))
			place.Set(g.Agent(g.spawn(bt.MustCompile("test", bt.Selector(forge, use.With(params{param})), place)).Entity()), "inn")
			g.run(1)
			if edit(bt.MustCompile("test", bt.Selector(forge, bt.Wait(step)), place)); !slices.Equal(g.log, []string{want}) {
				t.Errorf("the hooks released %v, want %s", g.log, want)
			}
		})
	}
}

func TestAnActionKnowsThatItsParamsWereEdited(t *testing.T) {
	type params struct{ Pace bt.Param[int] }
	bothWays(t, func(t *testing.T, g *game, edit func(*bt.Tree)) {
		walk := ecs.Define(ecs.Leaf[params, ecs.None]{Name: "Walk", Tick: func(a *ecs.Agent, p *params, _ *ecs.None) bt.Status {
			g.log = append(g.log, fmt.Sprint(p.Pace.Get(a), a.Edited()))
			return bt.Running
		}})
		walking := func(pace bt.Param[int]) bt.Node { return walk.With(params{pace}) }
		g.spawn(compile(walking(bt.Lit(1))))
		g.expect(t, "1 false")
		edit(compile(bt.Invert(walking(bt.Lit(1)))))
		g.expect(t, "1 false")
		edit(compile(walking(bt.NewVar("pace", 2).Param())))
		edit(compile(bt.Invert(walking(bt.NewVar("pace", 2).Param()))))
		g.expect(t, "2 true", "2 false")
		edit(compile(walking(bt.NewVar("pace", 3).Param())))
		g.expect(t, "3 true")
	})
}

func TestAsyncWorkStartsAgainOnlyIfItsParamsChange(t *testing.T) {
	type params struct{ Item string }
	g := newGame()
	defer g.Close()
	fetch := ecs.DefineAsync(ecs.Async[params, int]{Name: "Fetch", Start: func(_ *ecs.Agent, p *params) func(context.Context) (int, error) {
		g.log = append(g.log, p.Item)
		return func(ctx context.Context) (int, error) { <-ctx.Done(); return 0, ctx.Err() }
	}})
	g.spawn(compile(fetch.With(params{"sword"})))
	g.expect(t, "sword")
	must(t, g.Reload(compile(bt.Invert(fetch.With(params{"sword"})))))
	g.expect(t, "")
	must(t, g.Reload(compile(fetch.With(params{"shield"}))))
	g.expect(t, "shield", "")
}

func TestAValueFromWithOutlastsAnEditThatIsUndone(t *testing.T) {
	bothWays(t, func(t *testing.T, g *game, edit func(*bt.Tree)) {
		reach := bt.NewVar("reach", 2)
		whole := func() *bt.Tree { return bt.MustCompile("test", bt.Succeed(), reach) }
		archer := g.spawn(whole().With(reach.Is(8)))
		g.run(1)
		must(t, g.Reload(bt.MustCompile("test", bt.Succeed(), bt.NewVar("reach", "far"))))
		edit(bt.MustCompile("test", bt.Succeed(), bt.NewVar("reach", true)))
		edit(compile(bt.Succeed()))
		g.run(1)
		edit(whole())
		wantValues(t, g, reach, "[8]", archer)
	})
}
