package node

import (
	"cmp"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/migrate"
	"github.com/thicket/thicket/internal/tree/model"
)

type Thresholds struct {
	Success int `min:"0" doc:"How many children must succeed. 0 means all."`
	Failure int `min:"0" doc:"How many failures make it fail. 0 means 1."`
}

var Parallel = builtIn("Parallel", model.Composite, "Runs all its children side by side, until enough have succeeded or failed.",
	func(c *eval.Compiler, n *eval.Instr, p *Thresholds) eval.Op {
		count := len(n.Children)
		if p.Success > count {
			c.Fail(n, "param \"success\" is %d, but there are %d children", p.Success, count)
		}
		if p.Failure > count {
			c.Fail(n, "param \"failure\" is %d, but there are %d children", p.Failure, count)
		}
		successes := cmp.Or(p.Success, count)
		failures := min(cmp.Or(p.Failure, 1), count-successes+1)
		return &parallel{successes: newQuota(c, successSlot, successes), failures: newQuota(c, failureSlot, failures)}
	}).Reviewed(func(r model.Review) model.Outlook {
	needed, _ := r.Number(0, r.Args[0])
	return r.Quorum(int(needed))
})

type parallel struct{ successes, failures quota }

func (p *parallel) Tick(e *eval.Evaluator, n *eval.Instr, in eval.Mask) (succeeded, running eval.Mask) {
	fresh := e.Entering(n, in)
	p.successes.reset(e, fresh)
	p.failures.reset(e, fresh)
	running = in
	decided := in // by an edit
	for _, child := range n.Children {
		// Once the node is running, a child that is not has finished.
		unfinished := running.And(fresh.Or(e.Resuming(child)))
		decided = decided.Minus(unfinished)
		ok, busy := e.TickNode(child, unfinished)
		won := p.successes.reached(e, ok)
		lost := p.failures.reached(e, unfinished.Minus(ok).Minus(busy))
		succeeded, running = succeeded.Or(won), running.Minus(won).Minus(lost)
	}
	if running = running.Minus(decided); e.Chunk.Next != nil {
		succeeded = succeeded.Or(decided.And(e.Chunk.Next[n.Index]))
	}
	if ended := in.Minus(running); !ended.Empty() {
		for _, child := range n.Children {
			e.HaltNode(child, ended)
		}
	}
	return succeeded, running
}

// quota counts each agent's results towards a threshold. A threshold of one needs no count.
type quota struct {
	need   int32
	counts eval.Memory[int32]
}

// The slots of the counts, either of which may be absent.
const successSlot, failureSlot = 0, 1

func newQuota(c *eval.Compiler, slot, need int) quota {
	if need <= 1 {
		return quota{need: 1}
	}
	counts := eval.Reserve[int32](c)
	c.Columns[counts.Column].Slot = slot
	return quota{need: int32(need), counts: counts}
}

func (q quota) reset(e *eval.Evaluator, agents eval.Mask) {
	if q.need > 1 && !agents.Empty() {
		counts := q.counts.In(e.Chunk)
		for _, row := range e.Rows(agents) {
			counts[row] = 0
		}
	}
}

// reached counts one more for agents, and returns those that now have enough.
func (q quota) reached(e *eval.Evaluator, agents eval.Mask) eval.Mask {
	if q.need == 1 || agents.Empty() {
		return agents
	}
	counts := q.counts.In(e.Chunk)
	for _, row := range e.Rows(agents) {
		counts[row]++
		e.Marks[row] = eval.Mark(counts[row] >= q.need)
	}
	return e.Marked(agents)
}

// Share starts the children that are new, and counts those that had finished towards the new thresholds. An agent that
// meets one is left with no child to go on with, and ends at its next tick. The node's own mark says that it has won.
func (p *parallel) Share(t *eval.Transfer, n *eval.Instr, agents eval.Mask) (restart eval.Mask) { //nolint:unparam // it is a childKeeper
	finished, old := make([]eval.Mask, len(n.Children)), t.Edited.Match[n.Index]
	decided := t.Was[n.Index]
	for i := 0; old != migrate.None && i < len(t.Old.Children[old]); i++ {
		before := t.Old.Children[old][i]
		done := t.Was[n.Index].Minus(t.Before.Masks[before]).Minus(t.WasNext(before))
		if heir := t.HeirOf(before, n.Index); heir != migrate.None {
			finished[t.Chunk.Program.Nodes[heir].Place] = done.Minus(t.Busy[heir])
		}
		decided = decided.And(done)
	}
	won, counts := decided.And(t.WasNext(old)), t.Remembered(old, successSlot) // one that needed a single success had none yet
	for _, row := range t.Rows(agents.Minus(decided)) {
		var ended int32
		for _, set := range finished {
			ended += int32(eval.Mark(set.Has(row)))
		}
		successes := int32(min(max(counts(row), 0), int64(ended)))
		if !p.successes.restore(t.Chunk, row, successes) {
			decided, won = decided.With(row), won.With(row)
		} else if !p.failures.restore(t.Chunk, row, ended-successes) {
			decided = decided.With(row)
		}
	}
	t.MakeNext(n, won.And(agents))
	for i, child := range n.Children {
		going := agents.Minus(decided).Minus(finished[i])
		t.MakeNext(child, going.Minus(t.Possible[child.Index]))
		t.Carry(child, going.And(t.Possible[child.Index]))
	}
	return eval.Mask{}
}

// restore sets a count, and reports whether it is still short of the threshold.
func (q quota) restore(c *eval.Chunk, row eval.Row, count int32) bool {
	if q.need > 1 {
		q.counts.In(c)[row] = count
	}
	return count < q.need
}
