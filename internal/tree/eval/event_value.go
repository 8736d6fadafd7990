package eval

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/thicket/thicket/internal/tree/expr"
	"github.com/thicket/thicket/internal/tree/value"
)

// valuesOf converts what an event carries for the variables that name it. The first event of a queue needs to keep none,
// since its value can go into the agent's own variables at once.
func (c *Chunk) valuesOf(row Row, name string, from reflect.Value) (values []any, err error) {
	first := !c.Signalled.Has(row)
	for _, v := range c.Program.receivers[name] {
		fits := true
		if first {
			fits = receive(c.Cell(v.Column, row&v.Rows), from)
		}
		if (!first || v.shared) && valueFor(values, v.Type) == nil {
			kept := reflect.New(v.Type)
			if fits = receive(kept.Elem(), from); fits {
				values = append(values, kept.Interface())
			}
		}
		if !fits {
			err = fmt.Errorf("tree %q: the event %q carried a %s, which does not fit variable %q, a %s", c.Program.Name, name, from.Type(), v.Name.Value(), v.Type)
		} else if err == nil {
			err = lostFraction(c.Program.Name, name, from, v.key)
		}
	}
	return values, err
}

func valueFor(values []any, typ reflect.Type) any {
	for _, pointer := range values {
		if reflect.TypeOf(pointer).Elem() == typ {
			return pointer
		}
	}
	return nil
}

// deliver puts an event's value into the variables that name it.
func (c *Chunk) deliver(row Row, ev *event) {
	if len(ev.values) == 0 {
		return
	}
	for _, v := range c.Program.receivers[ev.name] {
		if pointer := valueFor(ev.values, v.Type); pointer != nil {
			value.Copy(c.Cell(v.Column, row&v.Rows), reflect.ValueOf(pointer).Elem())
		}
	}
}

// WithPresentValues returns a function that calls do with the variables that receive events as they are now,
// although the agent's later events will have overwritten them by then.
func (e *Evaluator) WithPresentValues(row Row, do func()) func() {
	if !e.unread.Has(row) {
		return do
	}
	c := e.Chunk
	for name, receivers := range c.Program.receivers {
		if !slices.ContainsFunc(c.queues[row][e.inbox.read[row]:], func(ev event) bool { return ev.name == name && len(ev.values) > 0 }) {
			continue
		}
		for _, v := range receivers {
			cell := c.Cell(v.Column, row&v.Rows)
			then, inner := value.Clone(cell), do
			do = func() {
				defer cell.Set(value.Clone(cell))
				cell.Set(then)
				inner()
			}
		}
	}
	return do
}

// EachCarried visits the values that waiting events have yet to put into variables, with the place of each event in its queue.
func (c *Chunk) EachCarried(visit func(row Row, place int, pointer any)) {
	var list [ChunkSize]Row
	for _, row := range c.Signalled.Rows(&list) {
		for place, ev := range c.queues[row] {
			for _, pointer := range ev.values {
				visit(row, place, pointer)
			}
		}
	}
}

// AddCarried restores what EachCarried gave, and reports whether there is such an event.
func (c *Chunk) AddCarried(row Row, place int, pointer any) bool {
	if !c.Signalled.Has(row) || place < 0 || place >= len(c.queues[row]) {
		return false
	}
	c.queues[row][place].values = append(c.queues[row][place].values, pointer)
	return true
}

// receive converts as an expression does, or else as a file does, which is all that a literal in a file can be made into.
func receive(cell, from reflect.Value) bool {
	if from.Type().AssignableTo(cell.Type()) {
		cell.Set(value.Clone(from))
		return true
	}
	if expr.Assign(cell, from) {
		return true
	}
	written, err := value.Encode(from)
	if err != nil {
		return false
	}
	read, complaints := value.Decode(written, cell.Type())
	if len(complaints) == 0 {
		cell.Set(read)
	}
	return len(complaints) == 0
}
