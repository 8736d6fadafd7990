package render

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/internal/world"
)

const fullTurn = 2 * math.Pi

// eye is what a sensor covers. Its angles are in radians.
type eye struct {
	at                    vec
	reach, heading, angle float64
	walls                 nav.Walls // nil if nothing blocks it
}

// eyeOf returns false for an entity that detects nothing.
func eyeOf(w *world.World, walls nav.Walls, e donburi.Entity, at vec) (eye, bool) {
	sensor := world.Find(w, e, components.Sensor)
	if sensor == nil {
		return eye{}, false
	}
	found := eye{at: at, reach: sensor.Range, angle: fullTurn, walls: walls}
	if vision := world.Find(w, e, components.Vision); vision != nil {
		if facing := world.Find(w, e, components.Facing); facing != nil && vision.FieldOfView > 0 {
			found.heading, found.angle = math.Atan2(facing.Y, facing.X), min(vision.FieldOfView/360, 1)*fullTurn
		}
		if vision.ThroughWalls {
			found.walls = nil
		}
	}
	return found, found.reach > 0 && found.reach <= math.MaxFloat32 && !math.IsNaN(found.heading)
}

// farthest returns the last point seen in a direction. It bisects, since a game's own Walls answer only yes or no.
func (e *eye) farthest(heading float64) vec {
	sin, cos := math.Sincos(heading)
	point := func(distance float64) vec { return vec{X: e.at.X + cos*distance, Y: e.at.Y + sin*distance} }
	if e.walls == nil || e.walls.Sees(e.at, point(e.reach)) {
		return point(e.reach)
	}
	seen := 0.0
	for step := e.reach / 2; step > e.reach/300; step /= 2 {
		if e.walls.Sees(e.at, point(seen+step)) {
			seen += step
		}
	}
	return point(seen)
}

// cone tints and outlines what an eye sees.
func (m *mesh) cone(toScreen *ebiten.GeoM, e *eye, p paint) {
	const raysPerTurn = 144
	steps, fill := 1+int(raysPerTurn*e.angle/fullTurn), p.faded(0.16)
	apex, previous := apply(toScreen, e.at), vec{}
	for i := range steps + 1 {
		point := apply(toScreen, e.farthest(e.heading+e.angle*(float64(i)/float64(steps)-0.5)))
		if i > 0 {
			first := m.begin()
			for _, corner := range [...]vec{apex, previous, point} {
				m.vertex(corner, vec{}, 0, 0, fill)
			}
			m.indices = append(m.indices, first, first+1, first+2)
			m.line(previous, point, p)
		}
		if e.angle < fullTurn && (i == 0 || i == steps) {
			m.line(apex, point, p)
		}
		previous = point
	}
}
