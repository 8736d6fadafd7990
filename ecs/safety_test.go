package ecs_test

import (
	"bytes"
	"container/list"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"weak"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

func TestOneLinersStayOnTheCallersGoroutineUnlessAsked(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	var elsewhere atomic.Bool
	leaf := ecs.Do("Look", health, func(hp *int) bt.Status {
		if *hp == 1 {
			runtime.Gosched()
			elsewhere.CompareAndSwap(false, !bytes.Contains(debug.Stack(), []byte("testing.tRunner")))
		}
		return bt.Success
	})
	for name, c := range map[string]struct {
		leaf    bt.Node
		workers int
		want    bool
	}{"by default": {leaf, 0, false}, "with Workers": {leaf, 4, true}, "marked": {ecs.Concurrent(leaf), 0, true}} {
		g, tree := newGameWith(ecs.Options{Workers: c.workers}), compile(c.leaf)
		for i := range 9000 {
			*health.Get(g.spawn(tree, health)) = i % 256
		}
		for elsewhere.Store(false); !elsewhere.Load() && (g.frame < 10 || c.want && g.frame < 2000); {
			g.run(1)
		}
		if elsewhere.Load() != c.want {
			t.Errorf("%s: another goroutine called it: %v", name, elsewhere.Load())
		}
	}
}

func TestAOneLinerMayRemoveAndReshapeEntities(t *testing.T) {
	for _, dense := range []bool{false, true} {
		g := newGameWith(ecs.Options{Dense: dense})
		var entries []*donburi.Entry
		met := map[int]int{}
		tree := compile(bt.Sequence(
			ecs.Do("Meddle", health, func(_ *ecs.Agent, id *int) bt.Status {
				switch met[*id]++; {
				case g.frame == 2 && *id == 0:
					entries[3].Remove()
				case g.frame == 3 && *id == 0:
					entries[5].AddComponent(armour)
				}
				return bt.Success
			}),
			ecs.Test("Count", health, func(id *int) bool { met[*id]++; return true }),
		))
		for id := range 300 {
			entries = append(entries, g.spawn(tree, health))
			*health.Get(entries[id]) = id
		}
		g.run(5)
		for id, count := range met {
			if want := map[bool]int{true: 4, false: 10}[id == 3]; count != want {
				t.Errorf("dense %v: agent %d was met %d times, want %d", dense, id, count, want)
			}
		}
	}
}

func TestAColumnHasOnlyTheRowsOfItsBatch(t *testing.T) {
	g := newGame()
	tree := bt.MustCompile("test", bt.Sequence(ecs.Test("Even", health, func(id *int) bool { return *id%2 == 0 }), batch(func(b *ecs.Batch) {
		for _, row := range []bt.Row{1, 8, 255} {
			wantPanic(t, func() { ecs.Need(b, health).At(row) }, "not one of the batch's")
			wantPanic(t, func() { b.Agent(row) }, "not one of the batch's")
			wantPanic(t, func() { damage.Of(b).At(row) }, "not one of the batch's")
			wantPanic(t, func() { b.Positions().At(row) }, "not one of the batch's")
		}
		b.SetAll(bt.Running)
	})), damage)
	for id := range 8 {
		*health.Get(g.spawn(tree, health, components.Position)) = id
	}
	if g.run(1); g.Action(g.Donburi().Archetypes()[0].Entities()[0]) != "Batch" {
		t.Error("the batch has not run")
	}
}

func TestDenseLeavesInPlaceWhatACopyWouldBreak(t *testing.T) {
	type ring struct {
		Slots [4]int
		Live  []int
	}
	type hidden struct{ Callback func() }
	staysPut[struct{ chores list.List }](t, true)
	staysPut[[2]strings.Builder](t, true)
	staysPut[struct{ lock sync.Mutex }](t, true)
	staysPut[atomic.Int64](t, true)
	staysPut[ring](t, true)
	staysPut[hidden](t, true)
	staysPut[struct {
		Name  string
		Count int
		Path  []int
	}](t, false)
}

func staysPut[T any](t *testing.T, want bool) {
	t.Helper()
	g, c := newGameWith(ecs.Options{Dense: true}), donburi.NewComponentType[T]()
	entry := g.spawn(compile(ecs.Test("Look", c, func(*T) bool { return true })), c)
	before := c.Get(entry)
	if g.run(3); c.Get(entry) == before != want {
		t.Errorf("%T stays put: %v", before, !want)
	}
}

func TestPackingBreaksNoLeafState(t *testing.T) {
	write := ecs.Define(ecs.Leaf[ecs.None, strings.Builder]{Name: "Write", Tick: func(_ *ecs.Agent, _ *ecs.None, diary *strings.Builder) bt.Status {
		diary.WriteByte('.')
		return bt.Running
	}})
	g := newGame()
	entries := g.spawnMany(400, compile(write))
	g.run(1)
	for _, entry := range entries[:300] {
		entry.Remove()
	}
	if g.run(10); g.Action(entries[399].Entity()) != "Write" {
		t.Error("the last agent has stopped writing")
	}
}

func TestNoHaltComesWithoutARun(t *testing.T) {
	halted := 0
	g := newGameWith(ecs.Options{OnFault: func(*ecs.LeafPanic) {}})
	tree := compile(ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
		Name: "Channel", Halt: func(*ecs.Agent, *ecs.None, *ecs.None) { halted++ },
		Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
			b.SetAll(bt.Running)
			ecs.Need(b, health)
		},
	}))
	g.spawn(tree, health)
	g.spawn(tree)
	if g.run(3); halted != 0 {
		t.Errorf("Halt was called %d times", halted)
	}
}

func TestATreeIsLetGoWithItsLastAgent(t *testing.T) {
	g, night := newGame(), bt.NewWorldVar("night", false)
	var trees []weak.Pointer[bt.Tree]
	for i := range 20 {
		tree := bt.MustCompile(fmt.Sprint("monster", i), bt.Check(night))
		entry := g.spawn(tree)
		g.run(1)
		entry.Remove()
		trees = append(trees, weak.Make(tree))
	}
	g.run(1)
	runtime.GC()
	if kept := slices.DeleteFunc(trees, func(tree weak.Pointer[bt.Tree]) bool { return tree.Value() == nil }); len(kept) > 3 {
		t.Errorf("%d trees of 20 are kept", len(kept))
	}
	runtime.KeepAlive(g)
}
