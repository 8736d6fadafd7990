package ecs

import (
	"bytes"
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/host"
)

// LeafPanic is a fault: a panic in a leaf, a hook, a scorer, a command's handler or a Discard, or a leaf's misuse.
// [Options.OnFault] gets each one. A world without that handler finishes the frame, and then panics with the first.
type LeafPanic struct {
	Tree string
	// Node is the leaf's path in the tree. For a command it is the leaf that sent it.
	Node string
	// Entity is the agent being ticked. It is Null for a batch function, which fails for all its agents.
	Entity donburi.Entity
	// Value is what the leaf panicked with, and Stack is where. Faults may share a Stack.
	Value any
	Stack []byte

	hint   string
	serial uint64
}

// Error names the tree, node, entity and cause, and ends with the stack.
func (p *LeafPanic) Error() string { return fmt.Sprintf("thicket: %s\n\n%s", p.Summary(), p.Stack) }

// Summary names the tree, node, entity and cause.
func (p *LeafPanic) Summary() string {
	where := fmt.Sprintf("tree %q", p.Tree)
	if p.Node != "" {
		where += ", node " + p.Node
	}
	if p.Entity != donburi.Null {
		where += fmt.Sprintf(", entity %d", p.Entity.Id())
	}
	return fmt.Sprintf("%s: %s%v", where, p.hint, p.Value)
}

// Unwrap returns Value if it is an error.
func (p *LeafPanic) Unwrap() error {
	err, _ := p.Value.(error)
	return err
}

// source is a leaf of a tree. The zero value is game code.
type source struct {
	tree *bt.Tree
	node bt.NodeInfo
}

func (s source) fault(e donburi.Entity, value any, stack []byte) *LeafPanic {
	p := &LeafPanic{Entity: e, Value: value, Stack: stack}
	if s.tree != nil {
		p.Tree = s.tree.Name()
	}
	if s.node != (bt.NodeInfo{}) {
		p.Node = s.node.Path()
	}
	return p
}

// faults is what has gone wrong on one worker in this frame.
type faults struct {
	list []*LeafPanic
	// Printing a stack takes as long as ticking a thousand agents, and a bug tends to strike many in the same place.
	callers [48]uintptr
	stack   []byte
}

func (f *faults) currentStack() []byte {
	var callers [len(f.callers)]uintptr
	if runtime.Callers(0, callers[:]); callers != f.callers {
		f.callers, f.stack = callers, debug.Stack()
	}
	return f.stack
}

// record must be called on the stack of the panic.
func (wk *worker) record(from source, e donburi.Entity, value any) *LeafPanic {
	p := from.fault(e, value, wk.faults.currentStack())
	p.serial = wk.world.core.Serial(e)
	wk.faults.list = append(wk.faults.list, p)
	return p
}

// Caught makes ticks go on after a fault: see bt/fault.go.
func (wk *worker) Caught(leaf bt.NodeInfo, agents bt.Mask, value any) {
	var list [bt.ChunkSize]bt.Row
	rows := agents.Rows(&list)
	p := wk.record(source{wk.chunk.Tree, leaf}, wk.chunk.Entities[rows[0]], value)
	entry := wk.world.core.Entry(p.Entity)
	if len(rows) > 1 {
		p.Entity = donburi.Null
	} else if _, ok := value.(runtime.Error); ok && entry == nil {
		p.hint = "the entity has been removed, so Agent.Entry is nil: "
	} else if ok && bytes.Contains(p.Stack, []byte("donburi.(*Entry).Component")) {
		p.hint = fmt.Sprintf("the leaf asked an entity for a component that it lacks (the agent has %v): ", entry.Archetype().ComponentTypes())
	}
}

// blame records a fault, and makes the leaf fail for the agents.
func (wk *worker) blame(b *bt.Batch, value any, rows ...bt.Row) {
	wk.Caught(host.Node(b), bt.MaskOf(rows), value)
	for _, row := range rows {
		host.Abort(b, row)
	}
}

// takeFaults returns the frame's faults, oldest agent first, whichever workers met them.
func (w *World) takeFaults() (all []*LeafPanic) {
	for _, wk := range w.workers {
		if wk != nil && wk.faults.list != nil {
			all, wk.faults = append(all, wk.faults.list...), faults{}
		}
	}
	slices.SortStableFunc(all, func(a, b *LeafPanic) int { return cmp.Compare(a.serial, b.serial) })
	return all
}

// report comes last in a call, so that the handler, or whoever recovers, finds the world whole.
func (w *World) report(all []*LeafPanic) {
	if w.onFault != nil {
		all = append(all, w.lateFaults.take()...)
	}
	for _, p := range all {
		w.core.NoteFault(p.Tree, p.Node, p.Summary)
	}
	if w.core.Flush(); w.onFault == nil && len(all) > 0 {
		panic(all[0])
	}
	for _, p := range all {
		w.onFault(p)
	}
}
