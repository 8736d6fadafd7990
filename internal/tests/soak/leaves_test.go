package soak_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/tests/treetest"
)

// run is a leaf's state. It names the account because a hook's entity may be gone, and a load changes entities.
type run struct{ Account int }

// kindOf returns the node that stands for all leaves of one name and rung. A reload carries a running leaf over
// to the one of its name in the new tree, so the ledger must take the two for one.
func (g *game) kindOf(n *treetest.Node) *treetest.Node {
	name := fmt.Sprint(n.Leaf, "r", n.Rung)
	if g.kinds[name] == nil {
		g.kinds[name] = &treetest.Node{Type: n.Type, Leaf: name, Rung: n.Rung}
	}
	return g.kinds[name]
}

// leaf builds a leaf that books every call, and now and then panics or changes the world in the way that its rung allows.
func (g *game) leaf(n *treetest.Node) bt.Node {
	n = g.kindOf(n)
	direct := !g.spy.Parallel && n.Rung != treetest.Batched
	if n.Rung == treetest.OneLine && n.Type == treetest.Action {
		return ecs.Action(n.Leaf, func(a *ecs.Agent) bt.Status { return g.tick(a, n, new(run), direct) })
	}
	hook := func(kind treetest.Kind) func(*ecs.Agent, *ecs.None, *run) {
		return func(_ *ecs.Agent, _ *ecs.None, r *run) {
			g.accounts[r.Account].book(treetest.Event{Kind: kind, Leaf: n})
			if (r.Account+g.spy.Frame)%100 == 0 {
				panic(bug("hooks"))
			}
		}
	}
	leaf := ecs.Leaf[ecs.None, run]{
		Name: n.Leaf, Condition: n.Type != treetest.Action, Parallel: g.spy.Parallel,
		Halt: hook(treetest.Halt), Enter: hook(treetest.Enter), Exit: hook(treetest.Exit),
	}
	if n.Rung != treetest.Batched {
		leaf.Tick = func(a *ecs.Agent, _ *ecs.None, r *run) bt.Status { return g.tick(a, n, r, direct) }
		return ecs.Define(leaf)
	}
	leaf.Batch = func(b *ecs.Batch, _ *ecs.None, runs []run) {
		ids, positions := ecs.Need(b, treetest.ID), b.Positions()
		for _, row := range b.Rows() {
			a := b.Agent(row)
			if id := treetest.ID.Get(a.Entry()); ids.At(row) != id || positions.At(row) != *components.Position.Get(a.Entry()) {
				g.accounts[*id].err = errors.New("a column does not hold the entity's own component")
			}
			b.Set(row, g.tick(a, n, &runs[row], false))
		}
		if g.spy.Frame%50 == 0 {
			panic(bug("batches"))
		}
	}
	return ecs.Define(leaf)
}

func (g *game) tick(a *ecs.Agent, n *treetest.Node, r *run, direct bool) bt.Status {
	id, self := *treetest.ID.Get(a.Entry()), a.Entity()
	books, status := &g.accounts[id], bt.Success
	if n.Type != treetest.Marker {
		status = g.spy.Script(id, n, g.spy.Frame/4)
	}
	if a.Entering() && *r != (run{}) || !a.Entering() && n.Rung != treetest.OneLine && r.Account != id {
		books.err = errors.New("a leaf was given the state of another run")
	}
	r.Account = id
	if n.Rung != treetest.Batched && a.Random() < 0.005 {
		books.book(treetest.Event{Kind: treetest.Tick, Leaf: n, Panicked: true, Entering: a.Entering()})
		panic(bug("ticks"))
	}
	books.book(treetest.Event{Kind: treetest.Tick, Leaf: n, Status: status, Entering: a.Entering()})
	switch roll := int(a.Random() * 300); {
	case roll == 0 && direct:
		g.meddle(self, "removals by leaves")
	case roll <= 2 && direct:
		g.meddle(g.anyone(), "removals by leaves")
	case roll == 0:
		a.Defer(func() { g.meddle(self, "removals") })
	case roll < 10:
		books.unhandled++
		receipt.Send(a, id)
	case roll < 20:
		a.Signal(components.Target.Get(a.Entry()).Entity, treetest.EventNames[roll%2])
	}
	return status
}

func (a *account) book(e treetest.Event) {
	if err := a.ledger.Add([]treetest.Event{e}); a.err == nil {
		a.err = err
	}
	if e.Kind == treetest.Halt {
		a.halts++
	} else if e.Kind == treetest.Tick && !e.Entering && !e.Panicked && e.Status != bt.Running {
		a.finishes++
	}
}

// request is asynchronous work that ends only when it is cancelled, which keeps the soak repeatable.
func (g *game) request() bt.Node {
	return ecs.DefineAsync(ecs.Async[ecs.None, int]{Name: "Request", Start: func(*ecs.Agent, *ecs.None) func(context.Context) (int, error) {
		return func(ctx context.Context) (int, error) {
			g.working.Add(1)
			defer g.working.Add(-1)
			<-ctx.Done()
			return 0, ctx.Err()
		}
	}})
}
