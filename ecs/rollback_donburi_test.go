package ecs_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"
	"github.com/yohamta/donburi/filter"

	"github.com/thicket/thicket/bt"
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

func TestAnEventBusMayGainComponents(t *testing.T) {
	type blast struct {
		Texts [40]string
		From  *int
	}
	g, blasts, got := newGame(), events.NewEventType[blast](), 0
	var bus donburi.Entity
	g.Donburi().OnCreate(func(w donburi.World, e donburi.Entity) {
		bus = e
		w.Entry(e).AddComponent(health)
		w.Entry(e).AddComponent(armour)
		must(t, g.Snapshot(new(ecs.Snapshot))) // while it is half made
		g.Hash()
	})
	blasts.Subscribe(g.Donburi(), func(_ donburi.World, b blast) { got += *b.From })
	from := 1
	blasts.Publish(g.Donburi(), blast{From: &from})
	s, hash := snapshotOf(t, g.World), g.Hash()
	for _, change := range []func(){func() { from = 10 }, func() { blasts.Publish(g.Donburi(), blast{}) }, func() { health.SetValue(g.Entry(bus), 3) }} {
		if change(); g.Hash() == hash {
			t.Error("the hash is the same")
		}
		if must(t, g.Restore(s)); g.Hash() != hash {
			t.Error("the restored hash is another")
		}
	}
	if blasts.ProcessEvents(g.Donburi()); got != 1 {
		t.Errorf("got %d, want 1", got)
	}
}

// reshaper creates, reshapes and removes entities at random, and keeps queries as a game does.
type reshaper struct {
	*game
	kept []*donburi.Query
}

var (
	marks   = []donburi.IComponentType{health, armour, camera, donburi.NewTag("Elf"), components.Brain}
	filters = []filter.LayoutFilter{
		filter.Contains(), filter.Contains(health), filter.Contains(armour, camera), filter.Not(filter.Contains(health)), filter.Exact(marks[:2]),
	}
	healer = compile(ecs.Do("Heal", health, func(hp *int) bt.Status { *hp++; return bt.Running }))
)

func newReshaper(dense bool) *reshaper {
	r := &reshaper{game: newGameWith(ecs.Options{Dense: dense, OnFault: func(*ecs.LeafPanic) {}})}
	for _, f := range filters {
		r.kept = append(r.kept, donburi.NewQuery(f))
	}
	return r
}

func (r *reshaper) list(query *donburi.Query) (all []donburi.Entity) {
	for entry := range query.Iter(r.Donburi()) {
		all = append(all, entry.Entity())
	}
	return all
}

func (r *reshaper) play(seed uint64) {
	random := rand.New(rand.NewPCG(seed, 0))
	for range 3 {
		all, c := r.list(r.kept[0]), marks[random.IntN(len(marks))]
		var entry *donburi.Entry
		if roll := random.IntN(8); len(all) == 0 || roll < 2 {
			entry = r.Entry(r.Donburi().Create(c)) // donburi cannot create a layout that a change has made first
			entry.AddComponent(components.Name)
		} else if entry = r.Entry(all[random.IntN(len(all))]); roll == 2 {
			entry.Remove()
			continue
		} else if entry.HasComponent(c) {
			entry.RemoveComponent(c)
		} else {
			entry.AddComponent(c)
		}
		if c == components.Brain && entry.HasComponent(c) {
			components.Brain.SetValue(entry, components.NewBrain(healer))
		}
	}
	r.run(1)
}

func (r *reshaper) String() string {
	text := fmt.Sprintln(r.Hash(), len(r.Donburi().Archetypes()), r.list(donburi.NewQuery(filters[0])))
	for _, query := range r.kept {
		text += fmt.Sprintln(r.list(query))
	}
	return text
}

func TestQueriesShowNoTraceOfOtherTimelines(t *testing.T) {
	for seed := range uint64(scaled(40, 8)) {
		random, straying := rand.New(rand.NewPCG(seed, 1)), newReshaper(seed%2 == 0)
		var frames []uint64
		var histories [][]uint64
		var snapshots []*ecs.Snapshot
		for range 60 {
			snapshots, histories = append(snapshots, snapshotOf(t, straying.World)), append(histories, slices.Clone(frames))
			if i := random.IntN(3 * len(snapshots)); i < len(snapshots) {
				must(t, straying.Restore(snapshots[i]))
				frames = slices.Clone(histories[i])
			}
			for range random.IntN(3) {
				frames = append(frames, random.Uint64())
				straying.play(frames[len(frames)-1])
			}
			if random.IntN(3) > 0 {
				continue
			}
			straight := newReshaper(false)
			for _, frame := range frames {
				straight.play(frame)
			}
			if got, want := straying.String(), straight.String(); got != want {
				t.Fatalf("seed %d: got\n%swant\n%s", seed, got, want)
			}
		}
	}
}

func TestTheEntryOfARemovedEntityIsRestored(t *testing.T) {
	g := newGame()
	gone := g.Donburi().Create(health)
	entry := g.Entry(gone)
	entry.Remove()
	s, id := snapshotOf(t, g.World), g.Donburi().Id()
	g.Donburi().Create(health)
	if must(t, g.Restore(s)); g.Donburi().Id() != id {
		t.Error("the world has another id, though no layout was made")
	}
	g.Donburi().Create(armour)
	if must(t, g.Restore(s)); entry.Valid() || entry.Entity() != gone || !entry.HasComponent(health) {
		t.Errorf("the entry is %v", entry)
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
