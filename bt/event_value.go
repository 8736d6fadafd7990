package bt

import (
	"fmt"
	"reflect"

	"github.com/thicket/thicket/bt/internal/value"
	"github.com/thicket/thicket/internal/expr"
)

// signalWith is [Chunk.Signal] for an event that carries a value, which goes at once into the variables that name the event.
// nil changes none. The agent gets the event even if the value does not fit one, as the error then says.
func (c *Chunk) signalWith(row Row, name string, carried any) (err error) {
	if c.Signal(row, name); carried == nil {
		return nil
	}
	from := reflect.ValueOf(carried)
	for _, v := range c.program.receivers[name] {
		if !receive(c.cell(v.column, row&v.rows), from) {
			err = fmt.Errorf("tree %q: the event %q carried a %T, which does not fit variable %q, a %s", c.program.Name, name, carried, v.Name.Value(), v.Type)
		} else if err == nil {
			err = lostFraction(c.program.Name, name, from, v.key)
		}
	}
	return err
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
