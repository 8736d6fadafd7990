package think

import (
	"bytes"
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/tree/eval"
)

// Fault is ecs.LeafPanic.
type Fault struct {
	Tree, Node, Hint string
	Entity           donburi.Entity
	Value            any
	Stack            []byte
	serial           uint64
}

// FaultHandler takes each fault. If the game has none of its own, Take panics.
type FaultHandler struct {
	Take    func(*Fault)
	Handled bool
}

// Summary names the tree, node, entity and cause.
func (p *Fault) Summary() string {
	if p.Tree == "" && p.Entity == donburi.Null {
		return fmt.Sprintf("%s%v", p.Hint, p.Value)
	}
	where := fmt.Sprintf("tree %q", p.Tree)
	if p.Node != "" {
		where += ", node " + p.Node
	}
	if p.Entity != donburi.Null {
		where += fmt.Sprintf(", entity %d", p.Entity.Id())
	}
	return fmt.Sprintf("%s: %s%v", where, p.Hint, p.Value)
}

// source is a leaf of a tree. The zero value is game code.
type source struct {
	tree *eval.Tree
	node eval.NodeInfo
}

func (s source) fault(e donburi.Entity, value any, stack []byte) *Fault {
	p := &Fault{Entity: e, Value: value, Stack: stack}
	if s.tree != nil {
		p.Tree = s.tree.Name()
	}
	if s.node != (eval.NodeInfo{}) {
		p.Node = s.node.Path()
	}
	return p
}

// faults is what has gone wrong on one worker in this frame.
type faults struct {
	list []*Fault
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
func (wk *worker) record(from source, e donburi.Entity, value any) *Fault {
	p := from.fault(e, value, wk.faults.currentStack())
	p.serial = wk.world.state.Serial(e)
	wk.faults.list = append(wk.faults.list, p)
	return p
}

// Caught makes ticks go on after a fault.
func (wk *worker) Caught(leaf eval.NodeInfo, agents eval.Mask, value any) {
	var list [eval.ChunkSize]eval.Row
	rows := agents.Rows(&list)
	p := wk.record(source{wk.chunk.Tree, leaf}, wk.chunk.Entities[rows[0]], value)
	entry := wk.world.state.Entry(p.Entity)
	if len(rows) > 1 {
		p.Entity = donburi.Null
	} else if _, ok := value.(runtime.Error); ok && entry == nil {
		p.Hint = "the entity has been removed, so Agent.Entry is nil: "
	} else if ok && bytes.Contains(p.Stack, []byte("donburi.(*Entry).Component")) {
		p.Hint = fmt.Sprintf("the leaf asked an entity for a component that it lacks (the agent has %v): ", entry.Archetype().ComponentTypes())
	}
}

// blame records a fault, and makes the leaf fail for the agents.
func (wk *worker) blame(b *eval.Batch, value any, rows ...eval.Row) {
	wk.Caught(b.Info(), eval.MaskOf(rows), value)
	for _, row := range rows {
		b.Abort(row)
	}
}

// takeFaults returns the frame's faults, oldest agent first, whichever workers met them.
func (w *World) takeFaults() (all []*Fault) {
	for _, wk := range w.workers {
		if wk != nil && wk.faults.list != nil {
			all, wk.faults = append(all, wk.faults.list...), faults{}
		}
	}
	slices.SortStableFunc(all, func(a, b *Fault) int { return cmp.Compare(a.serial, b.serial) })
	return all
}

// Report comes last in a call, so that the handler, or whoever recovers, finds the world whole.
func (w *World) Report(all []*Fault) {
	if w.faults.Handled {
		all = append(all, w.lateFaults.take()...)
	}
	for _, p := range all {
		w.state.NoteFault(p.Tree, p.Node, p.Summary)
	}
	if len(all)+len(w.state.Watchers) > 0 {
		w.state.Disturb()
	}
	if w.state.Flush(); w.log.logger != nil {
		w.log.note(w.state, all)
	}
	for _, p := range all {
		w.faults.Take(p)
	}
}
