package bt

// Sleep is a [Wait] during which the agent is not ticked at all, so the conditions above it are not
// checked and actions beside it stand still. It succeeds once duration has passed, or sooner if the agent
// is signalled any event. A Timeout above it still ends it on time.
func Sleep[D Duration](duration D) Node { return sleepType.node(lasting(duration)) }

var sleepType = define("Sleep", Action, "Stops ticking the whole tree until a length of time has passed or an event arrives.",
	func(c *compiler, n *instr, p *timerParams) op {
		s := &sleep{newTimer(c, p)}
		c.alarms[s.lull].sleeps, n.listens = true, true
		return s
	}).reviewed(reviewWait)

type sleep struct{ timer }

func (s *sleep) tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask) {
	succeeded = s.expired(e, n, in).Or(in.And(e.masks[n.index]).And(e.chunk.signalled))
	running = in.Minus(succeeded)
	e.drowsy = e.drowsy.Or(running)
	return succeeded, running
}
