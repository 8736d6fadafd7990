package systems

import (
	"math"
	"time"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/internal/core"
	"github.com/thicket/thicket/internal/geom"
)

// movement takes each Mover towards the destination in its Intent: in a straight line, unless it needs steering.
type movement struct {
	world   *core.World
	terrain *nav.Terrain
	crowd   crowd
	spans   []core.Span
	seconds float64
	buffers []core.PositionBuffer // by worker
}

func newMovement(shared *core.World, terrain *nav.Terrain) *movement {
	workers := shared.Pool.Workers()
	return &movement{
		world: shared, terrain: terrain, buffers: make([]core.PositionBuffer, workers),
		crowd: crowd{world: shared, nearby: make([]nearby, workers)},
	}
}

func (m *movement) step(dt time.Duration) {
	if dt == 0 {
		return
	}
	var movers int
	m.seconds = dt.Seconds()
	m.spans, movers = m.world.Spans(m.spans, components.Mover, components.Intent, m.world.Positions.Component)
	m.crowd.gather(&m.buffers[0])
	if m.world.Positions.Linked {
		movers = 0 // too few to share out
	}
	m.world.Pool.Run(m, len(m.spans), movers)
}

// Do moves one span.
func (m *movement) Do(worker, task int) {
	span := &m.spans[task]
	positions := m.world.LoadPositions(span, &m.buffers[worker])
	if steerings := core.Column(span, components.Steering); steerings != nil || m.terrain.Walls != nil || m.terrain.Paths != nil {
		m.steer(worker, span, positions, steerings)
	} else {
		m.goStraight(span, positions)
	}
	m.world.StorePositions(span, &m.buffers[worker])
}

func topSpeed(mover *components.MoverData, intent *components.IntentData) float64 {
	if intent.Pace == 0 {
		return mover.Speed
	}
	return float64(mover.Speed * float64(intent.Pace))
}

func (m *movement) goStraight(span *core.Span, positions []*components.Vec2) {
	movers := core.Column(span, components.Mover)
	velocities, facings := core.Column(span, components.Velocity), core.Column(span, components.Facing)
	for row, intent := range core.Column(span, components.Intent) {
		var velocity components.Vec2
		if intent.Move {
			offset := geom.Sub(intent.Destination, *positions[row])
			distance := geom.Length(offset)
			// Written so that a NaN or an infinity anywhere leaves the agent standing.
			if travel := min(float64(topSpeed(movers[row], intent)*m.seconds), distance-max(intent.StopDistance, 0)); travel > 0 && distance <= math.MaxFloat64 {
				direction := geom.Scale(offset, 1/distance)
				velocity = geom.Scale(direction, travel/m.seconds)
				if travel == distance {
					*positions[row] = intent.Destination
				} else {
					*positions[row] = geom.Add(*positions[row], geom.Scale(direction, travel))
				}
				if facings != nil {
					*facings[row] = direction
				}
			}
		} else if intent.Face && facings != nil {
			if direction, distance := geom.Direction(geom.Sub(intent.Destination, *positions[row])); distance > 0 {
				*facings[row] = direction
			}
		}
		if velocities != nil {
			*velocities[row] = velocity
		}
	}
}
