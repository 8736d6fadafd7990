package ecs

import (
	"reflect"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
)

// Composite defines a game's own node with any number of children. Pass it to [DefineComposite].
// P is its params struct (see [bt.Param]), and S the state that each agent keeps. Either may be [None].
// Thicket halts its children, saves its state and carries it over reloads; the nodes below it still run in batches.
type Composite[P, S any] struct {
	// Name, Doc, Parallel, Uses and Needs are as in [Leaf].
	Name, Doc string
	Parallel  bool
	Uses      []bt.Variable
	Needs     []donburi.IComponentType
	// Lasting keeps the state from one run to the next, as a Cooldown's is. Otherwise it is zero each time the node starts.
	Lasting bool

	// Next is called when an agent reaches the node, and again after each child that it ticks,
	// until it returns a [bt.Return]. Without children the node fails.
	Next func(a *Agent, p *P, state *S, turn bt.Turn) bt.Decision
	// Halt is called when the running node is interrupted, after its children have been. Its entity may be gone.
	Halt func(a *Agent, p *P, state *S)
}

// DefineComposite makes a type of composite. List it in a catalog, or make a node with its With method.
func DefineComposite[P, S any](c Composite[P, S]) bt.Branch[P] { return c.define(false) }

func (c Composite[P, S]) define(decorator bool) bt.Branch[P] {
	def := eval.BranchSpec[P, S]{
		Name: c.Name, Doc: c.Doc, Decorator: decorator, Lasting: c.Lasting, Parallel: c.Parallel, Uses: c.Uses,
		Needs: world.NeedsOf(c.Needs, false), Halt: Leaf[P, S]{Parallel: c.Parallel}.hook(c.Halt, true),
	}
	if refs := refFields[P](); c.Next != nil {
		def.Next = func(inner *eval.Batch, p *P, state []S, turns []eval.Turn, steps []bt.Decision) {
			b := batchOf(inner)
			b.withholdAbsent(reflect.ValueOf(p).Elem(), refs)
			visitor{Parallel: c.Parallel, Tick: func(a *Agent) bt.Status {
				row := a.engine().Row()
				steps[row] = c.Next(a, p, &state[row], bt.Turn(turns[row]))
				return bt.Success
			}}.each(b)
		}
	}
	return bt.Branch[P](eval.NewBranch(def))
}

// Decorator defines a game's own node with one child. Pass it to [DefineDecorator]. The rest is as for [Composite].
type Decorator[P, S any] struct {
	Name, Doc string
	Parallel  bool
	Uses      []bt.Variable
	Needs     []donburi.IComponentType
	Lasting   bool

	// Before is called on every tick. It returns bt.TickChild(0), or else a [bt.Return] to do without the child:
	// Success or Failure halts it, and Running pauses it. nil ticks the child.
	Before func(a *Agent, p *P, state *S) bt.Decision
	// After is given the child's result, and returns the node's. nil returns the child's.
	After func(a *Agent, p *P, state *S, child bt.Status) bt.Status
	Halt  func(a *Agent, p *P, state *S)
}

// DefineDecorator makes a type of decorator. List it in a catalog, or make a node with its With method.
func DefineDecorator[P, S any](d Decorator[P, S]) bt.Branch[P] {
	return Composite[P, S]{
		Name: d.Name, Doc: d.Doc, Parallel: d.Parallel, Uses: d.Uses, Needs: d.Needs, Lasting: d.Lasting, Halt: d.Halt,
		Next: func(a *Agent, p *P, state *S, turn bt.Turn) bt.Decision {
			switch {
			case turn.Child < 0 && d.Before != nil:
				return d.Before(a, p, state)
			case turn.Child < 0:
				return bt.TickChild(0)
			case d.After != nil:
				return bt.Return(d.After(a, p, state, turn.Result))
			}
			return bt.Return(turn.Result)
		},
	}.define(true)
}
