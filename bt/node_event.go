package bt

import "github.com/thicket/thicket/internal/tree/model"

// WaitForEvent is running until the agent is ticked with the event, and then succeeds. An event lasts for
// one tick, so one that came while the agent was elsewhere in its tree is not kept.
func WaitForEvent[S String](event S) Node {
	return waitForEventType.node(eventParams{paramOf[string](event)})
}

// OnEvent succeeds in the tick that handles the event, and fails otherwise.
// In front of a MemSequence's other children, it lets an event interrupt lesser branches.
func OnEvent[S String](event S) Node {
	return onEventType.node(eventParams{paramOf[string](event)})
}

type eventParams struct {
	Event Param[string] `required:"true" doc:"The event's name."`
}

var (
	waitForEventType = define("WaitForEvent", Action, "Succeeds when the agent is signalled an event.",
		func(c *compiler, _ *instr, p *eventParams) op { return newListener(c, p.Event, true) }).
		reviewed(always(outlook{Succeeds: model.OnEvent, Runs: true}))
	onEventType = define("OnEvent", Condition, "Succeeds if the agent has just been signalled an event.",
		func(c *compiler, _ *instr, p *eventParams) op { return newListener(c, p.Event, false) }).
		reviewed(always(outlook{Succeeds: model.OnEvent, Fails: model.AnyTime}))
)

type listener struct {
	event Param[string]
	waits bool
}

func newListener(c *compiler, event Param[string], waits bool) op {
	c.listenFor(event)
	return &listener{event, waits}
}

func (l *listener) tick(e *Evaluator, _ *instr, in Mask) (succeeded, running Mask) {
	if succeeded = e.heard(&l.event, in); l.waits {
		running = in.Minus(succeeded)
	}
	return succeeded, running
}
