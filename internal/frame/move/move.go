// Package move is the last stage of a frame: it takes each Mover towards the destination in its Intent.
package move

import (
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/frame/steer"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
)

// System is the movement of one world.
type System struct {
	world     *world.World
	steering  *steer.System
	spans     []world.Span
	seconds   float64
	scratches []scratch // by worker
}

// scratch is what one worker needs besides its view.
type scratch struct {
	moves   []world.Move
	nowhere simd.Column[components.Vec2] // takes what is written to a component that the agents lack
	_       [64]byte                     // keeps workers' lists on different cache lines
}

// New returns the movement of a world.
func New(w *world.World, steering *steer.System) *System {
	return &System{world: w, steering: steering, scratches: make([]scratch, w.Pool.Workers())}
}

// Find lists the entities that can move, and counts them.
func (m *System) Find() (movers int) {
	w := m.world
	w.Sync(w.Positions.Component, components.Mover, components.Intent, components.Velocity, components.Facing, components.Steering, components.Avoidance)
	m.spans, movers = w.Spans(m.spans, components.Mover, components.Intent, w.Positions.Component)
	return movers
}

// Run moves them: steered where they need it, and otherwise in a straight line. work is in agents that go straight.
func (m *System) Run(seconds float64, work int) {
	w := m.world
	if m.seconds = seconds; w.Positions.Rounded {
		w.Fractions.Cover(w.Entities)
	}
	if w.Positions.Linked {
		work = 0 // too little to share out
	}
	w.Share(m, len(m.spans), work, w.Positions.Own || w.Ground.Own())
	m.scratches[0].deliver(w)
}

// Do moves one span.
func (m *System) Do(worker, task int) {
	v, p := m.world.Open(worker, &m.spans[task]), &m.scratches[worker]
	if !m.steering.Span(v) {
		m.goStraight(v, p)
	}
	// Linked positions are written when all have been read, so that the order of agents does not show.
	if p.moves = v.Moves(p.moves); !m.world.Positions.Linked {
		p.deliver(m.world)
	}
}

func (p *scratch) deliver(w *world.World) {
	moves := p.moves
	p.moves = moves[:0]
	w.Apply(moves)
	p.moves = world.Recycle(moves)
}

func (p *scratch) orNowhere(column simd.Column[components.Vec2]) simd.Column[components.Vec2] {
	if !column.Absent() {
		return column
	}
	if p.nowhere.Absent() {
		p.nowhere = simd.Sink[components.Vec2]()
	}
	return p.nowhere
}

var (
	destinations = simd.OffsetOf(func(i *components.IntentData) *components.Vec2 { return &i.Destination })
	stops        = simd.OffsetOf(func(i *components.IntentData) *float64 { return &i.StopDistance })
	paces        = simd.OffsetOf(func(i *components.IntentData) *float32 { return &i.Pace })
	wishes       = simd.Pair(simd.OffsetOf(func(i *components.IntentData) *bool { return &i.Move })) // and Face
	speeds       = simd.OffsetOf(func(m *components.MoverData) *float64 { return &m.Speed })
)

func (m *System) goStraight(v *world.View, p *scratch) {
	positions, intents := v.Positions(), world.Column(v, components.Intent)
	velocities, facings := world.Column(v, components.Velocity), world.Column(v, components.Facing)
	var list [eval.ChunkSize]eval.Row
	active, unstopped := v.Rows, velocities
	if intents.Sweeps(len(active)) {
		if active, unstopped = simd.Nonzero(active, wishes.In(intents), &list), (simd.Column[components.Vec2]{}); !velocities.Absent() {
			simd.Clear(v.Rows, velocities)
		}
	}
	var walks simd.Marks
	for _, row := range active {
		if !unstopped.Absent() {
			*unstopped.At(row) = components.Vec2{}
		}
		intent := intents.At(row)
		if walks[row] = intent.Move; intent.Face && !intent.Move && !facings.Absent() {
			if direction, distance := geom.Direction(geom.Sub(intent.Destination, *positions.At(row))); distance > 0 {
				*facings.At(row) = direction
			}
		}
	}
	simd.Walk(simd.Marked(&walks, active, &list), &simd.Walkers[components.Vec2]{
		Seconds: m.seconds, Positions: positions, Velocities: p.orNowhere(velocities), Facings: p.orNowhere(facings),
		Destinations: destinations.In(intents), Stops: stops.In(intents), Paces: paces.In(intents), Speeds: speeds.In(world.Column(v, components.Mover)),
	})
}
