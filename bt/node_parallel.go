package bt

import "cmp"

// Thresholds says when a [Parallel] ends. The zero value needs every child to succeed.
type Thresholds struct {
	Success int `min:"0" doc:"How many children must succeed. 0 means all."`
	Failure int `min:"0" doc:"How many failures make it fail. 0 means 1."`
}

// Parallel ticks its unfinished children from left to right, and remembers those that finished.
// After each child, it succeeds if enough have succeeded, and fails if enough have failed or success
// is out of reach; either halts the rest. A threshold below 0 or above the number of children is refused.
func Parallel(thresholds Thresholds, children ...Node) Node {
	return parallelType.node(thresholds, children...)
}

var parallelType = defineComposite("Parallel", "Runs all its children side by side, until enough have succeeded or failed.",
	func(c *compiler, n *instr, p *Thresholds) op {
		count := len(n.children)
		if p.Success > count {
			c.fail(n, "param \"success\" is %d, but there are %d children", p.Success, count)
		}
		if p.Failure > count {
			c.fail(n, "param \"failure\" is %d, but there are %d children", p.Failure, count)
		}
		successes := cmp.Or(p.Success, count)
		failures := min(cmp.Or(p.Failure, 1), count-successes+1)
		return &parallel{successes: newQuota(c, successSlot, successes), failures: newQuota(c, failureSlot, failures)}
	}).reviewed(func(r review) outlook {
	needed, _ := r.Number(0, r.Args[0])
	return r.Quorum(int(needed))
})

type parallel struct{ successes, failures quota }

func (p *parallel) tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask) {
	fresh := e.entering(n, in)
	p.successes.reset(e, fresh)
	p.failures.reset(e, fresh)
	running = in
	decided := in // by an edit
	for _, child := range n.children {
		// Once the node is running, a child that is not has finished.
		unfinished := running.And(fresh.Or(e.resuming(child)))
		decided = decided.Minus(unfinished)
		ok, busy := e.tick(child, unfinished)
		won := p.successes.reached(e, ok)
		lost := p.failures.reached(e, unfinished.Minus(ok).Minus(busy))
		succeeded, running = succeeded.Or(won), running.Minus(won).Minus(lost)
	}
	if running = running.Minus(decided); e.chunk.next != nil {
		succeeded = succeeded.Or(decided.And(e.chunk.next[n.index]))
	}
	if ended := in.Minus(running); !ended.Empty() {
		for _, child := range n.children {
			e.halt(child, ended)
		}
	}
	return succeeded, running
}

// quota counts each agent's results towards a threshold. A threshold of one needs no count.
type quota struct {
	need   int32
	counts memory[int32]
}

// The slots of the counts, either of which may be absent.
const successSlot, failureSlot = 0, 1

func newQuota(c *compiler, slot, need int) quota {
	if need <= 1 {
		return quota{need: 1}
	}
	counts := reserve[int32](c)
	c.columns[counts.column].slot = slot
	return quota{need: int32(need), counts: counts}
}

func (q quota) reset(e *Evaluator, agents Mask) {
	if q.need > 1 && !agents.Empty() {
		counts := q.counts.in(e.chunk)
		for _, row := range e.rows(agents) {
			counts[row] = 0
		}
	}
}

// reached counts one more for agents, and returns those that now have enough.
func (q quota) reached(e *Evaluator, agents Mask) Mask {
	if q.need == 1 || agents.Empty() {
		return agents
	}
	counts := q.counts.in(e.chunk)
	for _, row := range e.rows(agents) {
		counts[row]++
		e.marks[row] = mark(counts[row] >= q.need)
	}
	return e.marked(agents)
}

// share starts the children that are new, and counts those that had finished towards the new thresholds. An agent that
// meets one is left with no child to go on with, and ends at its next tick. The node's own mark says that it has won.
func (p *parallel) share(t *transfer, n *instr, agents Mask) (restart Mask) { //nolint:unparam // it is a sharer
	finished, old := make([]Mask, len(n.children)), t.edited.match[n.index]
	decided := t.was[n.index]
	for i := 0; old != none && i < len(t.old.children[old]); i++ {
		before := t.old.children[old][i]
		done := t.was[n.index].Minus(t.before.masks[before]).Minus(t.wasNext(before))
		if heir := t.heirOf(before, n.index); heir != none {
			finished[t.chunk.program.nodes[heir].place] = done.Minus(t.busy[heir])
		}
		decided = decided.And(done)
	}
	won, counts := decided.And(t.wasNext(old)), t.remembered(old, successSlot) // one that needed a single success had none yet
	for _, row := range t.rows(agents.Minus(decided)) {
		var ended int32
		for _, set := range finished {
			ended += int32(mark(set.Has(row)))
		}
		successes := int32(min(max(counts(row), 0), int64(ended)))
		if !p.successes.restore(t.chunk, row, successes) {
			decided, won = decided.With(row), won.With(row)
		} else if !p.failures.restore(t.chunk, row, ended-successes) {
			decided = decided.With(row)
		}
	}
	t.makeNext(n, won.And(agents))
	for i, child := range n.children {
		going := agents.Minus(decided).Minus(finished[i])
		t.makeNext(child, going.Minus(t.possible[child.index]))
		t.carry(child, going.And(t.possible[child.index]))
	}
	return Mask{}
}

// restore sets a count, and reports whether it is still short of the threshold.
func (q quota) restore(c *Chunk, row Row, count int32) bool {
	if q.need > 1 {
		q.counts.in(c)[row] = count
	}
	return count < q.need
}
