package stealth

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
)

const (
	// ThrowRange is the farthest that a stone flies.
	ThrowRange = 8
	// StoneNoise is how far off a stone is heard to land.
	StoneNoise = 6.5

	stoneStep  = 0.25 // units a frame
	stoneReach = 0.55
)

// Aim returns the stone that a throw towards a point would launch, and where it would land if it hit nobody.
func (g *Game) Aim(at components.Vec2) (stone Stone, landing components.Vec2) {
	from := components.Position.GetValue(g.player())
	stone, landing = Stone{Thrown: true, At: from}, from
	length := distance(from, at)
	if !(length > 0 && length <= math.MaxFloat64) {
		return stone, landing
	}
	stone.Step = at.Sub(from).DivScalar(length / stoneStep)
	// It drops a step short of a wall, where it can be picked up again.
	for ; stone.Flight < int(min(length, ThrowRange)/stoneStep); stone.Flight++ {
		next := landing.Add(stone.Step)
		if !g.Grid.Sees(landing, next.Add(stone.Step)) {
			break
		}
		landing = next
	}
	stone.Left = stone.Flight
	return stone, landing
}

// Throw throws a stone towards a point, if the player has one and there is room.
func (g *Game) Throw(at components.Vec2) {
	stone, _ := g.Aim(at)
	for i := range g.Stones {
		if !g.Stones[i].Thrown && stone.Flight > 0 {
			g.Stones[i] = stone
			return
		}
	}
}

func (g *Game) flyStones() {
	for i := range g.Stones {
		stone := &g.Stones[i]
		if stone.Left == 0 {
			continue
		}
		stone.At = stone.At.Add(stone.Step)
		if stone.Left--; g.strike(stone.At) {
			stone.Left = 0
		}
		if stone.Left == 0 {
			g.makeNoise(stone.At, StoneNoise)
		}
	}
}

// strike hits the nearest enemy that a stone touches. It hurts a dog; the others wear armour.
func (g *Game) strike(at vec) bool {
	var struck *donburi.Entry
	nearest := stoneReach
	for enemy := range g.enemies.Iter(g.ai.Donburi()) {
		if d := distance(at, components.Position.GetValue(enemy)); d < nearest {
			struck, nearest = enemy, d
		}
	}
	if struck == nil {
		return false
	}
	body := Body.Get(struck)
	if body.HitAt = g.Frame; body.Kind == Dog {
		body.Health = max(body.Health-1, 0)
	}
	return true
}
