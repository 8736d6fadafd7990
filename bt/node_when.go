package bt

import "github.com/thicket/thicket/internal/tree/model"

// When fails until the agent is ticked with the event. From that tick it runs its child to the end, and returns its result.
// The event again halts the child and starts it afresh in the same tick, as a second hit restarts a stun.
func When[S String](event S, child Node) Node {
	return whenType.node(eventParams{paramOf[string](event)}, child)
}

var whenType = define("When", Decorator, "Runs its child from an event to the end. The event again restarts it.",
	func(c *compiler, _ *instr, p *eventParams) op {
		c.listenFor(p.Event)
		return (*trigger)(p)
	}).
	reviewed(func(r review) outlook {
		child := r.OrFails()
		child.Succeeds = min(child.Succeeds, model.OnEvent)
		return child
	})

type trigger eventParams

func (t *trigger) tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask) {
	heard := e.heard(&t.Event, in)
	e.halt(n.children[0], heard)
	return e.tick(n.children[0], heard.Or(in.And(e.masks[n.index])))
}

func (t *trigger) reason(e *Evaluator, _ *instr, row Row, running bool) string {
	if !running && e.heard(&t.Event, Mask{}.With(row)).Empty() {
		return "the event has not come"
	}
	return ""
}
