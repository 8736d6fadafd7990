package soak_test

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/ecs/watch"
	"github.com/thicket/thicket/internal/frame/think"
	"github.com/thicket/thicket/internal/tests/treetest"
	"github.com/thicket/thicket/systems"
)

var (
	ballast = donburi.NewComponentType[int]().SetName("Ballast")
	layout  = components.Agent(components.Sensed, components.Hearing, components.Memory, components.Steering, components.Avoidance, treetest.ID)
	// receipt carries the sender's number.
	receipt = ecs.NewCommand[int]()
)

// game is a world under the real systems. Its own books have a fixed size, so that any growth is the library's.
type game struct {
	*systems.Systems
	t      *testing.T
	seed   uint64
	random *rand.Rand
	spy    treetest.Spy
	tally  map[string]int
	kinds  map[string]*treetest.Node // of leaf, by name

	trees  []*bt.Tree // the last is from a file
	stale  *bt.Tree   // one that this world has replaced, or nil
	folder *watch.Folder
	dir    string

	accounts   []account // by the number in treetest.ID
	open, free []int
	side       float64 // of the square in which agents are born
	snapshot   ecs.Snapshot
	working    atomic.Int64 // asynchronous work that has begun and not returned
}

// account is one agent's books. It stays open for a frame after the entity is removed, when its halts are due.
type account struct {
	entity          donburi.Entity
	ledger          treetest.Ledger
	err             error
	unhandled       int // commands
	finishes, halts int
	gone            bool
}

func newGame(t *testing.T, seed uint64) *game {
	g := &game{t: t, seed: seed, random: rand.New(rand.NewPCG(seed, 0)), tally: map[string]int{}, kinds: map[string]*treetest.Node{}, accounts: make([]account, 2*crowd)}
	for id := range g.accounts {
		g.free = append(g.free, id)
	}
	g.spy = treetest.Spy{Script: treetest.RandomScript(seed), Leaf: g.leaf}
	g.Systems = g.newWorld()
	t.Cleanup(func() { g.Close() })
	g.plantTrees()
	return g
}

func (g *game) newWorld() *systems.Systems {
	level := nav.NewGrid(64, 64, nav.Options{CellSize: 4, Budget: 300, MaxGoals: 8})
	for x := 2; x < 64; x += 4 {
		for y := 1; y < 64; y += 3 {
			level.SetBlocked(x, y, true)
		}
	}
	world := donburi.NewWorld()
	// donburi cannot create an entity in an archetype that a change of components made first.
	world.Remove(world.Create(layout...))
	s := systems.New(world, systems.Options{
		World:   ecs.Options{Seed: g.seed, Workers: 4, MaxAsync: 8, Dense: true, OnFault: g.onFault},
		Terrain: nav.Terrain{Walls: level, Paths: level},
	})
	receipt.Handle(s.World, func(_ donburi.Entity, id int) {
		g.accounts[id].unhandled--
		if g.tally["commands"]++; g.tally["commands"]%100 == 0 {
			panic(bug("commands"))
		}
	})
	leaves.Hits.Handle(s.World, func(_ donburi.Entity, hit leaves.Hit) {
		if g.tally["hits"]++; s.Alive(hit.Target) && g.random.IntN(4) == 0 {
			world.Remove(hit.Target)
		}
	})
	return s
}

// bug is what the game panics with. It says in what kind of call.
type bug string

func (g *game) onFault(fault *ecs.LeafPanic) {
	where, ok := fault.Value.(bug)
	if !ok {
		g.must(fault)
	}
	g.tally["panics in "+string(where)]++
}

// play keeps about so many agents for so many frames. Every period frames there is a reload, and then a load.
func (g *game) play(agents, frames, period int, loads []func(*game)) {
	const step = time.Second / 60
	if g.side = 255; agents == village {
		g.side = 30
	}
	for _, id := range g.open[min(agents, len(g.open)):] {
		if entry := g.Entry(g.accounts[id].entity); entry != nil {
			entry.Remove()
		}
	}
	for frame := range frames {
		for len(g.open) < agents {
			g.spawn()
		}
		for range g.random.IntN(2 + agents/50) {
			g.meddle(g.anyone(), "removals")
		}
		switch {
		case frame%period == 0:
			g.reload()
		case frame%period == period/2 && len(loads) > 0:
			loads[(g.tally["loads in place"]+g.tally["loads elsewhere"])%len(loads)](g)
		}
		if frame%period == period/4 {
			g.rollBack()
		}
		g.Step([]time.Duration{0, step, step, step, step, 130 * time.Millisecond}[g.random.IntN(6)])
		g.countWorkers()
		g.audit()
		g.spy.Frame++
	}
}

func (g *game) countWorkers() {
	due := 0
	for _, c := range (*think.World)(g.World).State().Chunks {
		if c.Tree.Parallel() {
			due += c.Due.Count()
		}
	}
	if due >= 2*2048 {
		g.tally["frames on workers"]++
	}
}

func (g *game) audit() {
	g.open = slices.DeleteFunc(g.open, func(id int) bool {
		a := &g.accounts[id]
		if g.check(id, a.gone); !a.gone {
			a.gone = !g.Alive(a.entity)
			return false
		}
		g.tally["finishes"] += a.finishes
		g.tally["halts"] += a.halts
		*a, g.free = account{}, append(g.free, id)
		return true
	})
}

// check fails the test if an agent got a call that it was not owed or, once ended, is still owed one.
func (g *game) check(id int, ended bool) {
	a := &g.accounts[id]
	if a.err == nil && ended {
		a.err = a.ledger.Settled()
	}
	if a.err != nil || a.unhandled != 0 {
		g.t.Fatalf("seed %d, frame %d, agent %d: error %v, %d commands unhandled", g.seed, g.spy.Frame, id, a.err, a.unhandled)
	}
}

// close also looks at the accounts that are not open, where a late second halt would show.
func (g *game) close() {
	g.Close()
	for id := range g.accounts {
		g.check(id, true)
	}
	if left := g.working.Load(); left != 0 {
		g.t.Fatalf("seed %d, frame %d: %d asynchronous actions outlived Close", g.seed, g.spy.Frame, left)
	}
}
