package bt

import "github.com/thicket/thicket/internal/tree/model"

// Timeout returns its child's result until duration has passed on the world's clock. Then it halts
// the child without ticking it, and fails. It reads duration on entry and remembers the deadline.
func Timeout[D Duration](duration D, child Node) Node {
	return timeoutType.node(lasting(duration), child)
}

var timeoutType = define("Timeout", Decorator, "Halts its child and fails once a length of time has passed.",
	func(c *compiler, _ *instr, p *timerParams) op { return &timeout{newTimer(c, p)} }).
	reviewed(func(r review) outlook {
		if r.IsZero(0) {
			r.Warn(0, "this child can never run: its Timeout is 0")
			return model.Fails
		}
		return r.OrFails()
	})

type timeout struct{ timer }

func (t *timeout) tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask) {
	late := t.expired(e, n, in)
	if !late.Empty() {
		e.halt(n.children[0], late)
	}
	return e.tick(n.children[0], in.Minus(late))
}

func (t *timeout) reason(e *Evaluator, _ *instr, row Row, running bool) string {
	if !running && t.deadlines.in(e.chunk)[row] <= e.now {
		return "its time is up"
	}
	return ""
}
