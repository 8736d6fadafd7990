package systems

import (
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/ecs/spatial"
	"github.com/thicket/thicket/internal/frame/sense/sight"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/neighbours"
)

// perception puts everything Sensed into a grid, and then gives each Sensor the nearest as its Target.
type perception struct {
	terrain    *nav.Terrain
	hearing    hearing
	world      *world.World
	grid       *neighbours.Grid
	sensed     []world.Span
	sensors    []world.Span
	items      []neighbours.Item
	offsets    []int // by sensed span: its first item
	unnumbered []donburi.Entity
	scouts     []scout // by worker
	waiting    []*waiting
}

const sampleFrames = 16

func newPerception(w *btecs.World, shared *world.World) *perception {
	p := &perception{world: shared, grid: &shared.Sensed, scouts: make([]scout, shared.Pool.Workers())}
	btecs.SetResource(w, (*spatial.Grid)(p.grid))
	return p
}

func (p *perception) step(terrain *nav.Terrain, _ time.Duration) {
	w := p.world
	p.terrain, w.Unheard = terrain, 0
	p.hearing.step(w) // first, so that what is seen overwrites what was heard
	w.Sync(w.Positions.Component, components.Sensor, components.Target, components.Sensed, components.Vision, components.Memory)
	defer w.Leave()
	var sensors int
	p.sensors, sensors = w.Spans(p.sensors, components.Sensor, components.Target, w.Positions.Component)
	p.collect()
	_, reach := p.grid.Contents()
	if w.Sampled == 0 || w.Looks%sampleFrames == 0 || sensors > 2*w.Sampled {
		reach, w.Sampled = p.usualRange(sensors), sensors
	}
	w.Pool.Run((*indexing)(p), p.grid.Prepare(p.items, reach, sensors), len(p.items)/4)
	w.Looks++
	w.Share((*looking)(p), len(p.sensors), sensors, w.Positions.Own || sight.OwnTerrain(&nav.Terrain{Walls: terrain.Walls}))
	p.answerWaiting(sensors)
	p.numberNewcomers()
}

// collect lists everything Sensed, each span in its own part of items.
func (p *perception) collect() {
	w := p.world
	var sensed int
	if p.sensed, sensed = w.Spans(p.sensed, components.Sensed, w.Positions.Component); cap(p.items) > 1024+8*sensed {
		p.items = nil
	}
	p.items = slices.Grow(p.items[:0], sensed)[:sensed]
	p.offsets = append(p.offsets[:0], 0)
	for i := range p.sensed {
		p.offsets = append(p.offsets, p.offsets[i]+p.sensed[i].Count())
	}
	w.Share((*collection)(p), len(p.sensed), sensed/4, w.Positions.Own) // a quarter of the work of sensing, at most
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
	v, s, all := c.world.Open(worker, &c.sensed[task]), &c.scouts[worker], c.world.Entities
	positions, senseds, items := v.Positions(), world.Column(v, components.Sensed), c.items[c.offsets[task]:][:len(v.Rows)]
	for i, row := range v.Rows {
		item, e, sensed := &items[i], v.Entities[row], senseds.At(uint8(row))
		item.Position, item.Entity, item.Serial, item.Layers = *positions.At(uint8(row)), e, all.Serial(e), max(sensed.Layers, 1)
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
	p.unnumbered = world.Recycle(p.unnumbered)
	for i := range p.scouts {
		s := &p.scouts[i]
		p.unnumbered, s.unnumbered = append(p.unnumbered, s.unnumbered...), world.Recycle(s.unnumbered)
	}
	p.world.Number(p.unnumbered)
	return len(p.unnumbered) > 0
}

// usualRange is a range that few sensors exceed, going by a sample. It only tunes the grid, and changes no result.
func (p *perception) usualRange(sensors int) float64 {
	var buffer [48]float64
	ranges := buffer[:0]
	for i, spans := 0, min(len(p.sensors), 4); i < spans; i++ {
		v := p.world.Open(0, &p.sensors[i*len(p.sensors)/spans])
		column, count := world.Column(v, components.Sensor), min(len(v.Rows), len(buffer)/spans, 1+sensors/4)
		for k := range count {
			if reach := column.At(uint8(v.Rows[k*len(v.Rows)/count])).Range; reach > 0 {
				ranges = append(ranges, reach)
			}
		}
	}
	if len(ranges) == 0 {
		return 0
	}
	slices.Sort(ranges)
	longest := ranges[len(ranges)-1]
	if len(ranges) > 2 && longest != ranges[len(ranges)-3] { // they vary, so some outside the sample are longer still
		longest *= 1.05
	}
	return min(longest, 3*ranges[len(ranges)/2])
}

type rowList = [bt.ChunkSize]bt.Row
