package systems

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/internal/core"
	"github.com/thicket/thicket/internal/geom"
	"github.com/thicket/thicket/internal/kernels"
	"github.com/thicket/thicket/internal/neighbours"
)

// sight is the part of perception for sensors with a Vision, and for worlds with walls.
type sight struct {
	grid    *neighbours.Grid
	walls   nav.Walls
	visions kernels.Column[components.VisionData]
	facings kernels.Column[components.Vec2]
	cone    geom.Cone
}

// sightFor returns false if nothing but range limits a span's sensors.
func sightFor(v *core.View, grid *neighbours.Grid, walls nav.Walls) (sight, bool) {
	visions := core.Column(v, components.Vision)
	if visions.Absent() && walls == nil {
		return sight{}, false
	}
	return sight{grid: grid, walls: walls, visions: visions, facings: core.Column(v, components.Facing)}, true
}

// nearest returns the nearest entity that a row's sensor sees. The one that it has already is seen from further away.
func (s *sight) nearest(row uint8, self, current donburi.Entity, from components.Vec2, sensor *components.SensorData) *neighbours.Item {
	var vision components.VisionData
	if !s.visions.Absent() {
		vision = *s.visions.At(row)
	}
	reach := sensor.Range
	if current != donburi.Null && vision.LoseRange > reach {
		reach = vision.LoseRange
	}
	return s.grid.NearestWhere(from, reach, max(sensor.Mask, 1), func(item *neighbours.Item) bool {
		offset := geom.Sub(item.Position, from)
		switch {
		case item.Entity == self:
			return false
		case item.Entity != current && (sensor.Range < 0 || geom.Dot(offset, offset) > sensor.Range*sensor.Range):
			return false
		case vision.FieldOfView > 0 && !s.facings.Absent() && !s.cone.Contains(*s.facings.At(row), offset, vision.FieldOfView/2):
			return false
		}
		return s.walls == nil || vision.ThroughWalls || s.walls.Sees(from, item.Position)
	})
}
