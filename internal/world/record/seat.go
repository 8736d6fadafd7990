package record

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
)

// Seat is where an agent was between two ticks, which spares a watcher looking for it in every other chunk.
type Seat struct {
	chunk *world.Chunk
	row   eval.Row
}

// SeatOf must be called on the world's goroutine.
func SeatOf(w *world.World, e donburi.Entity) Seat {
	if c, row, ok := w.Locate(e); ok {
		return Seat{c, row}
	}
	return Seat{}
}

// In returns an agent's row in a chunk, or none. The agent need not be the one whose seat this was.
func (s Seat) In(c *world.Chunk, e donburi.Entity) (rows eval.Mask) {
	if e == donburi.Null || s.chunk != nil && s.chunk != c && s.chunk.Entities[s.row] == e {
		return rows
	}
	if row := slices.Index(c.Entities, e); row >= 0 {
		rows = rows.With(eval.Row(row))
	}
	return rows
}
