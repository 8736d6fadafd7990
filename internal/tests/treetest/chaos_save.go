package treetest

import (
	"bytes"
	"fmt"
	"math/rand/v2"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/frame/think"
)

var (
	friend = bt.NewVar("friend", donburi.Null)
	// roll is every subject's entity. It is how the driver learns what a load has made of the removed ones.
	roll = bt.NewWorldVar("roll", []donburi.Entity(nil))
)

// brainFor returns a Brain for any of the trees, at times with overrides, which the subject must then be given.
func (c *Chaos) brainFor(s *subject) components.BrainData {
	i := c.random.IntN(len(c.trees))
	s.next, s.changed, s.mail, s.nextMood = c.sources[i], true, nil, none
	if len(c.subjects) == 0 || c.random.IntN(2) == 0 {
		return components.NewBrain(c.trees[i])
	}
	s.nextMood = c.random.IntN(moods)
	return components.NewBrain(c.trees[i].With(friend.Is(pick(c.random, c.subjects).entity), moodVar(0).Is(s.nextMood)))
}

// note adds a subject's frame to the digest, in terms that do not depend on entity ids.
func (c *Chaos) note(s *subject, events []Event) {
	friendID := -1
	if chunk, row, ok := (*think.World)(c.World).State().Locate(s.entity); ok {
		if other := c.byEntity[friend.Get(chunk.State.Agent(row))]; other != nil {
			friendID = other.id
		}
	}
	_, _ = fmt.Fprintln(c.digest, friendID, events)
}

// Save returns a save in which entities go by their numbers in the script. Call it from Pause.
func (c *Chaos) Save() []byte {
	entities := make([]donburi.Entity, len(c.subjects))
	for i, s := range c.subjects {
		entities[i] = s.entity
	}
	roll.Set(c.World, entities)
	var save bytes.Buffer
	id := func(e donburi.Entity) (uint64, bool) { return uint64(c.byEntity[e].id), true }
	if err := c.World.Save(&save, ecs.SaveOptions{ID: id}); err != nil {
		c.t.Fatal(err)
	}
	return save.Bytes()
}

// Migrate saves the world and goes on in a loaded one: a new world, whose entity ids and rows are shuffled,
// or the same world if shuffle is nil. The loaded world must save to the same bytes. Call it from Pause.
func (c *Chaos) Migrate(shuffle *rand.Rand) {
	save, hash := c.Save(), c.Hash()
	if report := c.move(shuffle, save); len(report.Restarted) > 0 {
		c.t.Fatalf("frame %d: the load gave %+v", c.spy.Frame, report)
	}
	for _, s := range c.subjects {
		if events := c.spy.Take(s.entity); shuffle != nil && len(events) > 0 {
			c.t.Fatalf("frame %d, agent %d: the load called %v", c.spy.Frame, s.id, events)
		}
	}
	if !bytes.Equal(save, c.Save()) || hash != c.Hash() {
		c.t.Fatalf("frame %d: the loaded world saves to other bytes, or has another hash", c.spy.Frame)
	}
}

// move loads a save, with the present trees and any others. It leaves the hooks that the load has called in the logs.
func (c *Chaos) move(shuffle *rand.Rand, save []byte, others ...*bt.Tree) (report ecs.LoadReport) {
	meddle, entities := c.spy.Meddle, roll.Get(c.World)
	c.spy.Meddle = nil // the halts of the world that is left behind are no part of the game
	if shuffle != nil {
		old := c.World
		c.World, entities = c.rebuild(shuffle)
		c.guard(old.Close)
		clear(c.spy.logs)
	}
	var err error
	c.guard(func() {
		report, err = c.Load(bytes.NewReader(save), ecs.LoadOptions{
			Trees: append(others, c.trees...), Variables: []bt.Variable{roll, Beat},
			Entity: func(id uint64) (donburi.Entity, bool) { return entities[id], true },
		})
	})
	if err != nil || len(report.Dropped) > 0 {
		c.t.Fatalf("frame %d: the load gave %v, %+v", c.spy.Frame, err, report)
	}
	clear(c.byEntity)
	for i, e := range roll.Get(c.World) {
		if c.subjects[i].entity, c.byEntity[e] = e, c.subjects[i]; c.spy.logs[e] == nil {
			c.spy.logs[e] = &log{}
		}
	}
	c.spy.Meddle = meddle
	return report
}

// rebuild is the game's own part of a load: the same entities with the same components, in another order.
func (c *Chaos) rebuild(shuffle *rand.Rand) (*ecs.World, []donburi.Entity) {
	c.dense = !c.dense
	w, entities := c.emptyWorld(shuffle.Uint64()), make([]donburi.Entity, len(c.subjects))
	for _, i := range shuffle.Perm(len(entities)) {
		old := c.Entry(c.subjects[i].entity)
		if old == nil {
			continue
		}
		filler := w.Donburi().Create(ID)
		entities[i] = w.Donburi().Create(old.Archetype().ComponentTypes()...)
		ID.SetValue(w.Entry(entities[i]), i)
		w.Donburi().Remove(filler)
	}
	return w, entities
}
