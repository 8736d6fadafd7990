package node

import (
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/model"
)

type LoopParams struct {
	Times eval.Param[int] `read:"entry" min:"0" doc:"How many times. 0 means for ever."`
}

var (
	Repeat = defineLoop("Repeat", eval.Success, "Runs its child until it has succeeded so many times, or fails.")
	Retry  = defineLoop("Retry", eval.Failure, "Runs its child until it has failed so many times, or succeeds.")
)

func defineLoop(name string, counted eval.Status, doc string) eval.Type[LoopParams] {
	return builtIn(name, model.Decorator, doc, func(c *eval.Compiler, _ *eval.Instr, p *LoopParams) eval.Op {
		return &loop{times: p.Times, counted: counted, left: eval.Reserve[int64](c)}
	}).Reviewed(func(r model.Review) model.Outlook {
		child := r.Below[0]
		again := &child.Succeeds
		if counted == eval.Failure {
			again = &child.Fails
		}
		if child.Runs = child.Runs || *again != model.NoChance; r.IsZero(0) {
			*again = model.NoChance
		}
		return child
	})
}

type loop struct {
	times   eval.Param[int]
	counted eval.Status
	left    eval.Memory[int64] // counts down; from 0 or below it never reaches 0
}

func (l *loop) Tick(e *eval.Evaluator, n *eval.Instr, in eval.Mask) (succeeded, running eval.Mask) {
	if fresh := e.Entering(n, in); !fresh.Empty() {
		left, times := l.left.In(e.Chunk), l.times.In(e.Chunk)
		for _, row := range e.Rows(fresh) {
			left[row] = max(int64(times.At(row)), 0)
		}
	}
	succeeded, running = e.TickNode(n.Children[0], in)
	counted := succeeded
	if l.counted == eval.Failure {
		counted = in.Minus(succeeded).Minus(running)
	}
	if counted.Empty() {
		return succeeded, running
	}
	left := l.left.In(e.Chunk)
	for _, row := range e.Rows(counted) {
		left[row]--
		e.Marks[row] = eval.Mark(left[row] != 0)
	}
	again := e.Marked(counted)
	return succeeded.Minus(again), running.Or(again)
}

// Remeasure keeps the number of rounds that are done. If that is enough already, the present one is the last.
func (l *loop) Remeasure(t *eval.Transfer, n *eval.Instr, agents eval.Mask, old *int64) {
	left, times := l.left.In(t.Chunk), l.times.In(t.Chunk)
	for _, row := range t.Rows(agents.And(t.Was[n.Index])) {
		switch now := int64(times.At(row)); {
		case now <= 0 && old != nil:
			left[row] = min(left[row]-*old, 0)
		case now <= 0:
			left[row] = 0
		case old != nil:
			left[row] = max(now-(*old-left[row]), 1)
		case left[row] <= 0 || left[row] > now:
			left[row] = now
		}
	}
}

func (l *loop) Begin(t *eval.Transfer, agents eval.Mask) {
	left, times := l.left.In(t.Chunk), l.times.In(t.Chunk)
	for _, row := range t.Rows(agents) {
		left[row] = max(int64(times.At(row)), 0)
	}
}
