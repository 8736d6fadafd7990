package sense

import (
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/frame/sense/sight"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/nav"
	"github.com/thicket/thicket/internal/world/neighbours"
)

// scratch is what one worker has found out in this frame.
type scratch struct {
	unnumbered []donburi.Entity
	waiting    []*waiting // one for each mask that it has met
	viewer     nav.Viewer
	_          [64]byte // keeps workers' lists on different cache lines
}

// waiting is the sensors of one mask whose answers come once all have asked.
type waiting struct {
	neighbours.Queue
	findings []answerSlot
	most     int // sensors that it has held at once, and so has buffers for
}

// answerSlot is where a sensor's answer goes.
type answerSlot struct {
	target *components.TargetData
	memory *components.MemoryData // or nil
}

var (
	targetEntities  = simd.OffsetOf(func(t *components.TargetData) *donburi.Entity { return &t.Entity })
	sensorRanges    = simd.OffsetOf(func(s *components.SensorData) *float64 { return &s.Range })
	sensorMasks     = simd.OffsetOf(func(s *components.SensorData) *uint32 { return &s.Mask })
	sensorIntervals = simd.OffsetOf(func(s *components.SensorData) *uint16 { return &s.Interval })
)

// sensorColumns is the columns of a span of sensors.
type sensorColumns struct {
	neighbours.Seekers
	sensors  simd.Column[components.SensorData]
	targets  simd.Column[components.TargetData]
	memories simd.Column[components.MemoryData]
	visions  simd.Column[components.VisionData]
	facings  simd.Column[components.Vec2]
}

func (e *sensorColumns) findingOf(row eval.Row) answerSlot {
	if e.memories.Absent() {
		return answerSlot{target: e.targets.At(row)}
	}
	return answerSlot{e.targets.At(row), e.memories.At(row)}
}

func (to answerSlot) report(e donburi.Entity, at components.Vec2, now time.Duration) {
	if to.target.Entity, to.target.Position = e, at; to.memory != nil {
		to.memory.Position, to.memory.Time, to.memory.Known = at, now, true
	}
}

// looking is perception as the job that asks for each sensor.
type looking System

// Do senses for one span.
func (l *looking) Do(worker, task int) {
	p := (*System)(l)
	v, s := p.world.Open(worker, &p.sensors[task]), &p.scratches[worker]
	e := sensorColumns{sensors: world.Column(v, components.Sensor), targets: world.Column(v, components.Target), memories: world.Column(v, components.Memory)}
	e.Seekers = neighbours.Seekers{From: v.Positions(), Ranges: sensorRanges.In(e.sensors), Entities: v.Entities}
	var due, alike, rest rowList
	visions := world.Column(v, components.Vision)
	limited := !visions.Absent() || p.world.Ground.Walls != nil
	if !e.memories.Absent() {
		e.forgetTheDead(p.world, v.Rows)
	}
	choosing := p.world.Choices.InUse()
	if !limited && !choosing && e.alike(v.Rows, &due) {
		e.forgetTargets(v.Rows, &due)
		p.seek(s, &e, v.Rows)
		return
	}
	rows := p.whoseTurn(s, &e, v.Rows, &due)
	if limited || choosing {
		e.visions, e.facings = visions, world.Column(v, components.Facing)
	}
	if choosing {
		rows = p.holdChoices(s, &e, rows, &due)
	}
	if limited {
		p.lookOneByOne(s, &e, rows)
		return
	}
	e.forgetTargets(rows, &alike)
	for len(rows) > 0 {
		var same []eval.Row
		same, rows = simd.Split(rows, sensorMasks.In(e.sensors), &alike, &rest)
		p.seek(s, &e, same)
	}
}

// aim sets an eye up for one sensor.
func (e *sensorColumns) aim(eye *sight.Eye, row uint8) {
	eye.SensorData, eye.Self, eye.Current, eye.From = *e.sensors.At(row), e.Entities[row], e.targets.At(row).Entity, *e.From.At(row)
	if eye.Facing = e.facings.Find(row); !e.visions.Absent() {
		eye.VisionData = *e.visions.At(row)
	}
}

// holdChoices follows the chosen targets that are still in view, and returns the other rows. into may be the list of rows.
func (p *System) holdChoices(s *scratch, e *sensorColumns, rows []eval.Row, into *rowList) []eval.Row {
	eye, w, rest := sight.Eye{Ground: &p.world.Ground, Viewer: &s.viewer}, p.world, into[:0]
	for _, row := range rows {
		if chosen := w.Choices.Find(e.Entities[row]); chosen != nil && *chosen != donburi.Null {
			e.aim(&eye, row)
			at, placed := w.PositionOf(*chosen)
			if sensed := world.Find(w, *chosen, components.Sensed); *chosen == eye.Current && placed && sensed != nil && eye.StillSees(at, *sensed) {
				e.findingOf(row).report(*chosen, at, w.Now)
				continue
			}
			*chosen = donburi.Null
		}
		rest = append(rest, row)
	}
	return rest
}

// lookOneByOne is for sensors with a Vision, and for worlds with walls.
func (p *System) lookOneByOne(s *scratch, e *sensorColumns, rows []eval.Row) {
	eye := sight.Eye{Grid: p.grid, Ground: &p.world.Ground, Viewer: &s.viewer}
	for _, row := range rows {
		e.aim(&eye, row)
		if item, to := eye.Target(), e.findingOf(row); item != nil {
			to.report(item.Entity, item.Position, p.world.Now)
		} else {
			to.target.Entity = donburi.Null
		}
	}
}

// forgetTheDead clears the memory of a target that was removed in plain sight, where there is nothing left to look into.
func (e *sensorColumns) forgetTheDead(w *world.World, rows []eval.Row) {
	for _, row := range rows {
		if target := e.targets.At(row); target.Entity != donburi.Null && !w.Alive(target.Entity) {
			memory := e.memories.At(row)
			memory.Known = memory.Known && memory.Position != target.Position
		}
	}
}

// alike reports whether some sensors have the same mask and no interval, as most do.
func (e *sensorColumns) alike(rows []eval.Row, spare *rowList) bool {
	if e.sensors.Sweeps(len(rows)) {
		_, others := simd.Split(rows, sensorMasks.In(e.sensors), spare, spare)
		return len(others)+len(simd.Nonzero(rows, sensorIntervals.In(e.sensors), spare)) == 0
	}
	mask, differences := e.sensors.At(rows[0]).Mask, uint32(0)
	for _, row := range rows {
		sensor := e.sensors.At(row)
		differences |= sensor.Mask ^ mask | uint32(sensor.Interval)
	}
	return differences == 0
}

func (e *sensorColumns) forgetTargets(rows []eval.Row, spare *rowList) {
	targets := e.targets
	if targets.Sweeps(len(rows)) {
		rows = simd.Nonzero(rows, targetEntities.In(targets), spare)
	}
	for _, row := range rows {
		targets.At(row).Entity = donburi.Null
	}
}

// whoseTurn returns the rows whose sensors look in this frame. The others only lose a target that has been removed.
func (p *System) whoseTurn(s *scratch, e *sensorColumns, rows []eval.Row, into *rowList) []eval.Row {
	if len(simd.Nonzero(rows, sensorIntervals.In(e.sensors), into)) == 0 {
		return rows
	}
	due, w := into[:0], p.world
	for _, row := range rows {
		interval, entity := e.sensors.At(row).Interval, e.Entities[row]
		if interval > 1 {
			if serial := w.Serial(entity); serial == 0 { // it has no turn yet, and so looks
				s.unnumbered = append(s.unnumbered, entity)
			} else if w.Looks%uint64(interval) != world.Phase(serial, interval) {
				if target := e.targets.At(row); !w.Alive(target.Entity) {
					target.Entity = donburi.Null
				}
				continue
			}
		}
		due = append(due, row)
	}
	return due
}

func (s *scratch) waitingFor(mask uint32) *waiting {
	for _, w := range s.waiting {
		if w.Layers == mask {
			return w
		}
	}
	s.waiting = append(s.waiting, &waiting{Queue: neighbours.Queue{Layers: mask}})
	return s.waiting[len(s.waiting)-1]
}

// seek asks for sensors that have the same mask.
func (p *System) seek(s *scratch, e *sensorColumns, rows []eval.Row) {
	w := s.waitingFor(max(e.sensors.At(rows[0]).Mask, 1))
	var list rowList
	var found neighbours.Found
	rows, queued := neighbours.Seek(p.grid, &w.Queue, rows, &e.Seekers, &list, &found)
	if queued {
		for _, row := range rows {
			w.findings = append(w.findings, e.findingOf(row))
		}
		return
	}
	for _, row := range rows {
		e.findingOf(row).report(donburi.Entity(found[row].Entity), components.Vec2{X: found[row].X, Y: found[row].Y}, p.world.Now)
	}
}

// keptMasks is how many masks a scratch keeps buffers for while no sensor waits on them.
const keptMasks = 16

func (p *System) answerWaiting(allSensors int) {
	p.waiting = world.Recycle(p.waiting)
	sensors := 0
	for i := range p.scratches {
		s := &p.scratches[i]
		crowded := len(s.waiting) > keptMasks
		s.waiting = slices.DeleteFunc(s.waiting, func(w *waiting) bool { return w.Len() == 0 && (crowded || w.most > 1024) })
		for _, w := range s.waiting {
			if w.Len() > 0 {
				w.most = max(w.most, w.Len())
				p.waiting, sensors = append(p.waiting, w), sensors+w.Len()
			}
		}
	}
	p.world.Pool.Run((*answering)(p), len(p.waiting), sensors)
	for i := range p.scratches { // how large a share of a former crowd each one met is chance
		s := &p.scratches[i]
		s.waiting = slices.DeleteFunc(s.waiting, func(w *waiting) bool { return w.most > 8*allSensors })
	}
}

// answering is perception as the job that answers the sensors that wait.
type answering System

// Do answers one queue.
func (a *answering) Do(_, task int) {
	p, w := (*System)(a), a.waiting[task]
	answers := p.grid.Answer(&w.Queue)
	for i, found := range answers {
		if found != nil {
			w.findings[i].report(donburi.Entity(found.Entity), components.Vec2{X: found.X, Y: found.Y}, p.world.Now)
		}
	}
	clear(answers) // or else a queue that falls idle keeps the grid's old points alive
	w.findings = world.Recycle(w.findings)
}
