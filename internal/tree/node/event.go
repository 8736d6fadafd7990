package node

import (
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/model"
)

type EventParams struct {
	Event eval.Param[string] `required:"true" doc:"The event's name."`
}

var (
	WaitForEvent = builtIn("WaitForEvent", model.Action, "Succeeds when the agent is signalled an event.",
		func(c *eval.Compiler, _ *eval.Instr, p *EventParams) eval.Op { return newListener(c, p.Event, true) }).
		Reviewed(eval.Always(model.Outlook{Succeeds: model.OnEvent, Runs: true}))
	OnEvent = builtIn("OnEvent", model.Condition, "Succeeds if the agent has just been signalled an event.",
		func(c *eval.Compiler, _ *eval.Instr, p *EventParams) eval.Op { return newListener(c, p.Event, false) }).
		Reviewed(eval.Always(model.Outlook{Succeeds: model.OnEvent, Fails: model.AnyTime}))
)

type listener struct {
	event eval.Param[string]
	waits bool
}

func newListener(c *eval.Compiler, event eval.Param[string], waits bool) eval.Op {
	c.ListenFor(event)
	return &listener{event, waits}
}

func (l *listener) Tick(e *eval.Evaluator, n *eval.Instr, in eval.Mask) (succeeded, running eval.Mask) {
	if succeeded = e.Heard(&l.event, in); l.waits {
		succeeded = e.Unspent(n, succeeded)
		running = in.Minus(succeeded)
	}
	e.Took(n, succeeded)
	return succeeded, running
}
