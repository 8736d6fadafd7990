// Package sense is the first stage of a frame: it delivers noises, and gives each Sensor its Target.
package sense

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/tree/eval"

	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/neighbours"
)

// System is the perception of one world.
type System struct {
	hearing    hearing
	world      *world.World
	grid       *neighbours.Grid
	sensed     []world.Span
	sensors    []world.Span
	looking    int // how many sensors there are
	items      []neighbours.Item
	offsets    []int // by sensed span: its first item
	unnumbered []donburi.Entity
	scratches  []scratch // by worker
	waiting    []*waiting
	single     *single
}

const (
	sampleFrames = 16
	sightWork    = 8 // how many sensors could look in the open in the time that one takes among walls
)

// New returns the perception of a world.
func New(w *world.World) *System {
	return &System{world: w, grid: &w.Sensed, scratches: make([]scratch, w.Pool.Workers())}
}

// Hear delivers the noises that have been made since the last frame.
func (p *System) Hear() {
	p.world.Unheard = 0
	p.hearing.step(p.world)
}

// Index puts everything Sensed into the world's grid.
func (p *System) Index() {
	w := p.world
	w.ByTurns = false
	w.Sync(w.Positions.Component, components.Sensor, components.Target, components.Sensed, components.Vision, components.Memory)
	p.sensors, p.looking = w.Spans(p.sensors, components.Sensor, components.Target, w.Positions.Component)
	sensors := p.looking
	p.collect()
	_, reach := p.grid.Contents()
	if w.Sampled == 0 || w.Looks%sampleFrames == 0 || sensors > 2*w.Sampled {
		reach, w.Sampled = p.usualRange(sensors), sensors
	}
	w.Pool.Run((*indexing)(p), p.grid.Prepare(p.items, reach, sensors), len(p.items)/4)
}

// Look follows Index, and gives each Sensor the nearest that it sees.
func (p *System) Look() {
	w, sensors := p.world, p.looking
	w.Looks++
	work := sensors
	if w.Ground.Walls != nil {
		work *= sightWork
	}
	w.Share((*looking)(p), len(p.sensors), work, w.Positions.Own || w.Ground.OwnWalls())
	p.answerWaiting(sensors)
	p.numberNewcomers()
}

// collect lists everything Sensed, each span in its own part of items.
func (p *System) collect() {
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
type collection System

// Do lists one span.
func (c *collection) Do(worker, task int) {
	v, s, all := c.world.Open(worker, &c.sensed[task]), &c.scratches[worker], c.world.Entities
	positions, senseds, items := v.Positions(), world.Column(v, components.Sensed), c.items[c.offsets[task]:][:len(v.Rows)]
	for i, row := range v.Rows {
		item, e, sensed := &items[i], v.Entities[row], senseds.At(row)
		item.Position, item.Entity, item.Serial, item.Layers = *positions.At(row), e, all.Serial(e), max(sensed.Layers, 1)
		if item.Serial == 0 {
			s.unnumbered = append(s.unnumbered, e)
		}
		if sensed.Hidden { // numbered all the same, so that it keeps its age in ties
			item.Layers = 0
		}
	}
}

// indexing is perception as the job that builds the grid.
type indexing System

// Do indexes one layer.
func (i *indexing) Do(_, task int) { i.grid.BuildPart(task) }

// numberNewcomers gives serials to the entities that the scratches found without, and reports whether there were any.
func (p *System) numberNewcomers() bool {
	p.unnumbered = world.Recycle(p.unnumbered)
	for i := range p.scratches {
		s := &p.scratches[i]
		p.unnumbered, s.unnumbered = append(p.unnumbered, s.unnumbered...), world.Recycle(s.unnumbered)
	}
	p.world.Number(p.unnumbered)
	return len(p.unnumbered) > 0
}

// usualRange is a range that few sensors exceed, going by a sample. It only tunes the grid, and changes no result.
func (p *System) usualRange(sensors int) float64 {
	var buffer [48]float64
	ranges := buffer[:0]
	for i, spans := 0, min(len(p.sensors), 4); i < spans; i++ {
		v := p.world.Open(0, &p.sensors[i*len(p.sensors)/spans])
		column, count := world.Column(v, components.Sensor), min(len(v.Rows), len(buffer)/spans, 1+sensors/4)
		for k := range count {
			if reach := column.At(v.Rows[k*len(v.Rows)/count]).Range; reach > 0 {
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

type rowList = [eval.ChunkSize]eval.Row
