package eval

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math"
	"reflect"
	"time"

	"github.com/thicket/thicket/internal/tree/model"
)

// Fingerprint identifies the tree's behaviour and the layout of its state: its nodes and their params,
// but not labels, notes or variables' defaults. Saved state fits a tree with the same fingerprint as it is.
func (t *Tree) Fingerprint() string { return t.program.described().fingerprint }

// Capacity returns how many agents the chunk has room for.
func (c *Chunk) Capacity() int { return c.present.Or(c.free).Count() }

// Memory yields what nodes keep for the chunk's agents, for a host to save and restore: timers, counts and
// leaves' state. Each is a slice indexed by row. With [Chunk.Variable] and [Chunk.MarshalBinary] that is all of a chunk.
func (c *Chunk) Memory() iter.Seq2[NodeInfo, any] {
	return func(yield func(NodeInfo, any) bool) {
		for i, col := range c.Program.Columns {
			if col.variable == nil && !yield(NodeInfo{col.owner}, c.columns[i]) {
				return
			}
		}
	}
}

// These stand in the place of an event's row.
const (
	nextTag = ChunkSize + iota // before a node that some agents are about to enter
	resultsTag
)

// MarshalBinary returns which rows are in use, which nodes they are running, their sleep and their pending events.
func (c *Chunk) MarshalBinary() ([]byte, error) {
	if c.torn {
		return nil, fmt.Errorf("tree %q was interrupted by a panic", c.Program.Name)
	}
	return c.AppendState(nil), nil
}

func (c *Chunk) AppendState(data []byte) []byte {
	put := func(numbers ...uint64) {
		for _, n := range numbers {
			data = binary.LittleEndian.AppendUint64(data, n)
		}
	}
	for _, masks := range [...][]Mask{{c.present, c.asleep}, c.Masks} {
		for _, m := range masks {
			put(m.a, m.b, m.c, m.d)
		}
	}
	var list [ChunkSize]Row
	for _, row := range c.asleep.Rows(&list) {
		put(uint64(c.alarms[row]))
	}
	for _, row := range c.Signalled.Rows(&list) {
		for _, ev := range c.queues[row] {
			put(uint64(row), uint64(len(ev.name)))
			data = append(data, ev.name...)
		}
	}
	for node, m := range c.Next {
		if !m.Empty() {
			put(nextTag, uint64(node), m.a, m.b, m.c, m.d)
		}
	}
	if s, f := c.results.succeeded, c.results.failed; c.results != (results{}) {
		put(resultsTag, 0, s.a, s.b, s.c, s.d, f.a, f.b, f.c, f.d)
	}
	return data
}

// EachColumn visits what [Chunk.Memory] and [Chunk.Variable] reach, but for world-wide variables, and allocates nothing.
// It gives a slice indexed by row, or a pointer: to each agent's value of a squad's variable, and to what each event carries.
func (c *Chunk) EachColumn(visit func(reflect.Value)) {
	var list [ChunkSize]Row
	for i, col := range c.Program.Columns {
		if !col.shared() {
			visit(reflect.ValueOf(c.columns[i]))
		} else if col.variable.Scope == model.SquadScope {
			for _, row := range c.present.Rows(&list) {
				visit(c.Cell(i, row).Addr())
			}
		}
	}
	c.EachCarried(func(_ Row, _ int, pointer any) { visit(reflect.ValueOf(pointer)) })
}

// UnmarshalBinary restores what [Chunk.MarshalBinary] returned into a new chunk of the same capacity, for a tree
// with the same fingerprint. Variables get their defaults. After an error the chunk is of no use.
func (c *Chunk) UnmarshalBinary(data []byte) error {
	in, sound := bytes.NewBuffer(data), c.present.Empty()
	next := func() uint64 {
		if sound = sound && in.Len() >= 8; !sound {
			return 0
		}
		return binary.LittleEndian.Uint64(in.Next(8))
	}
	nextWithin := func(outer Mask) Mask {
		m := Mask{next(), next(), next(), next()}
		sound = sound && m.Minus(outer).Empty()
		return m.And(outer)
	}
	c.present = nextWithin(c.free)
	c.free, c.resumed = c.free.Minus(c.present), c.present
	asleep := nextWithin(c.present)
	for i := range c.Masks {
		c.Masks[i] = nextWithin(c.present)
	}
	var list [ChunkSize]Row
	for _, row := range c.present.Rows(&list) {
		c.setDefaults(row)
	}
	for _, row := range asleep.Rows(&list) {
		c.sleepUntil(row, time.Duration(next()))
	}
	for sound && in.Len() > 0 {
		row, length := next(), next()
		if row == nextTag && length < uint64(len(c.Program.Nodes)) {
			*c.nextAt(int(length)) = nextWithin(c.present)
		} else if row == resultsTag {
			c.results = results{nextWithin(c.present), nextWithin(c.present)}
		} else if sound = sound && row <= math.MaxUint8 && c.present.Has(Row(row)) && len(c.queue(Row(row))) < MaxEvents && length <= uint64(in.Len()); sound {
			c.addEvent(Row(row), event{name: string(in.Next(int(length)))})
		}
	}
	if !sound {
		return errors.New("the data is not the state of a chunk of this tree")
	}
	return nil
}

// Restore gives the board a variable with the type and value that pointer points to, as in [Board.Values].
// It is for filling a new board: chunks that use a variable of that name do not see the change.
func (b *Board) Restore(name string, pointer any) {
	held := reflect.ValueOf(pointer).Elem()
	b.keep(name, reflect.Append(reflect.Zero(reflect.SliceOf(held.Type())), held).Interface())
}
