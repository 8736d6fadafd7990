package ecs_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

// An archetype that was first made by adding or removing a component makes donburi's Create panic.
func TestDonburiGainsNoArchetype(t *testing.T) {
	g := newGame()
	entry := g.spawn(compile(g.action("a", "R")))
	before := len(g.Donburi().Archetypes())
	g.run(2)
	g.Close()
	if after := len(g.Donburi().Archetypes()); after != before || len(entry.Archetype().ComponentTypes()) != 1 {
		t.Errorf("%d archetypes became %d", before, after)
	}
}

func TestDonburiSetReplacesAPointerWithinATick(t *testing.T) {
	g := newGame()
	read := batch(func(b *ecs.Batch) {
		hp, worn := ecs.Need(b, health), ecs.Optional(b, armour)
		for _, row := range b.Rows() {
			entry := b.Agent(row).Entry()
			if hp.At(row) != health.Get(entry) || (worn.At(row) != nil) != entry.HasComponent(armour) {
				t.Errorf("frame %d: row %d is stale", g.frame, row)
			}
		}
		b.SetAll(bt.Success)
	})
	tree := compile(bt.Sequence(read, do(func(a *ecs.Agent) {
		health.Set(a.Entry(), new(int))
		if g.frame == 1 && a.Entity().Id()%3 == 0 {
			a.Entry().AddComponent(armour)
		}
	}), read))
	for range 600 {
		g.spawn(tree, health)
	}
	g.run(3)
}

func TestDonburiStaleAndForeignEntitiesAreHarmless(t *testing.T) {
	g := newGame()
	stale := g.Donburi().Create(health)
	g.Donburi().Remove(stale)
	live := g.Donburi().Create(health)
	kept := g.Entry(live)
	for _, e := range []donburi.Entity{stale, donburi.Null, donburi.NewWorld().CreateMany(500, health)[499]} {
		if _, placed := g.Position(e); placed || g.Alive(e) || g.Entry(e) != nil || g.Action(e) != "" {
			t.Errorf("%v seems to exist", e)
		}
	}
	if kept.Entity() != live || !kept.Valid() {
		t.Error("asking about a stale entity corrupted the entry that reuses its id")
	}
}

func TestDonburiEntitiesFromBeforeTheWorldRun(t *testing.T) {
	early := newGame()
	early.spawn(compile(early.action("a", "R")))
	early.World = ecs.NewWorld(early.Donburi(), ecs.Options{})
	early.expect(t, "+a")
}

// embedding is a game's own world.
type embedding struct{ donburi.World }

func TestDonburiCallbacksWorkAlikeWheneverTheyWereRegistered(t *testing.T) {
	for _, world := range []donburi.World{donburi.NewWorld(), &embedding{donburi.NewWorld()}} {
		g, mourner := &game{}, donburi.Null
		tree := compile(bt.MemSequence(bt.WaitForEvent("born"), g.action("Live", "S"), bt.WaitForEvent("died"), g.action("Mourn", "R")))
		var alive []bool
		world.OnCreate(func(_ donburi.World, e donburi.Entity) {
			if alive = append(alive, g.Alive(e) && g.Entry(e) != nil); world.Entry(e).HasComponent(components.Brain) {
				components.Brain.SetValue(world.Entry(e), components.NewBrain(tree))
				g.Signal(e, "born")
			}
		})
		world.OnRemove(func(_ donburi.World, e donburi.Entity) {
			alive = append(alive, g.Alive(e))
			g.Signal(e, "died")
			g.Signal(mourner, "died")
			world.Create(health)
		})
		g.World = ecs.NewWorld(world, ecs.Options{})
		mourner = world.Create(components.Brain)
		g.expect(t, "+Live")
		s := snapshotOf(t, g.World)
		for range 2 {
			world.Remove(world.Create(components.Brain))
			g.expect(t, "+Mourn")
			must(t, g.Restore(s))
		}
		if len(alive) != 7 || slices.Contains(alive, false) {
			t.Errorf("in a %T, the callbacks found their entities alive: %v", world, alive)
		}
	}
}

// The race detector gives this test its teeth: several of donburi's helpers race even between worlds.
func TestDonburiWorldsShareATreeAcrossGoroutines(t *testing.T) {
	tree := compile(bt.Random(do(func(a *ecs.Agent) { *health.Get(a.Entry())++ })))
	var games []*game
	for range 4 {
		games = append(games, newGame())
	}
	var wg sync.WaitGroup
	for _, g := range games {
		entry := g.spawn(tree, health)
		wg.Go(func() {
			if g.run(50); *health.Get(entry) != 50 {
				t.Errorf("%d ticks, want 50", *health.Get(entry))
			}
		})
	}
	wg.Wait()
}
