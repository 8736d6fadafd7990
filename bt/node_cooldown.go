package bt

import "time"

// Cooldown fails, without ticking its child, until duration after the child last succeeded; otherwise
// it returns the child's result. It reads duration on entry. It remembers the deadline through halts
// and restarts of the root, until the agent gets another tree.
func Cooldown[D Duration](duration D, child Node) Node {
	return cooldownType.node(lasting(duration), child)
}

var cooldownType = define("Cooldown", Decorator, "Fails for a length of time after its child succeeds.",
	func(c *compiler, _ *instr, p *timerParams) op {
		return &cooldown{duration: p.Duration, ready: reserve[time.Duration](c), onEntry: reserve[time.Duration](c)}
	}).reviewed(review.OrFails)

type cooldown struct {
	duration Param[time.Duration]
	ready    memory[time.Duration]
	onEntry  memory[time.Duration] // the duration as it was when the child started
}

func (c *cooldown) tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask) {
	if fresh := e.entering(n, in); !fresh.Empty() {
		in = in.Minus(fresh).Or(c.admit(e, fresh))
	}
	succeeded, running = e.tick(n.children[0], in)
	if !succeeded.Empty() {
		ready, onEntry, rate := c.ready.in(e.chunk), c.onEntry.in(e.chunk), e.rate()
		for _, row := range e.rows(succeeded) {
			ready[row] = deadline(rate, e.now, onEntry[row])
		}
	}
	return succeeded, running
}

// admit returns those of fresh that have cooled down.
func (c *cooldown) admit(e *Evaluator, fresh Mask) Mask {
	admitted := e.due(fresh, c.ready.in(e.chunk))
	if !admitted.Empty() {
		onEntry, duration := c.onEntry.in(e.chunk), c.duration.in(e.chunk)
		for _, row := range e.rows(admitted) {
			onEntry[row] = duration.At(row)
		}
	}
	return admitted
}

func (c *cooldown) reason(e *Evaluator, _ *instr, row Row, running bool) string {
	if ready := c.ready.in(e.chunk)[row]; !running && ready > e.now {
		return "it cools down for " + e.until(ready)
	}
	return ""
}
