package systems

import (
	"math"
	"time"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/core"
	"github.com/thicket/thicket/internal/geom"
)

// movement takes each Mover straight towards the destination in its Intent.
type movement struct {
	world   *core.World
	spans   []core.Span
	seconds float64
	buffers []core.PositionBuffer // by worker
}

func newMovement(shared *core.World) *movement {
	return &movement{world: shared, buffers: make([]core.PositionBuffer, shared.Pool.Workers())}
}

func (m *movement) step(dt time.Duration) {
	if dt == 0 {
		return
	}
	var movers int
	m.seconds = dt.Seconds()
	m.spans, movers = m.world.Spans(m.spans, components.Mover, components.Intent, m.world.Positions.Component)
	m.world.Pool.Run(m, len(m.spans), movers)
}

// Do moves one span.
func (m *movement) Do(worker, task int) {
	span := &m.spans[task]
	positions, movers := m.world.LoadPositions(span, &m.buffers[worker]), core.Column(span, components.Mover)
	velocities, facings := core.Column(span, components.Velocity), core.Column(span, components.Facing)
	for row, intent := range core.Column(span, components.Intent) {
		var velocity components.Vec2
		if intent.Move {
			offset := geom.Sub(intent.Destination, *positions[row])
			distance := geom.Length(offset)
			// Written so that a NaN or an infinity anywhere leaves the agent standing.
			if travel := min(float64(movers[row].Speed*m.seconds), distance-max(intent.StopDistance, 0)); travel > 0 && distance <= math.MaxFloat64 {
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
		}
		if velocities != nil {
			*velocities[row] = velocity
		}
	}
	m.world.StorePositions(span, &m.buffers[worker])
}
