// Package sight is the rule by which a sensor sees, which perception and the stock leaves share.
package sight

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/world/nav"
	"github.com/thicket/thicket/internal/world/neighbours"
)

// Sensor is one entity that looks.
type Sensor struct {
	components.SensorData
	components.VisionData
	Self, Current donburi.Entity
	From          components.Vec2
	Facing        *components.Vec2 // or nil
}

// Eye looks for one sensor after another.
type Eye struct {
	Sensor
	Grid   *neighbours.Grid
	Ground *nav.Ground
	Viewer *nav.Viewer // kept from call to call, since it is large

	cone geom.Cone
}

// Open begins to look for the Sensor, and returns how far. Its present target is seen from further away.
func (e *Eye) Open() (reach float64) {
	if reach = e.Range; e.Current != donburi.Null && e.LoseRange > reach {
		reach = e.LoseRange
	}
	e.Viewer.Stand(e.Ground, e.From, reach)
	return reach
}

// Sees takes an item within reach, and on the sensor's layers.
func (e *Eye) Sees(item *neighbours.Item) bool {
	offset := geom.Sub(item.Position, e.From)
	switch {
	case item.Entity == e.Self:
		return false
	case item.Entity != e.Current && (e.Range < 0 || geom.Dot(offset, offset) > e.Range*e.Range):
		return false
	case e.FieldOfView > 0 && e.Facing != nil && !e.cone.Contains(*e.Facing, offset, e.FieldOfView/2):
		return false
	}
	return e.ThroughWalls || e.Viewer.Sees(item.Position)
}

// present returns the present target, if it is seen within some distance.
func (e *Eye) present(reach float64) *neighbours.Item {
	return e.Grid.NearestWhere(e.From, reach, max(e.Mask, 1), func(item *neighbours.Item) bool { return item.Entity == e.Current && e.Sees(item) })
}

// StillSees reports whether the present target is in view at a place.
func (e *Eye) StillSees(at components.Vec2, sensed components.SensedData) bool {
	reach := e.Open()
	return !sensed.Hidden && max(sensed.Layers, 1)&max(e.Mask, 1) != 0 && reach >= 0 && geom.DistanceSquared(at, e.From) <= reach*reach &&
		e.Sees(&neighbours.Item{Position: at, Entity: e.Current})
}

// Target returns the nearest entity that the Sensor sees, or the present one if that is nearly as near.
func (e *Eye) Target() *neighbours.Item {
	reach := e.Open()
	nearest := e.Grid.NearestWhere(e.From, reach, max(e.Mask, 1), e.Sees)
	if nearest != nil && e.Hold > 0 && e.Current != donburi.Null && nearest.Entity != e.Current {
		if held := e.present(min(reach, geom.Length(geom.Sub(nearest.Position, e.From))+e.Hold)); held != nil {
			return held
		}
	}
	return nearest
}
