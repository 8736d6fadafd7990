package ecs_test

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/internal/tests/treetest"
)

func snapshotOf(t *testing.T, w *ecs.World) *ecs.Snapshot {
	t.Helper()
	s := new(ecs.Snapshot)
	must(t, w.Snapshot(s))
	return s
}

func TestRandomWorldsGoOnAfterARestoreAsIfTheyHadNeverStrayed(t *testing.T) {
	for seed := range uint64(scaled(120, 20)) {
		options := treetest.ChaosOptions{Seed: seed, Agents: 12, HooksMeddle: seed%3 == 0, Dense: seed%2 == 1}
		if seed%20 < 2 {
			options.Agents, options.Upheavals = 2*bt.ChunkSize, true
		} else if seed%5 == 0 {
			options.Edits = treetest.ByReload
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			straight, straying := treetest.NewChaos(t, options), treetest.NewChaos(t, options)
			random := rand.New(rand.NewPCG(seed, 2))
			straying.Pause = func() {
				if random.IntN(6) == 0 {
					straying.Detour(random)
				}
			}
			straight.Play(40)
			if straying.Play(40); !slices.Equal(straying.Digests, straight.Digests) {
				t.Error("the frames differ")
			}
		})
	}
}

func TestTheVillageCanBePutBackToAnyFrameInAnyOrder(t *testing.T) {
	const frames = 200
	v, random := newVillage(t), rand.New(rand.NewPCG(1, 1))
	snapshots, hashes, saves := make([]ecs.Snapshot, frames), map[uint64]int{}, [][]byte{}
	for frame := range frames {
		must(t, v.Snapshot(&snapshots[frame]))
		hashes[v.Hash()], saves = frame, append(saves, v.save())
		v.run(1)
	}
	if len(hashes) != frames {
		t.Fatalf("%d frames have %d hashes", frames, len(hashes))
	}
	for _, frame := range random.Perm(frames)[:scaled(frames, 40)] {
		v.grid.SetCost(random.IntN(20), random.IntN(12), 3)
		v.grid.SetBlocked(random.IntN(20), random.IntN(12), true)
		v.run(3)
		must(t, v.Restore(&snapshots[frame]))
		for v.frame = frame; v.frame < min(frame+12, frames); v.run(1) {
			if at, ok := hashes[v.Hash()]; !ok || at != v.frame || !bytes.Equal(v.save(), saves[v.frame]) {
				t.Fatalf("restored to frame %d, frame %d differs", frame, v.frame)
			}
		}
	}
}

func TestARestoreUndoesALoadAndAnotherSizeOfGrid(t *testing.T) {
	v := newVillage(t)
	early := v.save()
	v.run(55)
	s, want := snapshotOf(t, v.World), v.save()
	v.load(early)
	other, err := nav.NewGrid(40, 3, nav.Options{}).MarshalBinary()
	must(t, err)
	must(t, v.grid.UnmarshalBinary(other))
	v.run(2)
	if must(t, v.Restore(s)); !bytes.Equal(v.save(), want) {
		t.Error("the restored world saves to other bytes")
	}
}

type pack struct {
	Items  []string
	counts map[string][]int
	Note   any
	Mood   any
	Since  time.Time
	Flag   bool // with padding after it
	Owner  donburi.Entity
	Sprite *int `save:"-"`
}

type (
	calm  struct{ of map[string]int }
	cross struct{ of map[string]int }
)

var (
	packs  = donburi.NewComponentType[pack]().SetName("Pack")
	camera = donburi.NewComponentType[int]().SetName("Camera")
)

func fullPack() pack {
	return pack{Mood: calm{map[string]int{"you": 1}}, Items: []string{"key", "map"}, counts: map[string][]int{"coin": {1, 2}}, Note: map[string]any{"to": []any{"you"}}, Since: time.Unix(5, 0).UTC()}
}

func TestEachChangeToAGamesOwnComponentShowsInTheHashAndIsUndone(t *testing.T) {
	for name, change := range map[string]func(p *pack, self donburi.Entity){
		"an element":                  func(p *pack, _ donburi.Entity) { p.Items[1] = "rope" },
		"a length":                    func(p *pack, _ donburi.Entity) { p.Items = p.Items[:1] },
		"another list":                func(p *pack, _ donburi.Entity) { p.Items = []string{"ke", "ymap"} },
		"a list in a map":             func(p *pack, _ donburi.Entity) { p.counts["coin"][0]++ },
		"a new key":                   func(p *pack, _ donburi.Entity) { p.counts["gem"] = nil },
		"a replaced element":          func(p *pack, _ donburi.Entity) { p.counts["coin"] = []int{2, 1} },
		"within an any":               func(p *pack, _ donburi.Entity) { p.Note.(map[string]any)["to"].([]any)[0] = 1.5 },
		"a map in a struct in an any": func(p *pack, _ donburi.Entity) { p.Mood.(calm).of["you"]++ },
		"the type in an any":          func(p *pack, _ donburi.Entity) { p.Mood = cross(p.Mood.(calm)) },
		"a time":                      func(p *pack, _ donburi.Entity) { p.Since = p.Since.Add(1) },
		"a flag":                      func(p *pack, _ donburi.Entity) { p.Flag = true },
		"an entity":                   func(p *pack, self donburi.Entity) { p.Owner = self },
	} {
		g := newGame()
		entry := g.spawn(nil, packs)
		packs.SetValue(entry, fullPack())
		s, hash := snapshotOf(t, g.World), g.Hash()
		if change(packs.Get(entry), entry.Entity()); g.Hash() == hash {
			t.Errorf("%s: the hash is the same", name)
		}
		if must(t, g.Restore(s)); !reflect.DeepEqual(packs.GetValue(entry), fullPack()) || g.Hash() != hash {
			t.Errorf("%s: restored as %+v", name, packs.GetValue(entry))
		}
	}
}

func TestARestoreKeepsWhatIsSharedAndLeavesWhatIsLocal(t *testing.T) {
	for _, dense := range []bool{false, true} {
		g := newGameWith(ecs.Options{Dense: dense, Local: []donburi.IComponentType{camera}})
		tree := compile(ecs.Do("Pan", camera, func(x *int) bt.Status { *x++; return bt.Running }))
		a, b := g.spawn(tree, packs, camera), g.spawn(tree, packs, camera)
		north, south, sprite := []string{"north"}, []string{"south"}, 1
		packs.SetValue(a, pack{Items: north, Sprite: &sprite})
		packs.SetValue(b, pack{Items: north})
		g.run(2)
		s, hash := snapshotOf(t, g.World), g.Hash()
		packs.Get(a).Items, sprite = south, 2
		camera.Set(b, &[]int{50}[0])
		g.run(3)
		must(t, g.Restore(s))
		if &packs.Get(a).Items[0] != &north[0] || &packs.Get(b).Items[0] != &north[0] || south[0] != "south" || *packs.Get(a).Sprite != 2 {
			t.Errorf("the packs are %+v and %+v", packs.Get(a), packs.Get(b))
		}
		if camera.GetValue(a) != 5 || camera.GetValue(b) != 53 || g.Hash() != hash {
			t.Errorf("the cameras are at %d and %d", camera.GetValue(a), camera.GetValue(b))
		}
	}
}

func TestRestoredEntitiesHaveTheirIdsTheirOrderAndTheirSuccessors(t *testing.T) {
	g := newGameWith(ecs.Options{Positions: ecs.PositionInTransform()})
	world, query := g.Donburi(), donburi.NewQuery(filter.Contains(health))
	list := func() (all []donburi.Entity) {
		query.Each(world, func(entry *donburi.Entry) { all = append(all, entry.Entity()) })
		return all
	}
	first := world.CreateMany(6, health, transform.Transform)
	transform.AppendChild(world.Entry(first[1]), world.Entry(first[2]), false)
	transform.Transform.Get(world.Entry(first[1])).LocalPosition.X = 7
	world.Remove(first[0])
	s, want := snapshotOf(t, g.World), list()
	next := world.CreateMany(3, armour, health)
	world.Remove(first[1])
	world.Remove(first[3])
	world.Create(armour)
	world.Entry(first[4]).AddComponent(camera)
	world.OnRemove(func(donburi.World, donburi.Entity) { t.Error("a callback was called") })
	must(t, g.Restore(s))
	if at, _ := g.Position(first[2]); !slices.Equal(list(), want) || world.Len() != 5 || at.X != 7 || slices.ContainsFunc(next, world.Valid) || slices.ContainsFunc(next, g.Alive) {
		t.Errorf("the entities are %v, want %v; the child is at %v", list(), want, at)
	}
	if again := world.CreateMany(3, armour, health); !slices.Equal(again, next) {
		t.Errorf("the next entities are %v, want %v", again, next)
	}
}

func TestSquadsAndResourcesAreRestoredAndHashed(t *testing.T) {
	g, bench, alarm := newGame(), &seats{}, bt.NewSquadVar("alarm", []int{0})
	ecs.SetResource(g.World, bench)
	e := g.spawn(compile(ecs.Action("Raise", func(a *ecs.Agent) bt.Status { alarm.Get(a)[0]++; return bt.Running }, alarm))).Entity()
	g.run(2)
	s, hash := snapshotOf(t, g.World), g.Hash()
	for _, change := range []func(){func() { bench.taken++ }, func() { ecs.SetResource(g.World, &seats{5}) }, func() { alarm.Get(g.Agent(e))[0]++ }, func() { bt.Squad().Set(g.Agent(e), "other") }} {
		if change(); g.Hash() == hash {
			t.Error("the hash is the same")
		}
		g.run(2)
		if must(t, g.Restore(s)); bench.taken != 0 || alarm.Get(g.Agent(e))[0] != 2 || g.Hash() != hash {
			t.Errorf("%d seats are taken, and the alarm is %v", bench.taken, alarm.Get(g.Agent(e)))
		}
	}
}

func TestAReloadOutlastsARestore(t *testing.T) {
	g := newGame()
	g.spawn(compile(g.action("Old", "R")))
	g.run(1)
	s := snapshotOf(t, g.World)
	must(t, g.Reload(compile(g.action("New", "R"))))
	for range 2 {
		g.expect(t, "+New")
		must(t, g.Restore(s))
	}
}

func TestARestoreCancelsLaterWorkAndStartsAgainWhatHasEnded(t *testing.T) {
	g, cancelled, starts := newGame(), make(chan struct{}, 4), 0
	defer g.Close()
	began := make(chan struct{})
	tree := compile(ecs.DefineAsync(ecs.Async[ecs.None, int]{Name: "Ask", Start: func(*ecs.Agent, *ecs.None) func(context.Context) (int, error) {
		starts++
		return func(ctx context.Context) (int, error) {
			began <- struct{}{}
			<-ctx.Done()
			cancelled <- struct{}{}
			return 0, ctx.Err()
		}
	}}))
	first := g.spawn(tree)
	g.run(1)
	<-began
	s := snapshotOf(t, g.World)
	first.Remove()
	g.spawn(tree)
	g.run(1)
	<-began
	must(t, g.Restore(s))
	<-cancelled
	<-cancelled
	g.run(2)
	if <-began; starts != 3 {
		t.Errorf("the work was started %d times", starts)
	}
}

func TestSnapshotsThatCannotWorkSayWhy(t *testing.T) {
	g, closed := newGame(), newGame()
	s, old := snapshotOf(t, g.World), snapshotOf(t, closed.World)
	closed.Close()
	var inside error
	g.spawn(compile(ecs.Define(ecs.Leaf[ecs.None, struct{ to chan int }]{Name: "Point", Tick: func(_ *ecs.Agent, _ *ecs.None, state *struct{ to chan int }) bt.Status {
		inside, state.to = g.Restore(s), make(chan int)
		return bt.Running
	}})))
	g.run(1)
	for _, c := range []struct {
		err  error
		want string
	}{
		{inside, "inside a tick"}, {g.Restore(old), "another world"}, {closed.Restore(old), "closed"}, {g.Restore(&ecs.Snapshot{}), "empty"},
		{g.Snapshot(s), "leaf Point at Point: field to"}, {g.Restore(s), "empty"},
		{newGameWith(ecs.Options{Local: components.Agent()}).Snapshot(s), "Brain"},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) {
			t.Errorf("got %v, want %q", c.err, c.want)
		}
	}
}

func TestAWarmSnapshotRestoreAndHashAllocateNothing(t *testing.T) {
	v := newVillage(t)
	packs.SetValue(v.Entry(v.Donburi().Create(packs)), pack{Items: []string{"key"}, counts: map[string][]int{"coin": {1}}, Since: time.Unix(5, 0).UTC()})
	v.run(45)
	var early, late, spare ecs.Snapshot
	must(t, v.Snapshot(&early))
	v.run(20) // in which one dies, and a door closes
	v.Donburi().Create(components.Agent()...)
	must(t, v.Snapshot(&late))
	rewind := func() {
		for _, s := range [...]*ecs.Snapshot{&early, &late} {
			must(t, v.Restore(s))
			must(t, v.Snapshot(&spare))
			v.Hash()
		}
	}
	rewind()
	if n := testing.AllocsPerRun(10, rewind); n > 0 {
		t.Errorf("%v allocations", n)
	}
}
