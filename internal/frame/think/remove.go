package think

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
)

// leaver is a removed agent that has yet to be halted.
type leaver struct {
	entity donburi.Entity
	chunk  *world.Chunk
	row    eval.Row
}

// Remove removes a live entity, and does not leave its halt to the next frame: that comes at once, or when the tick in hand is over.
// Until then, [World.Keepsake] has what the entity stood for.
func (w *World) Remove(e donburi.Entity, keepsake any) {
	if c, row, started := w.state.Locate(e); started {
		w.leavers = append(w.leavers, leaver{e, c, row})
	}
	if w.keepsakes == nil {
		w.keepsakes = map[donburi.Entity]any{}
	}
	w.keepsakes[e] = keepsake
	w.state.Disturb()
	if w.state.Donburi.Remove(e); !w.state.Ticking {
		w.Report(w.SeeOff())
	}
}

// Keepsake returns what was given to Remove, or nil.
func (w *World) Keepsake(e donburi.Entity) any { return w.keepsakes[e] }

// SeeOff halts the agents that Remove has left, and returns their hooks' faults.
func (w *World) SeeOff() (met []*Fault) {
	for len(w.leavers) > 0 { // their hooks may remove more
		leavers := w.leavers
		w.leavers = nil
		met = append(met, w.Turn("Remove", func() {
			for _, l := range leavers {
				if l.chunk.Entities[l.row] == l.entity && l.chunk.State.Agents().Has(l.row) {
					w.worker(0).retire(l.chunk, eval.Mask{}.With(l.row))
				}
			}
			w.state.DropEmptyChunks()
		})...)
	}
	if len(w.keepsakes) > 0 {
		w.keepsakes = nil
	}
	return met
}
