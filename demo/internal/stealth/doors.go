package stealth

import (
	"math"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/internal/doors"
)

const doorReach = 1.7

// DoorInReach returns the index in [Doors] of the door that the player can work, if there is one.
func (g *Game) DoorInReach() (index int, ok bool) {
	at := components.Position.GetValue(g.player())
	for i, place := range Doors {
		if distance(at, place) < doorReach && !inDoorway(at, place) {
			return i, true
		}
	}
	return 0, false
}

// UseDoor opens or shuts the door in reach, unless an enemy stands in it.
func (g *Game) UseDoor() {
	i, ok := g.DoorInReach()
	if !ok {
		return
	}
	for enemy := range g.enemies.Iter(g.ai.Donburi()) {
		if g.Open[i] && inDoorway(components.Position.GetValue(enemy), Doors[i]) {
			return
		}
	}
	g.Open[i] = !g.Open[i]
	doors.Set(g.Grid, Doors[i], g.Open[i])
}

// inDoorway leaves out a body that only touches the shut door.
func inDoorway(body, door vec) bool {
	beyond := vec{X: max(math.Abs(body.X-door.X)-0.5, 0), Y: max(math.Abs(body.Y-door.Y)-0.5, 0)}
	return distance(beyond, vec{}) < Radius-0.001
}
