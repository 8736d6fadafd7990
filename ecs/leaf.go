package ecs

import (
	"reflect"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/frame/think"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
)

// Condition returns a leaf that succeeds when test is true. test runs on the world's goroutine and may
// touch anything. uses declares the variables that it reads. A nil test fails.
func Condition(name string, test func(a *Agent) bool, uses ...bt.Variable) bt.Node {
	return simpleLeaf(name, true, visitor{Test: test}, uses)
}

// Action returns a leaf that calls tick each time it is reached. tick runs on the world's goroutine and may
// touch anything, also to create and remove entities. uses declares the variables that it needs. A nil tick fails.
func Action(name string, tick func(a *Agent) bt.Status, uses ...bt.Variable) bt.Node {
	return simpleLeaf(name, false, visitor{Tick: tick}, uses)
}

func simpleLeaf(name string, condition bool, v visitor, uses []bt.Variable) bt.Node {
	def := eval.LeafSpec[None, None]{Name: name, Condition: condition, Uses: uses}
	if v.Tick != nil || v.Test != nil {
		def.Decide = func(b *eval.Batch, _ *None, _ []None) { v.each(batchOf(b)) }
	}
	return eval.NewLeaf(def)
}

// Free marks an action as bookkeeping, which uses no turn in a game that takes turns.
func Free(action bt.Node) bt.Node { return eval.Free(action) }

// None is the params or state of a leaf that has none.
type None = struct{}

// Leaf defines a condition or an action with params, state or hooks, or one that works on batches.
// P is its params struct (see [bt.Param]). S is the state that each agent keeps while the leaf runs,
// and is zero each time that it starts. Either may be [None]. Pass it to [Define].
type Leaf[P, S any] struct {
	// Name is the leaf's type in tree files, and Doc describes it to designers.
	Name, Doc string
	// Condition makes the leaf a condition, which may not return Running.
	Condition bool
	// Endless says that the action never finishes, so that a check can warn of what follows it.
	Endless bool
	// Free says that the action uses no turn, in a game that takes turns, unless it makes the agent step.
	Free bool
	// Lasting keeps the state from one run to the next, until the agent gets a new Brain.
	Lasting bool
	// Parallel promises that the functions below write nothing but the agent's own components, variables
	// and state, and read nothing that another agent's leaf writes. A tree whose leaves all promise so
	// runs on several cores.
	Parallel bool
	// Uses declares variables that the functions name directly, not through P.
	Uses []bt.Variable
	// Needs lists the components that the functions cannot do without, so that a reload can refuse the leaf
	// for agents that lack them. components.Position means whichever one the world keeps positions in.
	Needs []donburi.IComponentType

	// Tick decides for one agent. Unless the leaf is Parallel it may touch anything.
	Tick func(a *Agent, p *P, state *S) bt.Status
	// Batch decides for up to 256 agents at once, several times faster; state is indexed by row.
	// Set Tick or Batch, not both. With neither, the leaf fails.
	Batch func(b *Batch, p *P, state []S)

	// Halt is called when a running action is interrupted. An action that returned Running
	// later either finishes or is halted, once. By then its entity may be gone: see [Agent.Entry].
	Halt func(a *Agent, p *P, state *S)
	// Enter is called after a tick that newly left the action running, and Exit after the tick in which
	// that run finished or was halted. An agent's exits come before its enters, so use this pair for what
	// actions share, such as a looping sound. Enter comes after the first Tick, so whatever Tick waits for, such as
	// an animation, it must start itself: see [Agent.Entering]. Exit's entity may be gone.
	Enter, Exit func(a *Agent, p *P, state *S)
}

// Define makes a type of leaf. The result is a node with all params omitted; its With method takes params.
// It panics if both Tick and Batch are set.
func Define[P, S any](leaf Leaf[P, S]) bt.Leaf[P] {
	def := eval.LeafSpec[P, S]{
		Name: leaf.Name, Doc: leaf.Doc, Condition: leaf.Condition, Endless: leaf.Endless, Free: leaf.Free, Lasting: leaf.Lasting,
		Parallel: leaf.Parallel, Uses: leaf.Uses, Needs: world.NeedsOf(leaf.Needs, false),
		Halt: leaf.hook(leaf.Halt, true), Enter: leaf.hook(leaf.Enter, false), Exit: leaf.hook(leaf.Exit, true),
	}
	decide := leaf.Batch
	if leaf.Tick != nil {
		if decide != nil {
			panic("thicket: leaf " + leaf.Name + " has both Tick and Batch")
		}
		decide = func(b *Batch, p *P, state []S) {
			tick := func(a *Agent) bt.Status { return leaf.Tick(a, p, &state[a.engine().Row()]) }
			visitor{Tick: tick, Parallel: leaf.Parallel}.each(b)
		}
	}
	if refs, reach := refFields[P](), think.ReachOf(leaf.Parallel); decide != nil {
		def.Decide = func(inner *eval.Batch, p *P, state []S) {
			if b := batchOf(inner); len(refs) == 0 || b.withholdAbsent(reflect.ValueOf(p).Elem(), refs) {
				think.Serve(b.engine(), reach, decide, b, p, state, nil)
			}
		}
	}
	return bt.Leaf[P](eval.NewLeaf(def))
}

func (leaf Leaf[P, S]) hook(hook func(*Agent, *P, *S), evenDead bool) func(*eval.Batch, *P, []S) {
	if hook == nil {
		return nil
	}
	return func(b *eval.Batch, p *P, state []S) {
		visitor{Parallel: leaf.Parallel, EvenDead: evenDead, Tick: func(a *Agent) bt.Status {
			hook(a, p, &state[a.engine().Row()])
			return bt.Success
		}}.each(batchOf(b))
	}
}

func batchOf(inner *eval.Batch) *Batch { return (*Batch)(think.BatchOf(inner)) }

type visitor think.Visitor[Agent]

// each is not inlined, because a game's package would then take the visitor's function to escape, and allocate it.
//
//go:noinline
func (v visitor) each(b *Batch) {
	think.Visitor[Agent](v).Each(b.engine(), (*Agent)(b.engine().Cursor()))
}
