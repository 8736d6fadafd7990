package systems

import (
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/ecs/spatial"
	"github.com/thicket/thicket/internal/core"
	"github.com/thicket/thicket/internal/neighbours"
	"github.com/thicket/thicket/internal/storage"
)

// perception puts everything Sensed into a grid, and then gives each Sensor the nearest as its Target.
type perception struct {
	ai         *btecs.World
	terrain    *nav.Terrain
	hearing    hearing
	world      *core.World
	grid       *neighbours.Grid
	sensed     []core.Span
	sensors    []core.Span
	items      []neighbours.Item
	offsets    []int // by sensed span: its first item
	unnumbered []donburi.Entity
	scouts     []scout // by worker
}

// scout is one worker's scratch space.
type scout struct {
	positions  core.PositionBuffer
	rows       [storage.Window]uint8 // of the sensors that search
	probes     [storage.Window]neighbours.Probe
	unnumbered []donburi.Entity
}

func newPerception(w *btecs.World, shared *core.World, terrain *nav.Terrain) *perception {
	p := &perception{ai: w, terrain: terrain, world: shared, grid: &neighbours.Grid{}, scouts: make([]scout, shared.Pool.Workers())}
	btecs.SetResource(w, (*spatial.Grid)(p.grid))
	return p
}

func (p *perception) step(time.Duration) {
	w := p.world
	p.hearing.step(p.ai, w) // first, so that what is seen overwrites what was heard
	var sensors int
	p.sensors, sensors = w.Spans(p.sensors, components.Sensor, components.Target, w.Positions.Component)
	p.collect()
	w.Pool.Run((*indexing)(p), p.grid.Prepare(p.items, p.typicalRange()), len(p.items)/4)
	w.Looks++
	w.Pool.Run(p, len(p.sensors), sensors)
	p.numberNewcomers()
}

// collect lists everything Sensed, each span in its own part of items.
func (p *perception) collect() {
	w := p.world
	var sensed int
	p.sensed, sensed = w.Spans(p.sensed, components.Sensed, w.Positions.Component)
	p.items = slices.Grow(p.items[:0], sensed)[:sensed]
	p.offsets = append(p.offsets[:0], 0)
	for i := range p.sensed {
		p.offsets = append(p.offsets, p.offsets[i]+len(p.sensed[i].Entities))
	}
	w.Pool.Run((*collection)(p), len(p.sensed), sensed/4) // a quarter of the work of sensing, at most
	if !p.numberNewcomers() {
		return
	}
	for i := range p.items {
		if item := &p.items[i]; item.Serial == 0 {
			item.Serial = w.Serial(item.Entity)
		}
	}
}

// collection is perception as the job that fills items.
type collection perception

// Do lists one span.
func (c *collection) Do(worker, task int) {
	span, s := &c.sensed[task], &c.scouts[worker]
	positions, items := c.world.LoadPositions(span, &s.positions), c.items[c.offsets[task]:]
	for row, sensed := range core.Column(span, components.Sensed) {
		item, e := &items[row], span.Entities[row]
		item.Position, item.Entity, item.Serial, item.Layers = *positions[row], e, c.world.Serial(e), max(sensed.Layers, 1)
		if item.Serial == 0 {
			s.unnumbered = append(s.unnumbered, e)
		}
		if sensed.Hidden { // numbered all the same, so that it keeps its age in ties
			item.Layers = 0
		}
	}
}

// indexing is perception as the job that builds the grid.
type indexing perception

// Do indexes one layer.
func (i *indexing) Do(_, task int) { i.grid.BuildPart(task) }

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

// hasTurn reports whether a sensor with an interval looks in this frame. One without a serial has no turn yet, and does.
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
	span, s := &p.sensors[task], &p.scouts[worker]
	positions := p.world.LoadPositions(span, &s.positions)
	sensors, targets := core.Column(span, components.Sensor), core.Column(span, components.Target)
	eyes, limited := sightFor(span, p.grid, p.terrain.Walls)

	// Who has anything near cannot be predicted, so they are listed without a branch, and searched for together.
	searching := 0
	for row, sensor := range sensors {
		target := targets[row]
		switch {
		case sensor.Interval > 1 && !p.hasTurn(s, span.Entities[row], sensor.Interval):
			if !p.world.Alive(target.Entity) {
				target.Entity = donburi.Null
			}
		case limited:
			eyes.look(row, span.Entities[row], *positions[row], sensor, target)
			s.rows[uint8(searching)] = uint8(row)
			searching++
		default:
			target.Entity = donburi.Null
			s.rows[uint8(searching)] = uint8(row)
			searching += count(p.grid.MayFind(*positions[row], sensor.Range, max(sensor.Mask, 1)))
		}
	}
	rows := s.rows[:searching]
	if !limited {
		probes := s.probes[:searching]
		for i, row := range rows {
			probe, sensor := &probes[i], sensors[row]
			probe.From, probe.Radius, probe.Layers = *positions[row], sensor.Range, max(sensor.Mask, 1)
			probe.Except, probe.At = span.Entities[row], targets[row].Position
		}
		p.grid.NearestEach(probes)
		for i, row := range rows {
			*targets[row] = components.TargetData{Entity: probes[i].Found, Position: probes[i].At}
		}
	}
	if memories := core.Column(span, components.Memory); memories != nil {
		for _, row := range rows {
			if target := targets[row]; target.Entity != donburi.Null {
				*memories[row] = components.MemoryData{Position: target.Position, Time: p.world.Now, Known: true}
			}
		}
	}
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
