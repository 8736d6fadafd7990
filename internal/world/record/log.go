package record

import (
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/evidence"
	"github.com/thicket/thicket/internal/world"
)

// log is what one worker's evaluator has reported of some agents of a chunk.
type log struct {
	world   *world.World
	chunk   *world.Chunk
	agents  eval.Mask
	curious bool
	busy    []eval.Mask // for each node being ticked, the agents that were running it already
	reports []report
	facts   []noted
}

type report struct {
	node                              int
	agents, succeeded, running, fresh eval.Mask
	halted                            bool
}

type noted struct {
	row eval.Row
	evidence.Fact
}

func (l *log) begin(w *world.World, c *world.Chunk, agents eval.Mask, curious bool) {
	*l = log{w, c, agents, curious, l.busy[:0], l.reports[:0], l.facts[:0]}
}

func (*log) Ticking(eval.Mask) {}

func (l *log) Reached(node int) { l.busy = append(l.busy, l.chunk.State.Running(node)) }

func (l *log) Ticked(node int, agents, succeeded, running eval.Mask) {
	last := len(l.busy) - 1
	if agents = agents.And(l.agents); !agents.Empty() {
		r := report{node: node, agents: agents, succeeded: succeeded, running: running, fresh: agents.Minus(l.busy[last])}
		if l.reports = append(l.reports, r); l.curious {
			l.noteComponents(node, agents)
		}
	}
	l.busy = l.busy[:last]
}

func (l *log) Halted(node int, agents eval.Mask) {
	if agents = agents.And(l.agents); !agents.Empty() {
		l.reports = append(l.reports, report{node: node, agents: agents, halted: true})
	}
}

func (l *log) Subjects() eval.Mask {
	if l.curious {
		return l.agents
	}
	return eval.Mask{}
}

func (l *log) Note(row uint8, fact evidence.Fact) {
	if l.curious && l.agents.Has(row) {
		l.facts = append(l.facts, noted{row, fact})
	}
}

func (l *log) eventsOf(row eval.Row, events []Event) []Event {
	for i := range l.reports {
		switch r := &l.reports[i]; {
		case !r.agents.Has(row):
		case r.halted:
			events = append(events, EventOf(r.node, Halted, false))
		default:
			events = append(events, EventOf(r.node, OutcomeOf(row, r.succeeded, r.running), r.fresh.Has(row)))
		}
	}
	return events
}

func (l *log) factsOf(row eval.Row, facts []evidence.Fact) []evidence.Fact {
	for _, n := range l.facts {
		if n.row == row {
			facts = append(facts, n.Fact)
		}
	}
	return facts
}

// RunningEvents lists the nodes that an agent is running, which is all that is known of it until it is ticked.
func RunningEvents(c *world.Chunk, row eval.Row) (events []Event) {
	for node := range c.Tree.Len() {
		if c.State.Running(node).Has(row) {
			events = append(events, EventOf(node, Running, false))
		}
	}
	return events
}
