package steer

import (
	"cmp"
	"math"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/nav"
)

// pilot gives Platformers their Pads. The game's own physics moves them.
func (m *System) pilot(v *world.View) {
	w, grid := m.world, m.ground.Grid
	bodies, pads, facings := world.Column(v, components.Platformer), world.Column(v, components.Pad), world.Column(v, components.Facing)
	positions, intents := v.Positions(), world.Column(v, components.Intent)
	var side *nav.Side
	for i := 0; i < len(v.Rows) && !pads.Absent(); i++ {
		row := v.Rows[i]
		if i == 0 || *bodies.At(row) != *bodies.At(v.Rows[i-1]) {
			side = grid.SideFor(nav.Body(*bodies.At(row)))
		}
		e, at, intent := v.Entities[row], *positions.At(row), intents.At(row)
		var pad nav.Pad
		var link *nav.Crossing
		var goal *components.Vec2
		if intent.Move {
			goal = &intent.Destination
		}
		if side != nil {
			pad, link = side.Steer(w.Pilots.Of(e), at, goal, intent.StopDistance, min(float64(cmp.Or(intent.Pace, 1)), 1), w.KeysOf(e))
		}
		if link != nil && w.Passages.Of(e).Arrive(*link, w.Frame) {
			pad = nav.Pad{}
		} else if p := w.Passages.Find(e); link == nil && p != nil && intent.Move && geom.Length(geom.Sub(p.Link.From, at)) > 2*grid.CellSize() {
			p.Leave()
		}
		*pads.At(row) = components.PadData(pad)
		switch facing := facings.Find(row); {
		case facing == nil:
		case pad.Run != 0:
			*facing = components.Vec2{X: math.Copysign(1, pad.Run)}
		case intent.Face && intent.Destination != at:
			*facing, _ = geom.Direction(geom.Sub(intent.Destination, at))
		}
	}
}
