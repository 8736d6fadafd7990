package ecs_test

import (
	"bytes"
	"container/list"
	"context"
	"log/slog"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/nav"
)

type purse struct{ gold int }

type monster struct {
	mu      sync.Mutex
	hp      int
	purse   *purse
	foe     *monster
	loot    []*purse
	grudges map[*monster]int
	mood    any
	orders  list.List
	dice    *rand.Rand
	latest  atomic.Pointer[purse]
	post    *components.Vec2
	level   *nav.Grid
	think   func(*monster)
}

var monsters = donburi.NewComponentType[*monster]().SetName("Monster")

func rest(m *monster) { m.hp++ }

// twoMonsters share a purse, and each is the other's foe.
func twoMonsters() (a, b *monster) {
	shared := &purse{100}
	a = &monster{
		purse: shared, loot: []*purse{{1}, {2}}, mood: &purse{3}, dice: rand.New(rand.NewPCG(1, 2)),
		post: &components.Vec2{}, level: nav.NewGrid(4, 4, nav.Options{}), think: rest,
	}
	b = &monster{purse: shared, foe: a}
	a.foe, a.grudges = b, map[*monster]int{b: 1, {hp: 9}: 2}
	a.orders.PushBack("wait")
	a.latest.Store(&purse{4})
	return a, b
}

type hunt struct{ prey *monster }

// homes is the places in which a game can keep a pointer.
var homes = map[string]func(g *game, m *monster){
	"a component": func(g *game, m *monster) { monsters.SetValue(g.Entry(g.Donburi().Create(monsters)), m) },
	"a resource":  func(g *game, m *monster) { ecs.SetResource(g.World, m) },
	"the terrain": func(g *game, m *monster) { ecs.SetResource(g.World, &nav.Terrain{Walls: lair{m: m}}) },
	"leaf state": func(g *game, m *monster) {
		g.spawn(compile(ecs.Define(ecs.Leaf[ecs.None, hunt]{Name: "Hunt", Tick: func(_ *ecs.Agent, _ *ecs.None, h *hunt) bt.Status {
			h.prey = m
			return bt.Running
		}})))
	},
	"an agent's variable": keepIn(bt.NewVar[*monster]("prey", nil)),
	"a squad's variable":  keepIn(bt.NewSquadVar[*monster]("prey", nil)),
	"a world's variable":  keepIn(bt.NewWorldVar[*monster]("prey", nil)),
}

type lair struct {
	nav.Walls
	m *monster
}

func keepIn(v bt.Var[*monster]) func(*game, *monster) {
	return func(g *game, m *monster) {
		g.spawn(compile(ecs.Action("Note", func(a *ecs.Agent) bt.Status { v.Set(a, m); return bt.Running }, v)))
	}
}

func TestEachChangeBehindAPointerShowsInTheHashAndIsUndoneInPlace(t *testing.T) {
	changes := map[string]func(m *monster){
		"a field":              func(m *monster) { m.hp-- },
		"two pointers away":    func(m *monster) { m.foe.purse.gold-- },
		"an equal copy":        func(m *monster) { m.purse = &purse{100} },
		"a broken cycle":       func(m *monster) { m.foe.foe = nil },
		"a shorter cycle":      func(m *monster) { m.foe.foe = m.foe },
		"a swap in a list":     func(m *monster) { m.loot[0], m.loot[1] = m.loot[1], m.loot[0] },
		"a map's element":      func(m *monster) { m.grudges[m.foe]++ },
		"behind an any":        func(m *monster) { m.mood.(*purse).gold++ },
		"a linked list":        func(m *monster) { m.orders.PushFront("flee") },
		"a generator":          func(m *monster) { m.dice.Uint64() },
		"an atomic pointer":    func(m *monster) { m.latest.Load().gold++ },
		"a vector":             func(m *monster) { m.post.X++ },
		"a grid":               func(m *monster) { m.level.SetBlocked(1, 1, true) },
		"another plain func":   func(m *monster) { m.think = func(m *monster) { m.hp-- } },
		"behind the map's key": func(m *monster) { eachKey(m.grudges, func(other *monster) { other.hp *= 2 }) },
	}
	for home, put := range homes {
		newPeer := func() (*game, *monster, *monster) {
			g := newGame()
			a, b := twoMonsters()
			put(g, a)
			g.run(1)
			return g, a, b
		}
		g, a, b := newPeer()
		s, hash, shared := snapshotOf(t, g.World), g.Hash(), a.purse
		if other, _, _ := newPeer(); other.Hash() != hash {
			t.Errorf("in %s: a peer has another hash", home)
		}
		for name, change := range changes {
			if change(a); g.Hash() == hash {
				t.Errorf("in %s: %s does not show in the hash", home, name)
			}
			must(t, g.Restore(s))
			if g.Hash() != hash || a.purse != shared || b.purse != shared || shared.gold != 100 || a.foe != b || b.foe != a || a.orders.Len() != 1 {
				t.Errorf("in %s: %s is not undone", home, name)
			}
		}
		a.mu.Lock()
		if must(t, g.Restore(s)); a.mu.TryLock() {
			t.Errorf("in %s: the restore has opened a lock", home)
		}
	}
}

func eachKey(m map[*monster]int, do func(*monster)) {
	for key := range m {
		do(key)
	}
}

func TestTheHashOfPointersDependsOnTheirHoldersAndNotOnRows(t *testing.T) {
	hash := func(reorder, trade bool) uint64 {
		g := newGame()
		a, b := twoMonsters()
		if trade {
			a, b = b, a
		}
		first, second := g.Entry(g.Donburi().Create(monsters)), g.Entry(g.Donburi().Create(monsters))
		monsters.SetValue(first, a)
		if monsters.SetValue(second, b); reorder {
			first.AddComponent(health)
			first.RemoveComponent(health)
		}
		return g.Hash()
	}
	if hash(false, false) != hash(true, false) || hash(false, false) == hash(false, true) {
		t.Errorf("%x, in other rows %x, traded %x", hash(false, false), hash(true, false), hash(false, true))
	}
}

func TestALongChainIsRestoredAndHashedToItsEndWithoutGarbage(t *testing.T) {
	type link struct {
		next *link
		n    int
	}
	g, last := newGame(), &link{}
	first := last
	for range 20_000 {
		first = &link{next: first}
	}
	ecs.SetResource(g.World, first)
	s, hash := snapshotOf(t, g.World), g.Hash()
	if n := testing.AllocsPerRun(2, func() {
		must(t, g.Snapshot(s))
		if last.n++; g.Hash() == hash {
			t.Error("the hash is the same")
		}
		must(t, g.Restore(s))
	}); n > 0 || last.n != 0 {
		t.Errorf("%v allocations, and the last link has %d", n, last.n)
	}
}

func TestWhatCannotBePutBackIsRefusedByName(t *testing.T) {
	type socket struct{ Inbox chan int }
	type peer struct{ Ring [2]ecs.Snapshot }
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	timer := time.AfterFunc(time.Hour, cancel)
	defer timer.Stop()
	for want, mood := range map[string]any{
		"monster.mood holds a chan int":                     make(chan int),
		"monster.mood holds a func() whose captured":        func() { cancel() },
		"monster.mood holds a func() string whose captured": new(bytes.Buffer).String,
		"monster.mood holds a *os.File":                     os.Stdin,
		"monster.mood holds a *time.Timer":                  timer,
		"monster.mood holds a *context.cancelCtx":           ctx,
		"monster.mood holds another donburi world":          donburi.NewWorld(),
		"socket.Inbox": []*socket{{}, {make(chan int)}},
		"an ecs.Snapshot, and what does the rolling back": &peer{},
	} {
		for home, put := range homes {
			g := newGame()
			put(g, &monster{mood: mood})
			g.run(1)
			err := g.Snapshot(new(ecs.Snapshot))
			if err == nil || !strings.Contains(strings.Replace(err.Error(), ", which holds", " holds", 1), want) || !mentionsAny(err.Error(), "component Monster", "resource ", "leaf Hunt", `variable "prey"`) {
				t.Errorf("in %s: got %v, want %q", home, err, want)
			}
			g.Hash()
		}
	}
}

func mentionsAny(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

type (
	texture struct {
		uploads chan int
		frame   int
	}
	settings struct{ volume int }
	viewport struct{ zoom int }
)

func TestWhatIsNotStateIsNeitherFollowedNorHashed(t *testing.T) {
	ecs.NotState[*texture]()
	ecs.NotState[settings]()
	type shown struct {
		Texture *texture
		Any     any
		Tagged  *purse `save:"-"`
		OnHit   func() `save:"-"`
		View    *viewport
		World   *ecs.World
		Tree    *bt.Tree
		Log     *slog.Logger
		Spark   *donburi.Entry
		Home    donburi.World
		Sparks  donburi.World `save:"-"`
	}
	type session struct {
		inputs []int `rewind:"-"`
	}
	views, all := donburi.NewComponentType[viewport](), donburi.NewComponentType[shown]()
	g, particles := newGameWith(ecs.Options{Local: []donburi.IComponentType{views}}), donburi.NewWorld()
	image, tagged, options, net := &texture{uploads: make(chan int)}, &purse{}, &settings{}, &session{}
	entry := g.Entry(g.Donburi().Create(all, views))
	all.SetValue(entry, shown{image, image, tagged, func() { tagged.gold++ }, views.Get(entry), g.World, healer, slog.Default(), nil, g.Donburi(), particles})
	ecs.SetResource(g.World, options)
	ecs.SetResource(g.World, net)
	s, hash := snapshotOf(t, g.World), g.Hash()
	image.frame, tagged.gold, options.volume, views.Get(entry).zoom, net.inputs = 1, 1, 1, 1, []int{1}
	all.Get(entry).Texture, all.Get(entry).Any = nil, nil
	if all.Get(entry).Spark = particles.Entry(particles.Create(health)); g.Hash() != hash {
		t.Error("the hash is another")
	}
	must(t, g.Restore(s))
	if image.frame+tagged.gold+options.volume+views.Get(entry).zoom+len(net.inputs) != 5 || all.Get(entry).Texture != image {
		t.Errorf("got %v %v %v %v %v", image, tagged, options, views.Get(entry), net)
	}
}

func TestAResourceThatIsSetOrRemovedIsPutBack(t *testing.T) {
	g, bank := newGame(), &purse{1}
	ecs.SetResource(g.World, bank)
	s := snapshotOf(t, g.World)
	ecs.SetResource[purse](g.World, nil)
	ecs.SetResource(g.World, &viewport{})
	if must(t, g.Restore(s)); ecs.Resource[purse](g.World) != bank || ecs.Resource[viewport](g.World) != nil {
		t.Errorf("the resources are %v and %v", ecs.Resource[purse](g.World), ecs.Resource[viewport](g.World))
	}
}
