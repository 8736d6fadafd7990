package eval

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/thicket/thicket/internal/tree/evidence"
)

const MaxEvents = 10_000

var ErrTooManyEvents = fmt.Errorf("more than %d events are waiting for the agent's next tick, so the rest are lost", MaxEvents)

// mailbox is the events that a chunk's agents have not been ticked with yet.
type mailbox struct {
	queues     [][]event // by row, oldest first; made on first use
	Signalled  Mask      // the agents whose queues are not empty
	overflowed Mask
}

type event struct {
	name string
	// values points to what the event carries, as each type of variable that receives it. They never change.
	values []any
}

// Signal wakes an agent and adds an event to its queue.
func (c *Chunk) Signal(row Row, name string) { _ = c.SignalWith(row, name, nil) }

// SignalWith is [Chunk.Signal] for an event that carries a value, or nil. The agent gets the event even if the value does not
// fit a variable, as the error then says. Of the events that a full queue loses, the first gives [ErrTooManyEvents].
func (c *Chunk) SignalWith(row Row, name string, carried any) (err error) {
	one := Mask{}.With(row)
	if c.asleep = c.asleep.Minus(one); len(c.queue(row)) >= MaxEvents {
		if !c.overflowed.Has(row) {
			err = ErrTooManyEvents
		}
		c.overflowed = c.overflowed.Or(one)
		return err
	}
	added := event{name: name}
	if carried != nil {
		added.values, err = c.valuesOf(row, name, reflect.ValueOf(carried))
	}
	c.addEvent(row, added)
	return err
}

// Notify is [Chunk.Signal], but if an event of that name is waiting, it moves that to the end of the queue instead.
func (c *Chunk) Notify(row Row, name string) {
	queue := c.queue(row)
	for i, ev := range slices.Backward(queue) {
		if ev.name == name {
			c.queues[row] = append(slices.Delete(queue, i, i+1), ev)
			c.wake(row)
			return
		}
	}
	c.Signal(row, name)
}

func (m *mailbox) queue(row Row) []event {
	if m.queues == nil {
		return nil
	}
	return m.queues[row]
}

func (c *Chunk) setQueue(row Row, queue []event) {
	if c.queues == nil {
		c.queues = make([][]event, c.Capacity())
	}
	if c.queues[row], c.Signalled = queue, c.Signalled.Minus(Mask{}.With(row)); len(queue) > 0 {
		c.Signalled = c.Signalled.With(row)
	}
}

func (c *Chunk) addEvent(row Row, ev event) { c.setQueue(row, append(c.queue(row), ev)) }

// keptEvents is the most room that an empty queue keeps.
const keptEvents = 64

func (m *mailbox) forgetEvents(agents Mask) {
	if agents = agents.And(m.Signalled); agents.Empty() {
		return
	}
	var list [ChunkSize]Row
	for _, row := range agents.Rows(&list) {
		if clear(m.queues[row]); cap(m.queues[row]) > keptEvents {
			m.queues[row] = nil
		}
		m.queues[row] = m.queues[row][:0]
	}
	m.Signalled, m.overflowed = m.Signalled.Minus(agents), m.overflowed.Minus(agents)
}

// listeners is the events that a tree's nodes can hear.
type listeners struct {
	names map[string]bool
	all   bool // some node's event is not a literal
}

// ListenFor notes that the node being built hears an event.
func (c *Compiler) ListenFor(event Param[string]) {
	if c.listeners.names == nil {
		c.listeners.names = map[string]bool{}
	}
	c.listeners.names[event.literal[0]], c.building.Listens = true, true
	c.listeners.all = c.listeners.all || !event.IsLiteral()
}

// next returns the place of the first event in a queue that a node can hear, or else the queue's length.
func (l *listeners) next(queue []event) int {
	for i := range queue {
		if l.all || l.names[queue[i].name] {
			return i
		}
	}
	return len(queue)
}

// inbox is how far an evaluator is through its agents' queues.
type inbox struct {
	current [ChunkSize]string // the event of this tick
	hearing Mask              // the agents that have one
	noticed Mask              // those for which a node has taken it, or a Sleep has been reached
	takings []taking
	read    [ChunkSize]int
}

// taking is a node that has reacted to some agents' events in this tick.
type taking struct {
	node   int
	agents Mask
}

// CatchingUp reports whether the tick in hand is one of those that come before the ordinary one, in which no time passes.
func (e *Evaluator) CatchingUp() bool { return e.catchingUp }

// catchUp ticks agents once for each event that their tree can hear, but for the last, which their ordinary tick gets.
// It returns those that have lost their tree on the way.
func (e *Evaluator) catchUp(agents Mask) (gone Mask) {
	if e.inbox == nil {
		e.inbox = new(inbox)
	}
	for _, row := range e.Rows(agents) {
		e.inbox.read[row] = 0
	}
	e.inbox.hearing = Mask{}
	e.catchingUp, e.careful = true, true
	for left := e.openNext(agents); !left.Empty(); left = e.openNext(left.Minus(gone)) {
		e.TickNode(e.Chunk.Program.Nodes[0], left)
		e.runPairedHooks(left)
		gone = gone.Or(left.Minus(e.Host.CaughtUp(left.Minus(e.dropped))))
	}
	e.catchingUp, e.careful = false, e.Observer != nil || e.Acting != nil
	e.Chunk.forgetEvents(gone)
	e.unread = e.unread.Minus(gone)
	return gone
}

// openNext gives agents their next event, and returns those that have another after it.
// Events that no node can hear need no tick, and only pass on their values.
func (e *Evaluator) openNext(agents Mask) Mask {
	c, in := e.Chunk, e.inbox
	var hearing, more, unread maskBuilder
	for _, row := range e.Rows(agents) {
		queue := c.queues[row][in.read[row]:]
		end := c.Program.listeners.next(queue)
		if end < len(queue) {
			in.current[row], end = queue[end].name, end+1
			hearing.add(row)
		}
		if rest := queue[end:]; len(rest) > 0 {
			if unread.add(row); c.Program.listeners.next(rest) < len(rest) {
				more.add(row)
			}
		}
		for i := range queue[:end] {
			if c.deliver(row, &queue[i]); e.Subjects.Has(row) {
				e.Observer.Note(row, evidence.Fact{Kind: evidence.Heard, Text: queue[i].name})
			}
		}
		in.read[row] += end
	}
	in.hearing, in.noticed, in.takings = in.hearing.Or(hearing.mask()), Mask{}, in.takings[:0]
	e.unread = e.unread.Minus(agents).Or(unread.mask())
	return more.mask()
}

// Heard returns those of in that are being ticked with an event.
func (e *Evaluator) Heard(event *Param[string], in Mask) Mask {
	if in = in.And(e.Chunk.Signalled); in.Empty() {
		return in
	}
	var heard maskBuilder
	var list [ChunkSize]Row
	wanted := event.In(e.Chunk)
	for _, row := range in.And(e.inbox.hearing).Rows(&list) {
		if e.inbox.current[row] == wanted.At(row) {
			heard.add(row)
		}
	}
	return heard.mask()
}

// Took notes that a node has reacted to the events of some agents.
func (e *Evaluator) Took(n *Instr, agents Mask) {
	if agents != (Mask{}) {
		e.inbox.noticed, e.inbox.takings = e.inbox.noticed.Or(agents), append(e.inbox.takings, taking{n.Index, agents})
	}
}

// Unspent returns those of heard whose event no earlier step of a MemSequence above n has taken.
func (e *Evaluator) Unspent(n *Instr, heard Mask) Mask {
	for i := 0; !heard.Empty() && i < len(e.inbox.takings); i++ {
		t, above := &e.inbox.takings[i], n
		for above.Index > t.node { // nodes are numbered depth first, so this finds the lowest that is above both
			above = above.parent
		}
		if above.SpendsEvents {
			heard = heard.Minus(t.agents)
		}
	}
	return heard
}

// Roused returns those of in for which an event ends a Sleep. One that is only starting ends too, lest it swallow
// the event, unless the event is what has led to it.
func (e *Evaluator) Roused(n *Instr, in Mask) Mask {
	if in = in.And(e.Chunk.Signalled); in.Empty() {
		return in
	}
	news := e.inbox.hearing.Minus(e.inbox.noticed)
	e.inbox.noticed = e.inbox.noticed.Or(in)
	return in.And(e.Masks[n.Index].Or(news))
}

// undisturbed returns the agents for which a node is not ticked while they catch up: it is running, nothing in it hears
// events, and no timer in it is due. So a burst of events does not speed up an action.
func (e *Evaluator) undisturbed(n *Instr, in Mask) Mask {
	if !e.catchingUp || n.Listens {
		return Mask{}
	}
	in = in.And(e.Masks[n.Index])
	last := n
	for len(last.Children) > 0 {
		last = last.Children[len(last.Children)-1]
	}
	for _, a := range e.Chunk.Program.alarms {
		if timed := in.And(e.Masks[a.node]); n.Index <= a.node && a.node <= last.Index && !timed.Empty() {
			in = in.Minus(e.Due(timed, a.deadlines.In(e.Chunk)))
		}
	}
	return in
}
