package soak_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/tests/treetest"
)

// saved is a save, in which entities go by their accounts' numbers, and what each account was owed at the time.
type saved struct {
	data    []byte
	ledgers []treetest.Ledger // in the order of game.open
}

func (g *game) save() (s saved) {
	var out bytes.Buffer
	g.must(g.Save(&out, ecs.SaveOptions{ID: func(e donburi.Entity) (uint64, bool) {
		return uint64(*treetest.ID.Get(g.Entry(e))), true
	}}))
	for _, id := range g.open {
		s.ledgers = append(s.ledgers, g.accounts[id].ledger.Clone())
	}
	s.data = out.Bytes()
	return s
}

// load requires that whatever ran before has ended. The saved actions then go on, and are owed an end again.
func (g *game) load(s saved) {
	report, err := g.Load(bytes.NewReader(s.data), ecs.LoadOptions{Trees: g.trees, Variables: []bt.Variable{treetest.Beat}, Entity: func(id uint64) (donburi.Entity, bool) {
		return g.accounts[id].entity, true
	}})
	if g.must(err); len(report.Restarted)+len(report.Dropped) > 0 {
		g.must(fmt.Errorf("the load is not exact: %+v", report))
	}
	for i, id := range g.open {
		g.check(id, true)
		g.accounts[id].ledger = s.ledgers[i]
	}
	if again := g.save(); !bytes.Equal(s.data, again.data) {
		g.must(fmt.Errorf("a save of %d bytes, loaded, saves to %d other bytes", len(s.data), len(again.data)))
	}
}

func (g *game) loadInPlace() {
	g.load(g.save())
	g.tally["loads in place"]++
}

// loadElsewhere goes on in a new world, whose entities have other ids and rows.
func (g *game) loadElsewhere() {
	s, next := g.save(), g.newWorld()
	g.close()
	for _, i := range g.random.Perm(len(g.open)) {
		a := &g.accounts[g.open[i]]
		old := g.Entry(a.entity)
		if a.entity = donburi.Null; old != nil {
			a.entity = next.Donburi().Create(old.Archetype().ComponentTypes()...)
			treetest.ID.SetValue(next.Entry(a.entity), g.open[i])
		}
	}
	g.Systems, g.stale = next, nil
	g.load(s)
	g.tally["loads elsewhere"]++
}

// rollBack plays a few frames and takes them back, in the world and in the game's own books.
func (g *game) rollBack() {
	before, hash, frame := g.save(), g.Hash(), g.spy.Frame
	accounts, open, free := slices.Clone(g.accounts), slices.Clone(g.open), slices.Clone(g.free)
	g.must(g.Snapshot(&g.snapshot))
	for range 1 + g.random.IntN(8)*village/len(g.open) {
		g.spawn()
		g.meddle(g.anyone(), "removals")
		g.Step(time.Second / 60)
		g.audit()
		g.spy.Frame++
	}
	g.must(g.Restore(&g.snapshot))
	g.accounts, g.open, g.free, g.spy.Frame = accounts, open, free, frame
	for i, id := range open {
		g.accounts[id].ledger = before.ledgers[i]
	}
	if !bytes.Equal(before.data, g.save().data) || hash != g.Hash() {
		g.must(errors.New("the restored world is another"))
	}
	g.tally["rollbacks"]++
}
