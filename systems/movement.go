package systems

import (
	"time"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/frame/sense/sight"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/neighbours"
)

// movement takes each Mover towards the destination in its Intent: in a straight line, unless it needs steering.
type movement struct {
	world         *world.World
	terrain       *nav.Terrain
	spaced, solid crowd // those with a Separation, and with Avoidance
	spans         []world.Span
	seconds       float64
	porters       []porter // by worker
}

// porter is what one worker needs besides its view.
type porter struct {
	moves   []world.Move
	near    [mostNeighbours]neighbours.Neighbour
	nowhere simd.Column[components.Vec2] // takes what is written to a component that the agents lack
	_       [64]byte                     // keeps workers' lists on different cache lines
}

func newMovement(shared *world.World) *movement {
	return &movement{world: shared, porters: make([]porter, shared.Pool.Workers())}
}

func (m *movement) step(terrain *nav.Terrain, dt time.Duration) {
	w := m.world
	if m.terrain, w.Moved = terrain, true; dt == 0 {
		return
	}
	w.Sync(w.Positions.Component, components.Mover, components.Intent, components.Velocity, components.Facing, components.Steering, components.Avoidance)
	defer w.Leave()
	var movers int
	m.seconds = dt.Seconds()
	m.spans, movers = w.Spans(m.spans, components.Mover, components.Intent, w.Positions.Component)
	m.spaced.gather(w, components.Steering)
	m.solid.gather(w, components.Avoidance)
	if w.Positions.Rounded != nil {
		w.Fractions.Cover(w.Entities)
	}
	if _, kept := m.terrain.Paths.(*nav.Grid); kept {
		w.Trails.Cover(w.Entities)
	}
	if m.terrain.Paths != nil || len(m.spaced.items)+len(m.solid.items) > 0 {
		movers *= 8 // each is that much more work
	}
	if w.Positions.Linked {
		movers = 0 // too few to share out
	}
	w.Share(m, len(m.spans), movers, w.Positions.Own || sight.OwnTerrain(terrain))
	m.porters[0].deliver(w)
}

// Do moves one span.
func (m *movement) Do(worker, task int) {
	v, p := m.world.Open(worker, &m.spans[task]), &m.porters[worker]
	steerings, avoidances := world.Column(v, components.Steering), world.Column(v, components.Avoidance)
	if !steerings.Absent() || !avoidances.Absent() || m.terrain.Walls != nil || m.terrain.Paths != nil {
		m.steer(v, p, steerings, avoidances)
	} else {
		m.goStraight(v, p)
	}
	// Linked positions are written when all have been read, so that the order of agents does not show.
	if p.moves = v.Moves(p.moves); !m.world.Positions.Linked {
		p.deliver(m.world)
	}
}

func (p *porter) deliver(w *world.World) {
	moves := p.moves
	p.moves = moves[:0]
	w.Apply(moves)
	p.moves = world.Recycle(moves)
}

func (p *porter) orNowhere(column simd.Column[components.Vec2]) simd.Column[components.Vec2] {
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

func (m *movement) goStraight(v *world.View, p *porter) {
	positions, intents := v.Positions(), world.Column(v, components.Intent)
	velocities, facings := world.Column(v, components.Velocity), world.Column(v, components.Facing)
	var list rowList
	active, unstopped := v.Rows, velocities
	if intents.Sweeps(len(active)) {
		if active, unstopped = simd.Nonzero(active, wishes.In(intents), &list), (simd.Column[components.Vec2]{}); !velocities.Absent() {
			simd.Clear(v.Rows, velocities)
		}
	}
	var walks simd.Marks
	for _, row := range active {
		if !unstopped.Absent() {
			*unstopped.At(uint8(row)) = components.Vec2{}
		}
		intent := intents.At(uint8(row))
		if walks[row] = intent.Move; intent.Face && !intent.Move && !facings.Absent() {
			if direction, distance := geom.Direction(geom.Sub(intent.Destination, *positions.At(uint8(row)))); distance > 0 {
				*facings.At(uint8(row)) = direction
			}
		}
	}
	simd.Walk(simd.Marked(&walks, active, &list), &simd.Walkers[components.Vec2]{
		Seconds: m.seconds, Positions: positions, Velocities: p.orNowhere(velocities), Facings: p.orNowhere(facings),
		Destinations: destinations.In(intents), Stops: stops.In(intents), Paces: paces.In(intents), Speeds: speeds.In(world.Column(v, components.Mover)),
	})
}
