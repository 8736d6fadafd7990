package eval

import (
	"reflect"
	"time"
)

// AsleepAt returns the agents that will still be asleep at a time, unless they are signalled.
func (c *Chunk) AsleepAt(when time.Duration) Mask {
	var list [ChunkSize]Row
	var still maskBuilder
	for _, row := range c.asleep.Rows(&list) {
		if c.alarms[row] > when {
			still.add(row)
		}
	}
	return still.mask()
}

// Swap trades all that is kept for a row with a row of another chunk of the same tree, between ticks. Either may be free.
func (c *Chunk) Swap(row Row, other *Chunk, otherRow Row) {
	if c == other || c.Program != other.Program {
		panic("thicket: a swap needs another chunk of the same tree")
	}
	one, otherOne := Mask{}.With(row), Mask{}.With(otherRow)
	trade := func(a, b *Mask) {
		if a.Has(row) != b.Has(otherRow) {
			*a, *b = a.flipped(one), b.flipped(otherOne)
		}
	}
	for i := range c.Masks {
		trade(&c.Masks[i], &other.Masks[i])
	}
	trade(&c.present, &other.present)
	trade(&c.free, &other.free)
	trade(&c.results.succeeded, &other.results.succeeded)
	trade(&c.results.failed, &other.results.failed)
	trade(&c.resumed, &other.resumed)
	trade(&c.overflowed, &other.overflowed)
	if c.Next != nil || other.Next != nil {
		for i := range c.Program.Nodes {
			trade(c.nextAt(i), other.nextAt(i))
		}
	}
	view, otherView := c.viewOf(row), other.viewOf(otherRow)
	c.show(row, otherView)
	other.show(otherRow, view)
	for i := range c.deadlineCaches {
		c.deadlineCaches[i].agents, other.deadlineCaches[i].agents = c.deadlineCaches[i].agents.Minus(one), other.deadlineCaches[i].agents.Minus(otherOne)
	}
	for i, spare := range c.spares() {
		if spare.IsValid() {
			a, b := c.Cell(i, row), other.Cell(i, otherRow)
			spare.Set(a)
			a.Set(b)
			b.Set(spare)
			spare.SetZero()
		}
	}
	c.swapSleep(row, other, otherRow)
}

func (c *Chunk) viewOf(row Row) *Agent {
	if c.views == nil {
		return nil
	}
	return c.views[row]
}

func (c *Chunk) nextAt(node int) *Mask {
	if c.Next == nil {
		c.Next = make([]Mask, len(c.Program.Nodes))
	}
	return &c.Next[node]
}

// spares returns a value for each column of which every agent has its own.
func (c *Chunk) spares() []reflect.Value {
	if c.spare == nil {
		c.spare = make([]reflect.Value, len(c.columns))
		for i, col := range c.Program.Columns {
			if !col.shared() {
				c.spare[i] = reflect.New(col.typ).Elem()
			}
		}
	}
	return c.spare
}

func (c *Chunk) swapSleep(row Row, other *Chunk, otherRow Row) {
	alarm, asleep := c.wake(row)
	if alarm, asleep := other.wake(otherRow); asleep {
		c.sleepUntil(row, alarm)
	}
	if asleep {
		other.sleepUntil(otherRow, alarm)
	}
	if ours, theirs := c.queue(row), other.queue(otherRow); len(ours)+len(theirs) > 0 {
		c.setQueue(row, theirs)
		other.setQueue(otherRow, ours)
	}
}

// wake returns the alarm that an agent had, if it was asleep.
func (c *Chunk) wake(row Row) (alarm time.Duration, asleep bool) {
	if !c.asleep.Has(row) {
		return 0, false
	}
	c.asleep = c.asleep.Minus(Mask{}.With(row))
	return c.alarms[row], true
}
