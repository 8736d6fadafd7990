package think

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
)

// Command is what ecs.Command is defined as.
type Command[T any] struct{ kind *commandKind[T] }

type commandKind[T any] struct {
	always []func(*World, donburi.Entity, T)
}

func NewCommand[T any](handlers ...func(w *World, sender donburi.Entity, data T)) Command[T] {
	return Command[T]{&commandKind[T]{handlers}}
}

func (c Command[T]) Handle(w *World, handler func(sender donburi.Entity, data T)) {
	list := c.listIn(w)
	if list == nil {
		list = &handlerList[T]{kind: c}
		w.handlers = append(w.handlers, list)
	}
	list.handlers = append(list.handlers, handler)
}

type handlerList[T any] struct {
	kind     Command[T]
	handlers []func(donburi.Entity, T)
}

func (c Command[T]) listIn(w *World) *handlerList[T] {
	for _, held := range w.handlers {
		if list, ok := held.(*handlerList[T]); ok && list.kind == c {
			return list
		}
	}
	return nil
}

func (c Command[T]) Handled(w *World) bool { return len(c.kind.always)+len(c.handlers(w)) > 0 }

func (c Command[T]) deliver(w *World, handlers []func(donburi.Entity, T), sender donburi.Entity, data T) {
	for _, handler := range c.kind.always {
		handler(w, sender, data)
	}
	for _, handler := range handlers {
		handler(sender, data)
	}
}

func (c Command[T]) handlers(w *World) []func(donburi.Entity, T) {
	if list := c.listIn(w); list != nil {
		return list.handlers
	}
	return nil
}

func (c Command[T]) Send(from *Agent, data T) {
	if from.worker == nil {
		c.deliver(from.world, c.handlers(from.world), from.entity, data)
		return
	}
	out := &from.worker.outbox
	q := c.queueIn(out)
	out.commands = append(out.commands, command{from.state.Serial(from.entity), from.entity, q, uint32(len(q.data)), out.note(from.source())})
	q.data = append(q.data, data)
}

func (c Command[T]) queueIn(out *outbox) *queueOf[T] {
	for _, held := range out.queues {
		if q, ok := held.(*queueOf[T]); ok && q.kind == c {
			return q
		}
	}
	q := &queueOf[T]{kind: c}
	out.queues = append(out.queues, q)
	return q
}

func (a *Agent) Defer(do func()) {
	if a.worker == nil {
		do()
		return
	}
	deferred.Send(a, closure{a.worker.evaluator.WithPresentValues(a.row, do), a.worker, a.chunk, *a.blackboard, a.row})
}

// closure is a deferred function, and where its leaf's agent was.
type closure struct {
	do     func()
	worker *worker
	chunk  *world.Chunk
	board  eval.Agent
	row    eval.Row
}

var deferred = NewCommand(func(w *World, sender donburi.Entity, c closure) {
	wk := c.worker
	defer wk.close()
	wk.agent.chunk, wk.agent.row, wk.agent.seated = c.chunk, c.row, true
	if wk.chunk = c.chunk; c.chunk.State.Agents().Has(c.row) && c.chunk.Entities[c.row] == sender {
		wk.board = c.board
	} else if at, row, ok := w.state.Locate(sender); ok {
		wk.board = *at.State.Agent(row)
	}
	c.do()
})
