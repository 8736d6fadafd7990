package systems

import (
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/spatial"
	"github.com/thicket/thicket/internal/core"
)

// perception puts everything Sensed into a grid, and then gives each Sensor the nearest as its Target.
type perception struct {
	world      *core.World
	grid       *spatial.Grid
	sensed     []core.Span
	sensors    []core.Span
	items      []spatial.Item
	unnumbered []donburi.Entity
	buffers    []core.PositionBuffer // by worker
}

func newPerception(w *btecs.World, shared *core.World) *perception {
	p := &perception{world: shared, grid: &spatial.Grid{}, buffers: make([]core.PositionBuffer, shared.Pool.Workers())}
	btecs.SetResource(w, p.grid)
	return p
}

func (p *perception) step(time.Duration) {
	w := p.world
	var sensors int
	p.sensors, sensors = w.Spans(p.sensors, components.Sensor, components.Target, w.Positions.Component)
	p.collect()
	p.grid.Build(p.items, p.typicalRange())
	w.Pool.Run(p, len(p.sensors), sensors)
}

func (p *perception) collect() {
	w := p.world
	p.sensed, _ = w.Spans(p.sensed, components.Sensed, w.Positions.Component)
	p.items, p.unnumbered = p.items[:0], p.unnumbered[:0]
	for i := range p.sensed {
		span := &p.sensed[i]
		positions := w.LoadPositions(span, &p.buffers[0])
		for row, sensed := range core.Column(span, components.Sensed) {
			e := span.Entities[row]
			serial := w.Serial(e)
			if serial == 0 {
				p.unnumbered = append(p.unnumbered, e)
			}
			if sensed.Hidden { // numbered all the same, so that it keeps its age in ties
				continue
			}
			p.items = append(p.items, spatial.Item{Position: *positions[row], Entity: e, Serial: serial, Layers: max(sensed.Layers, 1)})
		}
	}
	if len(p.unnumbered) == 0 {
		return
	}
	w.Number(p.unnumbered)
	for i := range p.items {
		if item := &p.items[i]; item.Serial == 0 {
			item.Serial = w.Serial(item.Entity)
		}
	}
}

// typicalRange is the median range of a few sensors. It only tunes the grid, and changes no result.
func (p *perception) typicalRange() float64 {
	if len(p.sensors) == 0 {
		return 0
	}
	var ranges [9]float64
	for i := range ranges {
		sensors := core.Column(&p.sensors[i*len(p.sensors)/len(ranges)], components.Sensor)
		ranges[i] = sensors[i*len(sensors)/len(ranges)].Range
	}
	slices.Sort(ranges[:])
	return ranges[len(ranges)/2]
}

// Do senses for one span.
func (p *perception) Do(worker, task int) {
	span := &p.sensors[task]
	positions, targets := p.world.LoadPositions(span, &p.buffers[worker]), core.Column(span, components.Target)
	for row, sensor := range core.Column(span, components.Sensor) {
		target := targets[row]
		if found := p.grid.Nearest(*positions[row], sensor.Range, max(sensor.Mask, 1), span.Entities[row]); found != nil {
			target.Entity, target.Position = found.Entity, found.Position
		} else {
			target.Entity = donburi.Null
		}
	}
}
