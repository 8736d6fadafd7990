// Package jumping is the physics of the demo's platformer. It moves the player and the enemies alike, each by its Pad.
package jumping

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/nav"
)

// Motion is the component of a body.
var Motion = donburi.NewComponentType[MotionData]().SetName("Motion")

// MotionData is what a body keeps from frame to frame.
type MotionData struct {
	Fall                       float64
	Standing, Climbing, Jumped bool
}

// skin keeps a body that touches a cell from counting as in it.
const skin = 1e-6

// Step moves a body for a sixtieth of a second. A cell is a unit.
func Step(level *nav.Grid, entry *donburi.Entry) {
	at, body, pad, m := components.Position.Get(entry), components.Platformer.Get(entry), components.Pad.Get(entry), Motion.Get(entry)
	half, feet := body.Width/2, at.Y+body.Height/2
	touches := func(x, top, bottom float64, is func(x, y int) bool) bool {
		for row := int(top); row <= int(bottom); row++ {
			if is(int(x-half+skin), row) || is(int(x+half-skin), row) {
				return true
			}
		}
		return false
	}
	ladder := func(y float64) bool { return body.ClimbSpeed > 0 && level.Tile(int(at.X), int(y)) == nav.Ladder }
	m.Climbing = (m.Climbing || pad.Climb < 0) && ladder(feet-skin) || pad.Climb > 0 && ladder(feet+skin)
	switch {
	case pad.Jump && !m.Jumped && (m.Standing || m.Climbing):
		m.Fall, m.Climbing = -body.JumpSpeed, false
	case !pad.Jump && m.Jumped && m.Fall < 0:
		m.Fall = float64(m.Fall * (1 - body.JumpCut))
	}
	if x := at.X + pad.Run*body.RunSpeed/60; touches(x, feet-body.Height+skin, feet-skin, level.Blocked) {
		edge := math.Copysign(half, pad.Run)
		at.X = math.Round(x+edge) - edge
	} else {
		at.X = x
	}
	stops := func(x, y int) bool {
		tile := level.Tile(x, y)
		dropping := pad.Drop && body.Drops && m.Standing
		return level.Blocked(x, y) || !m.Climbing && !dropping && (tile == nav.Platform || tile == nav.Ladder && level.Tile(x, y-1) != nav.Ladder)
	}
	if m.Fall = min(m.Fall+body.Gravity/60, body.MaxFall); m.Climbing {
		m.Fall = float64(pad.Climb * body.ClimbSpeed)
	}
	floor, next := math.Ceil(feet-skin), feet+m.Fall/60
	m.Standing, m.Jumped = m.Fall > 0 && next >= floor && touches(at.X, floor, floor, stops), pad.Jump
	switch head := next - body.Height + skin; {
	case m.Standing:
		next, m.Fall, m.Climbing = floor, 0, false
	case m.Fall < 0 && touches(at.X, head, head, level.Blocked):
		next, m.Fall = math.Ceil(head)+body.Height, 0
	}
	at.Y = next - body.Height/2
}
