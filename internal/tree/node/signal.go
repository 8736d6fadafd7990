package node

import (
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/expr"
	"github.com/thicket/thicket/internal/tree/model"
	"github.com/thicket/thicket/internal/tree/value"
)

type SignalParams struct {
	Event eval.Param[string] `required:"true" doc:"The event's name."`
	To    eval.EntityParam   `read:"demand" doc:"Who gets it, such as the expression target. Omitted, the agent itself."`
	Value eval.AnyParam      `thicket:"loose" doc:"What it carries into the variables that name the event, such as the expression self."`
}

var Signal = builtIn("Signal", model.Action, "Signals an event to an entity, or to the agent itself, and succeeds.",
	func(c *eval.Compiler, n *eval.Instr, p *SignalParams) eval.Op {
		s := &signal{node: n, event: p.Event, to: c.EntityFormula(n, "to", p.To.Binding), value: p.Value.Binding}
		return eval.Instant(s.send)
	}).Reviewed(func(r model.Review) model.Outlook {
	if r.Args[1].Omitted() && r.Args[0].Expr == nil && r.Args[2].Expr == nil {
		return model.Succeeds
	}
	return model.Either
})

type signal struct {
	node  *eval.Instr
	event eval.Param[string]
	to    *eval.Formula
	value eval.Binding
}

func (s *signal) send(e *eval.Evaluator, in eval.Mask) (sent eval.Mask) {
	to := &nobody
	if s.to != nil {
		to, in = e.Entities(s.to, in)
	}
	var values []any
	if s.value.Formula != nil {
		values, in = e.Values(s.value.Formula, in)
	}
	b, events := e.Open(s.node, in), s.event.In(e.Chunk)
	for _, row := range b.Rows() {
		var carried any
		switch v := s.value.Variable; {
		case values != nil:
			carried, values[row] = values[row], nil
		case v != nil:
			carried = value.Clone(e.Chunk.Cell(v.Column, row&v.Rows)).Interface()
		case s.value.Literal.IsValid():
			carried = s.value.Literal.Interface()
		}
		e.Host.Signal(b, row, to[row], events.At(row), carried)
	}
	return in
}

var nobody [eval.ChunkSize]expr.ID
