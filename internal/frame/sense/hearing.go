package sense

import (
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/neighbours"
)

// hearing is the part of perception that delivers the noises made since the last frame.
type hearing struct {
	bands     []band
	listeners []donburi.Entity
	shrink    world.ShrinkTimer
}

// band is noises of about one radius. Kept apart, a loud one does not make each listener look at all the quiet ones.
type band struct {
	octave  int
	loudest float64
	items   []neighbours.Item
	grid    *neighbours.Grid
}

func (h *hearing) step(w *world.World) {
	if h.shrink.Due(len(w.Noises) + len(h.listeners)) {
		*h, w.Noises = hearing{shrink: h.shrink}, append([]components.Noise(nil), w.Noises...)
	}
	if h.listeners = h.listeners[:0]; len(w.Noises) == 0 {
		return
	}
	h.sortIntoBands(w.Noises)
	for v := range w.Each(components.Hearing, w.Positions.Component) {
		h.listen(w, v)
	}
	w.Noises = w.Noises[:0]
	slices.SortFunc(h.listeners, w.Compare) // a signal may start a Brain, and the order of starting counts
	for _, e := range h.listeners {
		w.Notify(e, components.NoiseEvent)
	}
}

func (h *hearing) sortIntoBands(noises []components.Noise) {
	for i := range h.bands {
		h.bands[i].items, h.bands[i].loudest = h.bands[i].items[:0], 0
	}
	for i, noise := range noises {
		if !(noise.Radius >= 0) {
			continue
		}
		_, octave := math.Frexp(min(max(noise.Radius, 1e-3), 1e9))
		at := slices.IndexFunc(h.bands, func(b band) bool { return b.octave == octave>>1 })
		if at < 0 {
			at, h.bands = len(h.bands), append(h.bands, band{octave: octave >> 1, grid: new(neighbours.Grid)})
		}
		b := &h.bands[at]
		b.items, b.loudest = append(b.items, neighbours.Item{Position: noise.Position, Serial: uint64(i), Layers: max(noise.Layers, 1)}), max(b.loudest, noise.Radius)
	}
	for _, b := range h.bands {
		b.grid.Build(b.items, b.loudest)
	}
}

// nearest returns the nearest noise that carries to a place, and of equally near ones the first.
func (h *hearing) nearest(noises []components.Noise, from components.Vec2, mask components.Layers) (heard *neighbours.Item) {
	gap := func(item *neighbours.Item) float64 { return geom.DistanceSquared(item.Position, from) }
	for i := range h.bands {
		found := h.bands[i].grid.NearestWhere(from, h.bands[i].loudest, mask, func(item *neighbours.Item) bool {
			return gap(item) <= noises[item.Serial].Radius*noises[item.Serial].Radius
		})
		if found != nil && (heard == nil || gap(found) < gap(heard) || gap(found) == gap(heard) && found.Serial < heard.Serial) {
			heard = found
		}
	}
	return heard
}

func (h *hearing) listen(w *world.World, v *world.View) {
	positions, memories := v.Positions(), world.Column(v, components.Memory)
	sensors, targets := world.Column(v, components.Sensor), world.Column(v, components.Target)
	ears := world.Column(v, components.Hearing)
	for _, r := range v.Rows {
		row := r
		heard := h.nearest(w.Noises, *positions.At(row), max(ears.At(row).Mask, 1))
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
