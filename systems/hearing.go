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
	listeners []donburi.Entity
	ebb       core.Ebb
}

func (h *hearing) step(ai *btecs.World, w *core.World) {
	if h.ebb.Out(len(w.Noises) + len(h.listeners)) {
		*h, w.Noises = hearing{ebb: h.ebb}, append([]components.Noise(nil), w.Noises...)
	}
	if h.items, h.listeners = h.items[:0], h.listeners[:0]; len(w.Noises) == 0 {
		return
	}
	loudest := 0.0
	for i, noise := range w.Noises {
		if noise.Radius >= 0 {
			h.items = append(h.items, spatial.Item{Position: noise.Position, Serial: uint64(i), Layers: max(noise.Layers, 1)})
			loudest = max(loudest, noise.Radius)
		}
	}
	h.grid.Build(h.items, loudest)
	for v := range w.Each(components.Hearing, w.Positions.Component) {
		h.listen(w, v, loudest)
	}
	w.Noises = w.Noises[:0]
	slices.SortFunc(h.listeners, w.Compare) // a signal may start a Brain, and the order of starting counts
	for _, e := range h.listeners {
		ai.Signal(e, components.NoiseEvent)
	}
}

func (h *hearing) listen(w *core.World, v *core.View, loudest float64) {
	positions, memories := v.Positions(), core.Column(v, components.Memory)
	sensors, targets := core.Column(v, components.Sensor), core.Column(v, components.Target)
	ears := core.Column(v, components.Hearing)
	for _, r := range v.Rows {
		row := uint8(r)
		from := *positions.At(row)
		heard := h.grid.NearestWhere(from, loudest, max(ears.At(row).Mask, 1), func(item *spatial.Item) bool {
			radius := w.Noises[item.Serial].Radius
			return geom.DistanceSquared(item.Position, from) <= radius*radius
		})
		if heard == nil {
			continue
		}
		h.listeners = append(h.listeners, v.Entities[row])
		// A sensor that looks in every frame overwrites the noise itself, if it still sees its target.
		watching := !sensors.Absent() && !targets.Absent() && sensors.At(row).Interval > 1 && w.Alive(targets.At(row).Entity)
		if !memories.Absent() && !watching {
			*memories.At(row) = components.MemoryData{Position: heard.Position, Time: w.Now, Known: true}
		}
	}
}
