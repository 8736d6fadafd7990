package plain_test

import (
	"bytes"
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/plain"
)

// game is a brawl, in which each blow kills its dealer and brings two more.
type game struct {
	ai       *plain.AI
	Hero     *Hero
	Monsters []*Monster
}

func open(hero Hero, orcs []*Monster) *game {
	g := &game{ai: plain.New(plain.Options{Level: level()}), Hero: &hero}
	ecs.SetResource(g.ai.World, g)
	g.ai.AddPlace("well", vec{})
	heroes.Add(g.ai, g.Hero, plain.Spec{Tree: bt.MustCompile("stroll", leaves.Wander()), Team: 1, Avoid: true})
	for _, orc := range orcs {
		g.add(orc.X, orc.Y)
	}
	plain.OnHit(g.ai, func(m *Monster, h *Hero, _ float64) {
		h.HP--
		g.ai.Remove(m)
		g.Monsters = slices.DeleteFunc(g.Monsters, func(other *Monster) bool { return other == m })
		g.add(8, 56)
		g.add(184, 56)
	})
	return g
}

func (g *game) add(x, y float64) {
	m := &Monster{X: x, Y: y}
	monsters.Add(g.ai, m, plain.Spec{Tree: hunter, Avoid: true})
	g.Monsters = append(g.Monsters, m)
}

func (g *game) picture() (orcs []Monster) {
	for _, m := range g.Monsters {
		if g.ai.Has(m) {
			orcs = append(orcs, *m)
		}
	}
	return append(orcs, Monster{X: float64(g.Hero.At.X), Y: g.Hero.HP})
}

func (g *game) save(out *bytes.Buffer) error {
	return g.ai.Save(out, plain.SaveOptions{ID: func(object any) (uint64, bool) {
		if m, ok := object.(*Monster); ok {
			return uint64(1 + slices.Index(g.Monsters, m)), true
		}
		return 0, true // the hero
	}})
}

func (g *game) load(in *bytes.Buffer, trees []*bt.Tree) (ecs.LoadReport, error) {
	return g.ai.Load(in, plain.LoadOptions{Trees: trees, Object: func(id uint64) any {
		if id == 0 {
			return g.Hero
		}
		return g.Monsters[id-1]
	}})
}

func TestALoadedGameGoesOnAsTheSavedOne(t *testing.T) {
	for frames := 0; frames < 400; frames += 37 {
		g := open(Hero{At: image.Pt(130, 30)}, []*Monster{{X: 40, Y: 10}, {X: 180, Y: 10}})
		play(g.ai, frames)
		var file bytes.Buffer
		saveErr := g.save(&file)
		loaded := open(*g.Hero, g.Monsters)
		report, err := loaded.load(&file, []*bt.Tree{hunter, plain.Get(loaded.ai, loaded.Hero, components.Brain).Tree()})
		if saveErr != nil || err != nil || len(report.Dropped)+len(report.Restarted) > 0 {
			t.Fatal(saveErr, err, report)
		}
		play(g.ai, 300)
		if play(loaded.ai, 300); !reflect.DeepEqual(g.picture(), loaded.picture()) || g.ai.Hash() != loaded.ai.Hash() || g.Hero.HP == 0 {
			t.Fatalf("saved in frame %d:\n%v\n%v", frames, g.picture(), loaded.picture())
		}
	}
}

func TestWrongIDsAndObjectsAreRefused(t *testing.T) {
	g := open(Hero{}, []*Monster{{X: 40, Y: 10}})
	var file bytes.Buffer
	saveErr, orc := g.save(&file), g.Monsters[0]
	g.Monsters = nil
	if err := g.save(new(bytes.Buffer)); saveErr != nil || !strings.Contains(fmt.Sprint(err), "both have the id 0") {
		t.Error(saveErr, err)
	}
	g.Monsters = []*Monster{{}}
	if _, err := g.load(&file, []*bt.Tree{hunter}); !strings.Contains(fmt.Sprint(err), "has not been added") || !g.ai.Has(orc) {
		t.Error(err)
	}
}

func TestAPlaceAndAnotherSpecOutlastASave(t *testing.T) {
	goal := bt.NewVar("goal", ecs.Ref{})
	tree, m := bt.MustCompile("t", leaves.MoveTo(goal, leaves.Approach{})), &Monster{}
	before, after := plain.New(plain.Options{}), plain.New(plain.Options{})
	before.AddPlace("well", vec{Y: 9})
	monsters.Add(before, m, plain.Spec{Tree: tree.With(goal.Is(ecs.Ref{Entity: before.AddPlace("well", vec{X: 2})})), Avoid: true})
	before.Update()
	monsters.Add(after, m, plain.Spec{Tree: tree})
	after.AddPlace("well", vec{Y: 9})
	after.AddPlace("well", vec{X: 2})
	var file bytes.Buffer
	saveErr := before.Save(&file, plain.SaveOptions{ID: func(any) (uint64, bool) { return 1, true }})
	_, err := after.Load(&file, plain.LoadOptions{Trees: []*bt.Tree{tree}, Object: func(uint64) any { return m }})
	if play(after, 60); saveErr != nil || err != nil || m.X < 1.8 {
		t.Error(saveErr, err, m)
	}
}

func TestARestoreBringsBackTheObjectsAndTheirList(t *testing.T) {
	g := open(Hero{At: image.Pt(130, 30)}, []*Monster{{X: 40, Y: 10}, {X: 180, Y: 10}})
	var snapshot ecs.Snapshot
	for range 6 {
		if err := g.ai.Snapshot(&snapshot); err != nil {
			t.Fatal(err)
		}
		before, list := g.picture(), slices.Clone(g.Monsters)
		play(g.ai, 90)
		after, hash, later := g.picture(), g.ai.Hash(), slices.Clone(g.Monsters)
		if err := g.ai.Restore(&snapshot); err != nil || !slices.Equal(g.Monsters, list) || !reflect.DeepEqual(g.picture(), before) {
			t.Fatalf("%v: got %v, want %v", err, g.picture(), before)
		}
		if slices.ContainsFunc(later, func(m *Monster) bool { return g.ai.Has(m) != slices.Contains(list, m) }) {
			t.Fatal("a monster of the future is still there")
		}
		if play(g.ai, 90); g.ai.Hash() != hash || !reflect.DeepEqual(g.picture(), after) {
			t.Fatalf("played again: got %v, want %v", g.picture(), after)
		}
	}
	if g.Hero.HP > -3 {
		t.Errorf("the hero has %v", g.Hero.HP)
	}
}
