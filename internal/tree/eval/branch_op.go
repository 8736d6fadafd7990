package eval

import (
	"slices"

	"github.com/thicket/thicket/internal/tree/migrate"
)

// branchOp has a leaf's state and hook, so saves and edits treat it as one. It asks all agents for a step at once,
// and then ticks each child for those that chose it, so what is below it stays in batches.
type branchOp[P, S any] struct {
	*leafOp[P, S]
}

// stepSheet is scratch space, which is free again by the time a child is ticked.
type stepSheet struct {
	turns [ChunkSize]Turn
	steps [ChunkSize]Decision
}

func newBranchOp[P, S any](c *Compiler, n *Instr, def *BranchSpec[P, S], params *P) Op {
	n.entersFirst, n.Revisits = true, len(n.Children) > 1
	return branchOp[P, S]{leafOp: newLeafOp(c, n, &LeafSpec[P, S]{
		Halt: def.Halt, Lasting: def.Lasting,
		Decide: func(b *Batch, p *P, state []S) {
			def.Next(b, p, state, b.evaluator.steps.turns[:], b.evaluator.steps.steps[:])
		},
	}, params)}
}

// walk is one tick of a branch.
type walk struct {
	wanted, ticked                       []Mask // by child
	succeeded, running, aborted, visited Mask
}

func (o branchOp[P, S]) Tick(e *Evaluator, n *Instr, in Mask) (succeeded, running Mask) {
	if o.stateful && !o.Lasting {
		o.restart(e, e.Entering(n, in), o.state(e))
	}
	count := len(n.Children)
	sets := e.BorrowMasks(2 * count)
	w := walk{wanted: sets[:count], ticked: sets[count:]}
	o.ask(e, &w, in, migrate.None, Mask{}, Mask{})
	for again := true; again; {
		again = false
		for i, child := range n.Children {
			if going := w.wanted[i]; !going.Empty() {
				w.wanted[i], w.ticked[i], w.visited, again = Mask{}, w.ticked[i].Or(going), w.visited.Or(going), true
				ok, busy := e.TickNode(child, going)
				o.ask(e, &w, going, i, ok, busy)
			}
		}
	}
	for i, child := range n.Children {
		e.HaltNode(child, in.Minus(w.running).Or(w.visited.Minus(w.ticked[i])))
	}
	e.ReturnMasks(sets)
	o.halted(e, n, w.aborted)
	return w.succeeded, w.running
}

// ask takes the next step of some agents, for which a child, or none, has just been ticked.
func (o branchOp[P, S]) ask(e *Evaluator, w *walk, agents Mask, child int, succeeded, running Mask) {
	w.running, agents = w.running.Or(agents.And(e.dropped)), agents.Minus(e.dropped) // Remove halts those that have ceased to exist
	if agents.Empty() {
		return
	}
	sheet := e.stepSheetFor(o.node, agents, child, succeeded, running)
	b := e.Open(o.node, agents)
	o.run(e, o.Decide, o.state(e))
	var ended, begun, wrong maskBuilder
	for _, row := range e.Rows(agents.Minus(b.aborted)) {
		switch step := sheet.steps[row]; {
		case step.result == Success:
			w.succeeded = w.succeeded.With(row)
			ended.add(row)
		case step.result == Failure:
			ended.add(row)
		case step.result == Running:
			w.running = w.running.With(row)
			begun.add(row)
		case step.child > 0 && step.child <= len(w.wanted) && !w.ticked[step.child-1].Has(row):
			w.wanted[step.child-1] = w.wanted[step.child-1].With(row)
			begun.add(row)
		case e.dropped.Has(row):
			w.running = w.running.With(row)
		default:
			wrong.add(row)
		}
	}
	if set := wrong.mask(); !set.Empty() {
		b.reject(set, "the node gave no valid step: a child that it has, and has not ticked yet in this tick, or a status")
	}
	if w.aborted = w.aborted.Or(b.aborted); o.hooked {
		e.Masks[o.active] = e.Masks[o.active].Minus(ended.mask()).Or(begun.mask())
	}
}

func (e *Evaluator) stepSheetFor(n *Instr, agents Mask, child int, succeeded, running Mask) *stepSheet {
	if e.steps == nil {
		e.steps = new(stepSheet)
	}
	sheet := e.steps
	for _, row := range e.Rows(agents) {
		sheet.turns[row], sheet.steps[row] = Turn{Children: len(n.Children), Child: child, Running: migrate.None}, Decision{}
		if child != migrate.None {
			sheet.turns[row].Result = SuccessIf(succeeded.Has(row)) | Running*Status(Mark(running.Has(row)))
		}
	}
	for i, child := range slices.Backward(n.Children) {
		for _, row := range e.Rows(agents.And(e.Resuming(child))) {
			sheet.turns[row].Running = i
		}
	}
	return sheet
}

// Share keeps every child that was running. The node's next tick says which go on.
func (branchOp[P, S]) Share(t *Transfer, n *Instr, agents Mask) (restart Mask) { //nolint:unparam // the interface asks for it
	for _, child := range n.Children {
		t.Carry(child, agents.And(t.Possible[child.Index]))
	}
	return Mask{}
}
