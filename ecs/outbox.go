package ecs

import (
	"math/bits"
	"slices"

	"github.com/yohamta/donburi"
)

// outbox is the commands that one worker has been sent in this frame.
type outbox struct {
	commands []command
	queues   []queue
}

type command struct {
	serial uint64
	sender donburi.Entity
	queue  queue
	index  int
}

// queue holds the data of one kind of command, unboxed.
type queue interface {
	run(w *World, sender donburi.Entity, index int)
	reset()
}

type queueOf[T any] struct {
	kind     Command[T]
	data     []T
	handlers []func(donburi.Entity, T) // looked up once a frame
}

func (q *queueOf[T]) run(w *World, sender donburi.Entity, index int) {
	if q.handlers == nil {
		q.handlers = q.kind.handlers(w)
	}
	q.kind.deliver(w, q.handlers, sender, q.data[index])
}

func (q *queueOf[T]) reset() {
	clear(q.data)
	q.data, q.handlers = q.data[:0], nil
}

func (w *World) runCommands() {
	defer w.clearCommands() // also after a handler's panic, so that none runs twice
	for _, wk := range w.workers {
		if wk != nil {
			w.commands = append(w.commands, wk.outbox.commands...)
		}
	}
	// Sorting plain numbers is several times quicker than sorting the commands. Serials never need all 64 bits.
	shift := bits.Len(uint(len(w.commands)))
	w.order = w.order[:0]
	for i := range w.commands {
		w.order = append(w.order, w.commands[i].serial<<shift|uint64(i))
	}
	slices.Sort(w.order)
	for _, key := range w.order {
		c := &w.commands[key&(1<<shift-1)]
		c.queue.run(w, c.sender, c.index)
	}
}

func (w *World) clearCommands() {
	w.commands = w.commands[:0]
	for _, wk := range w.workers {
		if wk != nil {
			wk.outbox.commands = wk.outbox.commands[:0]
			for _, q := range wk.outbox.queues {
				q.reset()
			}
		}
	}
}
