package ecs

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/frame/think"
)

// Command is a kind of message from leaves to the game, such as a hit. Leaves send it, and when all trees
// have been ticked the game's handlers get it on the world's goroutine, where they may touch anything.
// Commands of all kinds run in one order: oldest sender first, and each sender's in the order sent.
// Sending allocates nothing.
type Command[T any] think.Command[T]

// NewCommand returns a new kind of command. Any number of worlds may share it.
// The handlers given here run in every world, before that world's own.
func NewCommand[T any](handlers ...func(w *World, sender donburi.Entity, data T)) Command[T] {
	var all []func(*think.World, donburi.Entity, T)
	for _, handler := range handlers {
		all = append(all, func(w *think.World, sender donburi.Entity, data T) { handler((*World)(w), sender, data) })
	}
	return Command[T](think.NewCommand(all...))
}

// Send defers a command from an agent. Outside a leaf it is handled at once.
func (c Command[T]) Send(from *Agent, data T) { think.Command[T](c).Send(from.engine(), data) }

// Handle adds a handler for this kind of command in one world. An earlier command may have removed the sender.
func (c Command[T]) Handle(w *World, handler func(sender donburi.Entity, data T)) {
	think.Command[T](c).Handle(w.engine(), handler)
}

// Handled reports whether a world has any handler for this kind of command, so that a leaf can save itself the work.
func (c Command[T]) Handled(w *World) bool { return think.Command[T](c).Handled(w.engine()) }
