package bt

import "github.com/thicket/thicket/bt/internal/model"

// WaitForEvent is running until the agent is ticked with the event, and then succeeds. An event lasts for
// the one tick after it was signalled, so one that came while the agent was elsewhere in its tree is not kept.
func WaitForEvent[S String](event S) Node {
	return waitForEventType.node(eventParams{paramOf[string](event)})
}

// OnEvent succeeds in the one tick after the event was signalled to the agent, and fails otherwise.
// In front of a MemSequence's other children, it lets an event interrupt lesser branches.
func OnEvent[S String](event S) Node {
	return onEventType.node(eventParams{paramOf[string](event)})
}

type eventParams struct {
	Event Param[string] `required:"true" doc:"The event's name."`
}

var (
	waitForEventType = define("WaitForEvent", Action, "Succeeds when the agent is signalled an event.",
		func(_ *compiler, _ *instr, p *eventParams) op { return &listener{event: p.Event, waits: true} }).
		reviewed(always(outlook{Succeeds: model.OnEvent, Runs: true}))
	onEventType = define("OnEvent", Condition, "Succeeds if the agent has just been signalled an event.",
		func(_ *compiler, _ *instr, p *eventParams) op { return &listener{event: p.Event} }).
		reviewed(always(outlook{Succeeds: model.OnEvent, Fails: model.AnyTime}))
)

type listener struct {
	event Param[string]
	waits bool
}

func (l *listener) tick(e *Evaluator, _ *instr, in Mask) (succeeded, running Mask) {
	if succeeded = e.heard(&l.event, in); l.waits {
		running = in.Minus(succeeded)
	}
	return succeeded, running
}

// heard returns those of in that are being ticked with an event.
func (e *Evaluator) heard(event *Param[string], in Mask) Mask {
	if len(e.chunk.events) == 0 {
		return Mask{}
	}
	hearers := func(name string) Mask {
		if at, found := e.chunk.findEvent(name); found {
			return e.chunk.events[at].agents
		}
		return Mask{}
	}
	if event.isLiteral() {
		return in.And(hearers(event.literal[0]))
	}
	var heard maskBuilder
	wanted := event.in(e.chunk)
	for _, row := range e.rows(in) {
		if hearers(wanted.At(row)).Has(row) {
			heard.add(row)
		}
	}
	return heard.mask()
}
