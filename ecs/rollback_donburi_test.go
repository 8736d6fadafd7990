package ecs_test

import (
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

func TestDonburisEventsAreRestoredAndHashed(t *testing.T) {
	type loot struct {
		Items []string
		Large [24]float64
	}
	g, drops, got := newGame(), events.NewEventType[loot](), 0
	hash := g.Hash()
	drops.Subscribe(g.Donburi(), func(_ donburi.World, l loot) { got += len(l.Items) })
	if g.Hash() != hash {
		t.Error("a subscriber has changed the hash")
	}
	drops.Publish(g.Donburi(), loot{Items: []string{"key"}})
	s := snapshotOf(t, g.World)
	for range 2 {
		if g.Hash() == hash {
			t.Error("a waiting event does not show in the hash")
		}
		events.ProcessAllEvents(g.Donburi())
		drops.Publish(g.Donburi(), loot{Items: make([]string, 10)})
		must(t, g.Restore(s))
	}
	if got != 2 {
		t.Errorf("%d items were dropped, want the key twice", got)
	}
}

func TestALayoutThatOnlyTheAbandonedFramesMadeCanBeCreated(t *testing.T) {
	g := newGame()
	entry := g.Entry(g.Donburi().Create(health))
	s := snapshotOf(t, g.World)
	entry.AddComponent(armour)
	entry.RemoveComponent(armour)
	must(t, g.Restore(s))
	if !g.Alive(g.Donburi().Create(health, armour)) {
		t.Error("the entity does not exist")
	}
}

func TestTheHashTellsPlainEntitiesApartAndSeesMarks(t *testing.T) {
	mark := donburi.NewComponentType[struct{}]().SetName("Mark")
	g := newGameWith(ecs.Options{Local: []donburi.IComponentType{camera}})
	scores, seen := g.Donburi().CreateMany(2, health), map[uint64]bool{}
	for _, change := range []func(){
		func() { health.SetValue(g.Entry(scores[0]), 1) },
		func() { health.SetValue(g.Entry(scores[0]), 0); health.SetValue(g.Entry(scores[1]), 1) },
		func() { g.Entry(scores[0]).AddComponent(mark) },
		func() { g.Donburi().Create(camera) }, // which does not count
	} {
		change()
		seen[g.Hash()] = true
	}
	if len(seen) != 3 {
		t.Errorf("%d hashes, want 3", len(seen))
	}
}

func TestANameMeansTheSameWithAndWithoutARollback(t *testing.T) {
	g := newGame()
	statue, boss := g.Entry(g.Donburi().Create(components.Name)), g.spawn(nil, components.Name)
	components.Name.SetValue(statue, "boss")
	components.Name.SetValue(boss, "boss")
	g.Resolve(ecs.Ref{Name: "boss"})
	components.Brain.SetValue(boss, components.NewBrain(compile(g.action("Rule", "R"))))
	g.run(1)
	for range 2 {
		if e, _ := g.Resolve(ecs.Ref{Name: "boss"}); e != boss.Entity() {
			t.Errorf("the name means %v, and not the agent", e)
		}
		must(t, g.Restore(snapshotOf(t, g.World)))
	}
}
