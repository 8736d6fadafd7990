package think

import (
	"math"
	"math/bits"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/world"
)

// outbox is the commands that one worker has been sent in this frame.
type outbox struct {
	commands []command
	queues   []queue
	sources  []source
}

// note returns a source's index. A leaf sends its commands in one run.
func (o *outbox) note(from source) uint32 {
	if last := len(o.sources) - 1; last < 0 || o.sources[last] != from {
		o.sources = append(o.sources, from)
	}
	return uint32(len(o.sources) - 1)
}

type command struct {
	serial uint64
	sender donburi.Entity
	queue  queue
	index  uint32
	source uint32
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

// commandOrder puts the commands of all outboxes in order.
type commandOrder struct {
	refs, spare []commandRef
	counts      []uint32
	delivered   int
}

// commandRef is a command's sender's serial, and where the command is.
type commandRef struct {
	serial        uint64
	worker, index uint32
}

func (w *World) runCommands() {
	p := &w.order
	p.refs, p.delivered = world.Recycle(p.refs), 0
	oldest, newest, ordered := uint64(math.MaxUint64), uint64(0), true
	for worker, wk := range w.workers {
		if wk == nil {
			continue
		}
		wk.close()
		for index := range wk.outbox.commands {
			serial := wk.outbox.commands[index].serial
			oldest, newest, ordered = min(oldest, serial), max(newest, serial), ordered && serial >= newest
			p.refs = append(p.refs, commandRef{serial, uint32(worker), uint32(index)})
		}
	}
	if len(p.refs) > 0 {
		w.state.Disturb()
	}
	if !ordered {
		p.deal(oldest, bits.Len64(newest-oldest))
	}
	defer func() {
		for p.delivered < len(p.refs) {
			w.deliverUntilFault()
		}
		for _, do := range w.closing {
			do(w)
		}
		w.closing = w.closing[:0]
		w.clearCommands()
	}()
	// The first panic comes out as it is, once the other commands have run. But Load and Close have more to do after this.
	if !w.faults.Handled && !w.state.Closed {
		w.deliver()
	}
}

// AfterCommands lets a handler gather commands: do is called once all of this round have run. It must send none.
func (w *World) AfterCommands(do func(*World)) { w.closing = append(w.closing, do) }

func (w *World) deliver() {
	p := &w.order
	for _, l := range p.refs[p.delivered:] {
		wk := w.workers[l.worker]
		c := &wk.outbox.commands[l.index]
		p.delivered++
		wk.agent.entity = c.sender
		c.queue.run(w, c.sender, int(c.index))
		wk.agent.entity = donburi.Null
	}
}

func (w *World) deliverUntilFault() {
	defer func() {
		if value := recover(); value != nil {
			l := w.order.refs[w.order.delivered-1]
			wk := w.workers[l.worker]
			c := &wk.outbox.commands[l.index]
			p := wk.record(wk.outbox.sources[c.source], c.sender, value)
			p.Hint, p.serial = "in the handler of a command: ", c.serial
		}
	}()
	w.deliver()
}

// deal puts refs in order of serial, and keeps each sender's in the order sent. It compares none: it deals them into
// about as many piles as there are refs, by one digit of the serial at a time, which is two rounds in most worlds.
func (p *commandOrder) deal(oldest uint64, width int) {
	most := min(max(bits.Len(uint(len(p.refs))), 4), 12)
	rounds := (width + most - 1) / most
	digit := (width + rounds - 1) / rounds
	p.spare = slices.Grow(world.Recycle(p.spare), len(p.refs))[:len(p.refs)]
	for shift := 0; shift < width; shift += digit {
		p.counts = append(p.counts[:0], make([]uint32, 1<<digit)...)
		counts, last := p.counts, uint64(1<<digit-1)
		for _, l := range p.refs {
			counts[(l.serial-oldest)>>shift&last]++
		}
		var before uint32
		for pile, count := range counts {
			counts[pile], before = before, before+count
		}
		for _, l := range p.refs {
			next := &counts[(l.serial-oldest)>>shift&last]
			p.spare[*next] = l
			*next++
		}
		p.refs, p.spare = p.spare, p.refs
	}
}

func (w *World) clearCommands() {
	for _, wk := range w.workers {
		if wk != nil {
			wk.outbox.commands, wk.outbox.sources = wk.outbox.commands[:0], world.Recycle(wk.outbox.sources)
			for _, q := range wk.outbox.queues {
				q.reset()
			}
		}
	}
}

// shrinkOutboxes lets go of the buffers that a larger world left behind.
func (w *World) shrinkOutboxes() {
	if !w.orderUse.Due(len(w.order.refs)) {
		return
	}
	w.order = commandOrder{}
	for _, wk := range w.workers {
		if wk != nil && len(wk.outbox.commands) == 0 {
			wk.outbox = outbox{}
		}
	}
}
