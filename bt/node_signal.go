package bt

import (
	"github.com/thicket/thicket/internal/tree/expr"
	"github.com/thicket/thicket/internal/tree/model"
	"github.com/thicket/thicket/internal/tree/value"
)

// Signal signals the agent itself an event, for its next tick, and succeeds.
func Signal[S String](event S) Node {
	return signalType.node(signalParams{Event: paramOf[string](event)})
}

// SignalTo signals an entity an event at the end of the frame, and succeeds. It fails while the entity is absent.
// E is ecs.Ref, and the zero Param means the agent itself. The value, unless it is the zero Param, goes into
// the receiver's variables that name the event: see [Var.FromEvent].
func SignalTo[E, V any, S String](to Param[E], event S, value Param[V]) Node {
	return signalType.node(signalParams{paramOf[string](event), entityParam{untypedParam{arg: to.written()}}, untypedParam{arg: value.written()}})
}

type signalParams struct {
	Event Param[string] `required:"true" doc:"The event's name."`
	To    entityParam   `read:"demand" doc:"Who gets it, such as the expression target. Omitted, the agent itself."`
	Value untypedParam  `thicket:"loose" doc:"What it carries into the variables that name the event, such as the expression self."`
}

var signalType = define("Signal", Action, "Signals an event to an entity, or to the agent itself, and succeeds.",
	func(c *compiler, n *instr, p *signalParams) op {
		s := &signal{node: n, event: p.Event, to: c.entityFormula(n, "to", p.To.binding), value: p.Value.binding}
		return instant(s.send)
	}).reviewed(func(r review) outlook {
	if r.Args[1].Omitted() && r.Args[0].Expr == nil && r.Args[2].Expr == nil {
		return model.Succeeds
	}
	return model.Either
})

// signaller is a host that can deliver events. Thicket's own hosts can.
type signaller interface {
	// Signal is deferred until all trees have been ticked. to is 0 for the agent itself, and value nil if there is none.
	Signal(from *Batch, row Row, to expr.ID, event string, value any)
}

type signal struct {
	node  *instr
	event Param[string]
	to    *formula
	value binding
}

func (s *signal) send(e *Evaluator, in Mask) (sent Mask) {
	host, ok := e.host.(signaller)
	if !ok {
		return Mask{}
	}
	to := &nobody
	if s.to != nil {
		to, in = e.entities(s.to, in)
	}
	var values []any
	if s.value.formula != nil {
		values, in = e.values(s.value.formula, in)
	}
	b, events := e.open(s.node, in), s.event.in(e.chunk)
	for _, row := range b.Rows() {
		var carried any
		switch v := s.value.variable; {
		case values != nil:
			carried, values[row] = values[row], nil
		case v != nil:
			carried = value.Clone(e.chunk.cell(v.column, row&v.rows)).Interface()
		case s.value.literal.IsValid():
			carried = s.value.literal.Interface()
		}
		host.Signal(b, row, to[row], events.At(row), carried)
	}
	return in
}

var nobody [ChunkSize]expr.ID

// values returns a formula's result for each agent, in scratch space, and the agents for which there is one.
func (e *Evaluator) values(f *formula, in Mask) (byRow []any, found Mask) {
	m := e.machine(f, in)
	if e.reckoner.values == nil {
		e.reckoner.values = make([]any, ChunkSize)
	}
	return e.reckoner.values.([]any), in.Minus(maskOfSet(m.Store(f.Program, in.words(), e.reckoner.values)))
}
