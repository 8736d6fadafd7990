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
		return &parallel{successes: newQuota(c, successes), failures: newQuota(c, failures)}
	})

type parallel struct{ successes, failures quota }

func (p *parallel) tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask) {
	fresh := e.entering(n, in)
	p.successes.reset(e, fresh)
	p.failures.reset(e, fresh)
	running = in
	for _, child := range n.children {
		// Once the node is running, a child that is not has finished.
		unfinished := running.And(fresh.Or(e.masks[child.index]))
		ok, busy := e.tick(child, unfinished)
		won := p.successes.reached(e, ok)
		lost := p.failures.reached(e, unfinished.Minus(ok).Minus(busy))
		succeeded, running = succeeded.Or(won), running.Minus(won).Minus(lost)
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

func newQuota(c *compiler, need int) quota {
	if need <= 1 {
		return quota{need: 1}
	}
	return quota{need: int32(need), counts: reserve[int32](c)}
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
