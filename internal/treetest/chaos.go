package treetest

import (
	"fmt"
	"hash"
	"hash/fnv"
	"math/rand/v2"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

// ChaosOptions configures [NewChaos].
type ChaosOptions struct {
	Seed uint64
	// Agents is how many there are at first. It must be positive.
	Agents int
	// Parallel makes every tree fit for several workers.
	Parallel bool
	// HooksMeddle lets hooks change the world too. Agents are then held to their [Ledger] only.
	HooksMeddle bool
	// Dense is for the first world. Each that [Chaos.Migrate] makes has the other kind of storage.
	Dense bool
	// Upheavals adds mass deaths and long sleeps, which make agents change rows.
	Upheavals bool
}

// ballast is a component that moves its entity to another archetype.
var ballast = donburi.NewComponentType[int]().SetName("Ballast")

// Chaos is a world of random trees whose entities are changed at random, between frames and by leaves.
// It fails its test as soon as an agent departs from its [Reference].
type Chaos struct {
	*ecs.World
	// Pause, if set, is called twice before each frame: after entities have been changed, and after they have been signalled.
	Pause func()
	// Digests has a hash of all that happened in each frame so far. Equal options give equal digests.
	Digests []uint64

	random    *rand.Rand
	digest    hash.Hash64
	t         testing.TB
	spy       *Spy
	described []*Node
	trees     []*bt.Tree
	subjects  []*subject
	byEntity  map[donburi.Entity]*subject
	// ledgerOnly is for worlds whose hooks meddle too, where the frame in which a change shows is not promised.
	ledgerOnly       bool
	paced            bool // its agents get Intervals, which take their chunks off the census's fastest path
	posted           []letter
	dense, upheavals bool
}

type subject struct {
	id        int
	entity    donburi.Entity
	next      *Node // the tree that its Brain holds
	changed   bool  // since the last frame began
	tree      *Node
	reference *Reference
	ledger    Ledger
	cutShort  bool     // removed in the middle of a frame
	interval  uint16   // as the frame began
	mail      []string // signalled by leaves to the Brain that it has now
}

// NewChaos makes a world to [Chaos.Play].
func NewChaos(t testing.TB, options ChaosOptions) *Chaos {
	seed, parallel := options.Seed, options.Parallel
	c := &Chaos{
		World: emptyWorld(seed, options.Dense), dense: options.Dense, upheavals: options.Upheavals, ledgerOnly: options.HooksMeddle, digest: fnv.New64a(), t: t, random: rand.New(rand.NewPCG(seed, 1)),
		spy: &Spy{Script: RandomScript(seed)}, byEntity: map[donburi.Entity]*subject{},
	}
	c.paced = c.random.IntN(2) == 0
	for i := range 1 + c.random.IntN(4) {
		c.spy.Parallel = parallel || c.random.IntN(3) == 0
		shape := Shape{Depth: 2 + c.random.IntN(4), Parallel: c.spy.Parallel && (parallel || c.random.IntN(2) == 0), Quiet: c.random.IntN(2) == 0}
		c.described = append(c.described, Generate(c.random, shape))
		c.trees = append(c.trees, bt.MustCompile(fmt.Sprint(i), c.spy.Build(c.described[i]), friend))
	}
	for range options.Agents {
		c.add()
	}
	c.spy.Meddle = func(a *ecs.Agent, e Event) {
		if (e.Kind == Tick || c.ledgerOnly) && c.random.IntN(60) == 0 {
			c.meddle(c.byEntity[a.Entity()], true)
		}
		if e.Kind == Tick && c.random.IntN(30) == 0 {
			c.post(a)
		}
	}
	return c
}

func emptyWorld(seed uint64, dense bool) *ecs.World {
	world := donburi.NewWorld()
	// donburi cannot create an entity in an archetype that a change of components made first.
	for _, layout := range [][]donburi.IComponentType{{ID, components.Brain}, {ID, ballast, components.Brain}} {
		world.Remove(world.Create(layout...))
	}
	return ecs.NewWorld(world, ecs.Options{Seed: seed, Workers: 4, Dense: dense})
}

func (c *Chaos) add() {
	i := c.random.IntN(len(c.trees))
	entry := c.Entry(c.Donburi().Create(ID, components.Brain))
	components.Brain.SetValue(entry, c.brainFor(i))
	s := &subject{id: len(c.subjects), entity: entry.Entity(), next: c.described[i], changed: true}
	c.spy.Watch(entry, s.id)
	c.subjects, c.byEntity[s.entity] = append(c.subjects, s), s
}

func (c *Chaos) meddle(s *subject, inLeaf bool) {
	if s == nil || c.random.IntN(3) > 0 {
		s = c.subjects[c.random.IntN(len(c.subjects))]
	}
	entry := c.Entry(s.entity)
	switch roll := c.random.IntN(8); {
	case entry == nil || roll == 0:
		c.add()
	case roll == 1:
		entry.Remove()
		s.next, s.changed, s.cutShort = nil, true, inLeaf
	case roll == 2:
		ID.Set(entry, &[]int{s.id}[0])
	case roll == 3 && entry.HasComponent(ballast):
		entry.RemoveComponent(ballast)
	case roll == 3:
		entry.AddComponent(ballast)
	case !entry.HasComponent(components.Brain):
		entry.AddComponent(components.Brain)
	case roll == 4:
		entry.RemoveComponent(components.Brain)
		s.next, s.changed, s.mail = nil, true, nil
	case roll == 5:
		same := *components.Brain.Get(entry)
		components.Brain.Set(entry, &same)
	default:
		i := c.random.IntN(len(c.trees))
		components.Brain.SetValue(entry, c.brainFor(i))
		s.next, s.changed, s.mail = c.described[i], true, nil
	}
}
