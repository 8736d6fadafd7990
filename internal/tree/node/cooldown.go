package node

import (
	"time"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/model"
)

var Cooldown = builtIn("Cooldown", model.Decorator, "Fails for a length of time after its child succeeds.",
	func(c *eval.Compiler, _ *eval.Instr, p *TimerParams) eval.Op {
		return &cooldown{duration: p.Duration, ready: eval.Reserve[time.Duration](c), onEntry: eval.Reserve[time.Duration](c)}
	}).Reviewed(model.Review.OrFails)

type cooldown struct {
	duration eval.Param[time.Duration]
	ready    eval.Memory[time.Duration]
	onEntry  eval.Memory[time.Duration] // the duration as it was when the child started
}

func (c *cooldown) Tick(e *eval.Evaluator, n *eval.Instr, in eval.Mask) (succeeded, running eval.Mask) {
	if fresh := e.Entering(n, in); !fresh.Empty() {
		in = in.Minus(fresh).Or(c.admit(e, fresh))
	}
	succeeded, running = e.TickNode(n.Children[0], in)
	if !succeeded.Empty() {
		ready, onEntry, rate := c.ready.In(e.Chunk), c.onEntry.In(e.Chunk), e.Host.Rate()
		for _, row := range e.Rows(succeeded) {
			ready[row] = eval.Deadline(rate, e.Now, onEntry[row])
		}
	}
	return succeeded, running
}

// admit returns those of fresh that have cooled down.
func (c *cooldown) admit(e *eval.Evaluator, fresh eval.Mask) eval.Mask {
	admitted := e.Due(fresh, c.ready.In(e.Chunk))
	if !admitted.Empty() {
		onEntry, duration := c.onEntry.In(e.Chunk), c.duration.In(e.Chunk)
		for _, row := range e.Rows(admitted) {
			onEntry[row] = duration.At(row)
		}
	}
	return admitted
}

func (c *cooldown) Reason(e *eval.Evaluator, _ *eval.Instr, row eval.Row, running bool) string {
	if ready := c.ready.In(e.Chunk)[row]; !running && ready > e.Now {
		return "it cools down for " + e.Until(ready)
	}
	return ""
}

// Remeasure leaves alone the agents that have cooled down.
func (c *cooldown) Remeasure(t *eval.Transfer, n *eval.Instr, agents eval.Mask, old *int64) {
	ready, durations := c.ready.In(t.Chunk), c.duration.In(t.Chunk)
	for _, row := range t.Rows(agents) {
		if ready[row] > t.Now {
			ready[row] = t.Moved(ready[row], old, durations.At(row))
		}
	}
	c.Begin(t, agents.And(t.Was[n.Index]))
}

func (c *cooldown) Begin(t *eval.Transfer, agents eval.Mask) {
	onEntry, durations := c.onEntry.In(t.Chunk), c.duration.In(t.Chunk)
	for _, row := range t.Rows(agents) {
		onEntry[row] = durations.At(row)
	}
}
