package ecs

import (
	"math"
	"math/bits"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/core"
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

// post puts the commands of all outboxes in order.
type post struct {
	letters, spare []letter
	counts         []uint32
}

// letter is a command's sender's serial, and where the command is.
type letter struct {
	serial        uint64
	worker, index uint32
}

func (w *World) runCommands() {
	defer w.clearCommands() // also after a handler's panic, so that none runs twice
	p := &w.post
	p.letters = core.Recycle(p.letters)
	oldest, newest, ordered := uint64(math.MaxUint64), uint64(0), true
	for worker, wk := range w.workers {
		if wk == nil {
			continue
		}
		for index := range wk.outbox.commands {
			serial := wk.outbox.commands[index].serial
			oldest, newest, ordered = min(oldest, serial), max(newest, serial), ordered && serial >= newest
			p.letters = append(p.letters, letter{serial, uint32(worker), uint32(index)})
		}
	}
	if !ordered {
		p.deal(oldest, bits.Len64(newest-oldest))
	}
	for _, l := range p.letters {
		c := &w.workers[l.worker].outbox.commands[l.index]
		c.queue.run(w, c.sender, c.index)
	}
}

// deal puts letters in order of serial, and keeps each sender's in the order sent. It compares none: it deals them into
// about as many piles as there are letters, by one digit of the serial at a time, which is two rounds in most worlds.
func (p *post) deal(oldest uint64, width int) {
	most := min(max(bits.Len(uint(len(p.letters))), 4), 12)
	rounds := (width + most - 1) / most
	digit := (width + rounds - 1) / rounds
	p.spare = slices.Grow(core.Recycle(p.spare), len(p.letters))[:len(p.letters)]
	for shift := 0; shift < width; shift += digit {
		p.counts = append(p.counts[:0], make([]uint32, 1<<digit)...)
		counts, last := p.counts, uint64(1<<digit-1)
		for _, l := range p.letters {
			counts[(l.serial-oldest)>>shift&last]++
		}
		var before uint32
		for pile, count := range counts {
			counts[pile], before = before, before+count
		}
		for _, l := range p.letters {
			next := &counts[(l.serial-oldest)>>shift&last]
			p.spare[*next] = l
			*next++
		}
		p.letters, p.spare = p.spare, p.letters
	}
}

func (w *World) clearCommands() {
	for _, wk := range w.workers {
		if wk != nil {
			wk.outbox.commands = wk.outbox.commands[:0]
			for _, q := range wk.outbox.queues {
				q.reset()
			}
		}
	}
}
