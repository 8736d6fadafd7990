package treetest

import (
	"cmp"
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
	// Workers is 4 if it is 0.
	Workers int
	// Panics makes calls of every kind panic now and then. Handler gives the world an OnFault.
	Panics, Handler bool
	// Edits makes the trees change at random between frames.
	Edits Delivery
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
	// Tally counts the kinds of panic and edit, so that a test can tell that it has met them.
	Tally map[string]int

	options  ChaosOptions
	shuffle  *rand.Rand // for the loads that bring edits
	random   *rand.Rand
	digest   hash.Hash64
	t        testing.TB
	spy      *Spy
	sources  []*source
	trees    []*bt.Tree
	subjects []*subject
	byEntity map[donburi.Entity]*subject
	paced    bool // its agents get Intervals, which take their chunks off the census's fastest path
	posted   []letter
	holders  map[string]int // of tokens in this frame, by pool
	dense    bool
	snapshot ecs.Snapshot
}

type subject struct {
	id         int
	entity     donburi.Entity
	next       *source // the tree that its Brain holds
	changed    bool    // since the last frame began
	tree       *source
	reference  *Reference
	formerTree *source
	former     *Reference // of the Brain that it has lost, until that is halted
	mood       int        // what that variable should be
	ownMood    bool       // its Brain overrides the default
	nextMood   int        // the override in the Brain that it holds, or none
	ledger     Ledger
	cutShort   bool     // removed in the middle of a frame
	interval   uint16   // as the frame began
	mail       []string // signalled by leaves to the Brain that it has now
}

// NewChaos makes a world to [Chaos.Play].
func NewChaos(t testing.TB, options ChaosOptions) *Chaos {
	seed, parallel := options.Seed, options.Parallel
	c := &Chaos{
		options: options, dense: options.Dense, digest: fnv.New64a(), t: t, Tally: map[string]int{}, holders: map[string]int{},
		random: rand.New(rand.NewPCG(seed, 1)), shuffle: rand.New(rand.NewPCG(seed, 3)),
		spy: &Spy{Script: RandomScript(seed)}, byEntity: map[donburi.Entity]*subject{},
	}
	if c.World = c.emptyWorld(seed); options.Panics {
		c.spy.Faults = Faults(seed + 1)
	}
	c.paced = c.random.IntN(2) == 0
	g := &generator{Rand: c.random} // one for all trees, since a load knows leaves by their names
	for i := range 1 + c.random.IntN(4) {
		from := &source{draft: draft{generator: g, labelAll: c.random.IntN(2) == 0}, parallel: parallel || c.random.IntN(3) == 0}
		from.shape = Shape{Depth: 2 + c.random.IntN(4), Parallel: from.parallel && (parallel || c.random.IntN(2) == 0), Quiet: c.random.IntN(2) == 0, Typed: true}
		g.shape = from.shape
		if from.top.Children = []*Node{g.composite(g.shape.Depth)}; options.Edits != 0 {
			from.labelNew()
		}
		c.sources = append(c.sources, from)
		c.trees = append(c.trees, c.compile(i))
	}
	for range options.Agents {
		c.add()
	}
	c.spy.Meddle = func(a *ecs.Agent, e Event) {
		if (e.Kind == Tick || options.HooksMeddle) && c.random.IntN(60) == 0 {
			c.meddle(c.byEntity[a.Entity()], true)
		}
		if e.Kind == Tick && c.random.IntN(30) == 0 {
			c.post(a)
		}
	}
	return c
}

func (c *Chaos) emptyWorld(seed uint64) *ecs.World {
	world := donburi.NewWorld()
	// donburi cannot create an entity in an archetype that a change of components made first.
	for _, layout := range [][]donburi.IComponentType{{ID, components.Brain}, {ID, ballast, components.Brain}} {
		world.Remove(world.Create(layout...))
	}
	options := ecs.Options{Seed: seed, Workers: cmp.Or(c.options.Workers, 4), Dense: c.dense}
	if c.options.Handler {
		options.OnFault = c.onFault
	}
	return ecs.NewWorld(world, options)
}

func (c *Chaos) add() {
	entry := c.Entry(c.Donburi().Create(ID, components.Brain))
	s := &subject{id: len(c.subjects), entity: entry.Entity()}
	components.Brain.SetValue(entry, c.brainFor(s))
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
		components.Brain.SetValue(entry, c.brainFor(s))
	}
}
