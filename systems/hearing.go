package systems

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/spatial"
	"github.com/thicket/thicket/internal/core"
	"github.com/thicket/thicket/internal/geom"
)

// hearing is the part of perception that delivers the noises made since the last frame.
type hearing struct {
	grid      spatial.Grid
	items     []spatial.Item
	spans     []core.Span
	listeners []donburi.Entity
	positions core.PositionBuffer
}

func (h *hearing) step(ai *btecs.World, w *core.World) {
	if len(w.Noises) == 0 {
		return
	}
	h.items, h.listeners = h.items[:0], h.listeners[:0]
	loudest := 0.0
	for i, noise := range w.Noises {
		if noise.Radius >= 0 {
			h.items = append(h.items, spatial.Item{Position: noise.Position, Serial: uint64(i), Layers: max(noise.Layers, 1)})
			loudest = max(loudest, noise.Radius)
		}
	}
	h.grid.Build(h.items, loudest)
	h.spans, _ = w.Spans(h.spans, components.Hearing, w.Positions.Component)
	for i := range h.spans {
		h.listen(w, &h.spans[i], loudest)
	}
	w.Noises = w.Noises[:0]
	slices.SortFunc(h.listeners, w.Compare) // a signal may start a Brain, and the order of starting counts
	for _, e := range h.listeners {
		ai.Signal(e, components.NoiseEvent)
	}
}

func (h *hearing) listen(w *core.World, span *core.Span, loudest float64) {
	positions, memories := w.LoadPositions(span, &h.positions), core.Column(span, components.Memory)
	sensors, targets := core.Column(span, components.Sensor), core.Column(span, components.Target)
	for row, ears := range core.Column(span, components.Hearing) {
		from := *positions[row]
		heard := h.grid.NearestWhere(from, loudest, max(ears.Mask, 1), func(item *spatial.Item) bool {
			radius := w.Noises[item.Serial].Radius
			return geom.DistanceSquared(item.Position, from) <= radius*radius
		})
		if heard == nil {
			continue
		}
		h.listeners = append(h.listeners, span.Entities[row])
		// A sensor that looks in every frame overwrites the noise itself, if it still sees its target.
		watching := sensors != nil && targets != nil && sensors[row].Interval > 1 && w.Alive(targets[row].Entity)
		if memories != nil && !watching {
			*memories[row] = components.MemoryData{Position: heard.Position, Time: w.Now, Known: true}
		}
	}
}
