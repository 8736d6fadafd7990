package ecs_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/treetest"
)

// chaos is a world of random trees whose entities are changed at random, between frames and by leaves.
type chaos struct {
	*game
	*rand.Rand
	t         *testing.T
	spy       *treetest.Spy
	described []*treetest.Node
	trees     []*bt.Tree
	subjects  []*subject
	byEntity  map[donburi.Entity]*subject
	// ledgerOnly is for worlds whose hooks meddle too, where the frame in which a change shows is not promised.
	ledgerOnly bool
	paced      bool // its agents get Intervals, which take their chunks off the census's fastest path
	posted     []letter
}

type subject struct {
	id        int
	entity    donburi.Entity
	next      *treetest.Node // the tree that its Brain holds
	changed   bool           // since the last frame began
	tree      *treetest.Node
	reference *treetest.Reference
	ledger    treetest.Ledger
	cutShort  bool     // removed in the middle of a frame
	interval  uint16   // as the frame began
	mail      []string // signalled by leaves to the Brain that it has now
}

func newChaos(t *testing.T, seed uint64, agents int, parallel bool) *chaos {
	c := &chaos{
		game: newGameWith(ecs.Options{Seed: seed, Workers: 4}), Rand: rand.New(rand.NewPCG(seed, 1)), t: t,
		spy: &treetest.Spy{Script: treetest.RandomScript(seed)}, byEntity: map[donburi.Entity]*subject{},
	}
	c.paced = c.IntN(2) == 0
	for i := range 1 + c.IntN(4) {
		c.spy.Parallel = parallel || c.IntN(3) == 0
		shape := treetest.Shape{Depth: 2 + c.IntN(4), Parallel: c.spy.Parallel && (parallel || c.IntN(2) == 0), Quiet: c.IntN(2) == 0}
		c.described = append(c.described, treetest.Generate(c.Rand, shape))
		c.trees = append(c.trees, bt.MustCompile(fmt.Sprint(i), c.spy.Build(c.described[i])))
	}
	// donburi cannot create an entity in an archetype that a change of components made first.
	for _, layout := range [][]donburi.IComponentType{{treetest.ID, components.Brain}, {treetest.ID, health, components.Brain}} {
		c.Donburi().Remove(c.Donburi().Create(layout...))
	}
	for range agents {
		c.add()
	}
	c.spy.Meddle = func(a *ecs.Agent, e treetest.Event) {
		if (e.Kind == treetest.Tick || c.ledgerOnly) && c.IntN(60) == 0 {
			c.meddle(c.byEntity[a.Entity()], true)
		}
		if e.Kind == treetest.Tick && c.IntN(30) == 0 {
			c.post(a)
		}
	}
	return c
}

func (c *chaos) add() {
	i := c.IntN(len(c.trees))
	entry := c.spawn(c.trees[i], treetest.ID)
	s := &subject{id: len(c.subjects), entity: entry.Entity(), next: c.described[i], changed: true}
	c.spy.Watch(entry, s.id)
	c.subjects, c.byEntity[s.entity] = append(c.subjects, s), s
}

func (c *chaos) meddle(s *subject, inLeaf bool) {
	if s == nil || c.IntN(3) > 0 {
		s = c.subjects[c.IntN(len(c.subjects))]
	}
	entry := c.Entry(s.entity)
	switch roll := c.IntN(8); {
	case entry == nil || roll == 0:
		c.add()
	case roll == 1:
		entry.Remove()
		s.next, s.changed, s.cutShort = nil, true, inLeaf
	case roll == 2:
		treetest.ID.Set(entry, &[]int{s.id}[0])
	case roll == 3 && entry.HasComponent(health):
		entry.RemoveComponent(health)
	case roll == 3:
		entry.AddComponent(health)
	case !entry.HasComponent(components.Brain):
		entry.AddComponent(components.Brain)
	case roll == 4:
		entry.RemoveComponent(components.Brain)
		s.next, s.changed, s.mail = nil, true, nil
	case roll == 5:
		same := *components.Brain.Get(entry)
		components.Brain.Set(entry, &same)
	default:
		i := c.IntN(len(c.trees))
		components.Brain.SetValue(entry, components.NewBrain(c.trees[i]))
		s.next, s.changed, s.mail = c.described[i], true, nil
	}
}

func (c *chaos) play(frames int) {
	steps := []time.Duration{0, step, step, step, 50 * time.Millisecond, 130 * time.Millisecond}
	for c.spy.Frame = range frames {
		for range c.IntN(2 + len(c.subjects)/20) {
			c.meddle(nil, false)
		}
		stops := make([][]treetest.Event, len(c.subjects))
		for i, s := range c.subjects {
			stops[i] = c.restart(s)
			c.poke(s)
		}
		cutBefore := make([]bool, len(c.subjects))
		for i, s := range c.subjects {
			cutBefore[i] = s.cutShort
		}
		c.Tick(steps[c.IntN(len(steps))])
		c.deliver()
		for i, s := range c.subjects {
			if i < len(stops) {
				c.check(s, stops[i], cutBefore[i])
			} else {
				c.check(s, nil, false)
			}
		}
	}
	c.spy.Meddle = nil
	c.Close()
	for _, s := range c.subjects {
		s.next, s.changed = nil, true
		c.check(s, c.restart(s), s.cutShort)
		if err := s.ledger.Settled(); err != nil {
			c.t.Fatalf("agent %d after Close: %v", s.id, err)
		}
	}
}

// restart applies a change of Brain to the reference, and returns the old tree's last events.
func (c *chaos) restart(s *subject) (stop []treetest.Event) {
	if !s.changed {
		return nil
	}
	if s.reference != nil {
		stop = s.reference.Stop()
	}
	s.tree, s.reference, s.changed = s.next, nil, false
	if s.tree != nil {
		s.reference = treetest.NewReference(s.tree, s.id, c.spy.Script)
	}
	return stop
}

func (c *chaos) check(s *subject, want []treetest.Event, cutBefore bool) {
	got := c.spy.Take(s.entity)
	if err := s.ledger.Add(got); err != nil {
		c.t.Fatalf("frame %d, agent %d: %v\n%v", c.spy.Frame, s.id, err, s.tree)
	}
	if c.ledgerOnly {
		return
	}
	if s.reference != nil && c.hasTurn(s) {
		want = append(want, s.reference.Tick(c.spy.Frame, c.Now(), got[min(len(want), len(got)):])...)
	}
	if s.cutShort {
		// Its tick stops at some leaf, and the ledger holds it to its halts, which are due by the next frame.
		got, want = ticksOf(got), ticksOf(want)
		want = want[:min(len(want), len(got))]
		if err := s.ledger.Settled(); cutBefore && err != nil {
			c.t.Fatalf("frame %d, removed agent %d: %v", c.spy.Frame, s.id, err)
		}
	}
	if !slices.Equal(got, want) {
		c.t.Fatalf("frame %d, agent %d:\n got %v\nwant %v\n%v", c.spy.Frame, s.id, got, want, s.tree)
	}
}

func ticksOf(events []treetest.Event) []treetest.Event {
	return slices.DeleteFunc(events, func(e treetest.Event) bool { return e.Kind != treetest.Tick })
}

func TestRandomTreesMatchTheReference(t *testing.T) {
	for seed := range scaled(300, 40) {
		agents := 12
		if seed%20 == 0 {
			agents = 3 * bt.ChunkSize
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) { newChaos(t, uint64(seed), agents, false).play(40) })
	}
}

func TestRandomTreesMatchTheReferenceOnSeveralWorkers(t *testing.T) {
	for seed := range scaled(2, 1) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { newChaos(t, uint64(seed), 9000, true).play(scaled(10, 3)) })
	}
}

func TestHooksStayPairedWhenHooksChangeTheWorld(t *testing.T) {
	for seed := range scaled(150, 20) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			c := newChaos(t, uint64(seed), 40, false)
			c.ledgerOnly = true
			c.play(30)
		})
	}
}
