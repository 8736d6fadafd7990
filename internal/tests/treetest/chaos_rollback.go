package treetest

import (
	"bytes"
	"math/rand/v2"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
)

// Detour takes a snapshot, plays a few frames that are no part of the game, and restores it.
// The world must then save to the same bytes, and have the same hash. Call it from Pause.
func (c *Chaos) Detour(random *rand.Rand) {
	save, hash := c.Save(), c.Hash()
	if err := c.Snapshot(&c.snapshot); err != nil {
		c.t.Fatal(err)
	}
	meddle, logs := c.spy.Meddle, c.spy.logs
	c.spy.Meddle, c.spy.logs = nil, map[donburi.Entity]*log{}
	for range 1 + random.IntN(2) {
		for e := range logs {
			c.spy.logs[e] = &log{}
		}
		c.stray(random)
		clear(c.spy.logs) // so that a hook would panic
		if err := c.Restore(&c.snapshot); err != nil {
			c.t.Fatal(err)
		}
		if !bytes.Equal(save, c.Save()) || hash != c.Hash() {
			c.t.Fatalf("frame %d: the restored world is another", c.spy.Frame)
		}
	}
	c.spy.Meddle, c.spy.logs = meddle, logs
}

func (c *Chaos) stray(random *rand.Rand) {
	for range random.IntN(5) {
		for range random.IntN(2 + len(c.subjects)) {
			entry := c.Entry(pick(random, c.subjects).entity)
			switch roll := random.IntN(6); {
			case entry == nil || roll == 0:
				entry = c.Entry(c.Donburi().Create(ID, components.Brain))
				c.spy.Watch(entry, 0)
				fallthrough
			case roll == 1 && entry.HasComponent(components.Brain):
				components.Brain.SetValue(entry, components.NewBrain(pick(random, c.trees)))
			case roll == 2:
				entry.Remove()
			case roll == 3 && entry.HasComponent(ballast):
				entry.RemoveComponent(ballast)
			case roll == 3:
				entry.AddComponent(ballast)
			case roll == 4:
				ID.Set(entry, new(int))
			default:
				c.Signal(entry.Entity(), pick(random, EventNames[:]))
			}
		}
		c.guard(func() { c.Tick(70 * time.Millisecond) })
	}
}
