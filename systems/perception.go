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
	scouts     []scout // by worker
}

// scout is one worker's scratch space.
type scout struct {
	positions  core.PositionBuffer
	unnumbered []donburi.Entity
}

func newPerception(w *btecs.World, shared *core.World) *perception {
	p := &perception{world: shared, grid: &spatial.Grid{}, scouts: make([]scout, shared.Pool.Workers())}
	btecs.SetResource(w, p.grid)
	return p
}

func (p *perception) step(time.Duration) {
	w := p.world
	var sensors int
	p.sensors, sensors = w.Spans(p.sensors, components.Sensor, components.Target, w.Positions.Component)
	p.collect()
	p.grid.Build(p.items, p.typicalRange())
	w.Looks++
	w.Pool.Run(p, len(p.sensors), sensors)
	p.numberNewcomers()
}

func (p *perception) collect() {
	w := p.world
	p.sensed, _ = w.Spans(p.sensed, components.Sensed, w.Positions.Component)
	p.items = p.items[:0]
	for i := range p.sensed {
		span := &p.sensed[i]
		positions := w.LoadPositions(span, &p.scouts[0].positions)
		for row, sensed := range core.Column(span, components.Sensed) {
			e := span.Entities[row]
			serial := w.Serial(e)
			if serial == 0 {
				p.scouts[0].unnumbered = append(p.scouts[0].unnumbered, e)
			}
			if sensed.Hidden { // numbered all the same, so that it keeps its age in ties
				continue
			}
			p.items = append(p.items, spatial.Item{Position: *positions[row], Entity: e, Serial: serial, Layers: max(sensed.Layers, 1)})
		}
	}
	if !p.numberNewcomers() {
		return
	}
	for i := range p.items {
		if item := &p.items[i]; item.Serial == 0 {
			item.Serial = w.Serial(item.Entity)
		}
	}
}

// numberNewcomers gives serials to the entities that the scouts found without, and reports whether there were any.
func (p *perception) numberNewcomers() bool {
	p.unnumbered = p.unnumbered[:0]
	for i := range p.scouts {
		s := &p.scouts[i]
		p.unnumbered, s.unnumbered = append(p.unnumbered, s.unnumbered...), s.unnumbered[:0]
	}
	p.world.Number(p.unnumbered)
	return len(p.unnumbered) > 0
}

// hasTurn reports whether a sensor with an interval looks in this frame. A new one does.
func (p *perception) hasTurn(s *scout, e donburi.Entity, interval uint16) bool {
	serial := p.world.Serial(e)
	if serial == 0 {
		s.unnumbered = append(s.unnumbered, e)
		return true
	}
	return p.world.Looks%uint64(interval) == core.Phase(serial, interval)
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
	positions, targets := p.world.LoadPositions(span, &p.scouts[worker].positions), core.Column(span, components.Target)
	for row, sensor := range core.Column(span, components.Sensor) {
		target := targets[row]
		if sensor.Interval > 1 && !p.hasTurn(&p.scouts[worker], span.Entities[row], sensor.Interval) {
			if !p.world.Alive(target.Entity) {
				target.Entity = donburi.Null
			}
			continue
		}
		if found := p.grid.Nearest(*positions[row], sensor.Range, max(sensor.Mask, 1), span.Entities[row]); found != nil {
			target.Entity, target.Position = found.Entity, found.Position
		} else {
			target.Entity = donburi.Null
		}
	}
}
