package ecs

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/world"
)

// ebbs watch the use of the world's own buffers.
type ebbs struct{ commands, entities world.Ebb }

// tidy lets go of buffers that a larger world left behind. It begins a tick.
func (w *World) tidy() {
	if w.ebbs.commands.Out(len(w.post.letters)) {
		w.post = post{}
		for _, wk := range w.workers {
			if wk != nil && len(wk.outbox.commands) == 0 {
				wk.outbox = outbox{}
			}
		}
	}
	if w.ebbs.entities.Out(w.core.Donburi.Len()) {
		w.names.named, w.names.entities = nil, map[string]donburi.Entity{}
	}
}
