package window

import (
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/scenes"
	"github.com/thicket/thicket/ecs/nav"
)

// drawGround draws what lies under the agents: a grid, which shows the camera's movement, and a mark for the player.
func (g *game) drawGround(screen *ebiten.Image) {
	screen.Fill(groundColor)
	p, camera := &g.pen, &g.renderer.Camera
	p.begin(screen, vec{}, 1)
	spacing := 5 * camera.Scale()
	for spacing < 40*g.hud.scale {
		spacing *= 4
	}
	origin, width, height := camera.ToScreen(vec{}, g.screen), float64(g.screen.Dx()), float64(g.screen.Dy())
	for x := math.Mod(origin.X, spacing); x < width; x += spacing {
		p.rect(math.Floor(x), 0, 1, height, gridColor)
	}
	for y := math.Mod(origin.Y, spacing); y < height; y += spacing {
		p.rect(0, math.Floor(y), width, 1, gridColor)
	}
	if player, ok := g.scene.Systems.Position(g.scene.Player); ok {
		p.glow(camera.ToScreen(player, g.screen), max(2.5*camera.Scale(), 12), fade(teal, 0.45))
	}
	if g.scene.Name == "boss" {
		g.drawFighters()
	}
	if town := g.scene.Town(); town != nil {
		g.drawTown(town)
	}
	p.flush()
}

// drawTown draws the roads and the mud, and the carts' bodies.
func (g *game) drawTown(town *nav.Grid) {
	p, camera := &g.pen, &g.renderer.Camera
	width, height := town.Size()
	for y := range height {
		for first, x := 0, 1; x <= width; x++ {
			cost := town.Cost(first, y)
			if x < width && town.Cost(x, y) == cost {
				continue
			}
			at, c := camera.ToScreen(vec{X: float64(first), Y: float64(y)}, g.screen), roadColor
			if cost > 1 {
				c = mudColor
			}
			if cost != 1 {
				p.rect(at.X, at.Y, float64(x-first)*camera.Scale(), camera.Scale(), c)
			}
			first = x
		}
	}
	for entry := range components.Mover.Iter(g.scene.World) {
		if radius := components.Mover.Get(entry).Radius; radius > 1 {
			p.disc(camera.ToScreen(components.Position.GetValue(entry), g.screen), radius*camera.Scale(), fade(gold, 0.55))
		}
	}
}

// drawFighters marks the boss, the player's reach and whoever has just been hit, and draws bars of health.
func (g *game) drawFighters() {
	p, scale := &g.pen, g.renderer.Camera.Scale()
	for entry := range scenes.Health.Iter(g.scene.World) {
		at, health := g.renderer.Camera.ToScreen(components.Position.GetValue(entry), g.screen), scenes.Health.Get(entry)
		if health.LastHit > 0 && g.scene.Systems.Now()-health.LastHit < 150*time.Millisecond {
			p.glow(at, 2.5*scale, hitColor)
		}
		width, c := 2.4*scale, teal
		switch components.Name.GetValue(entry) {
		case "player":
			p.ring(at, scenes.StrikeRange*scale, 1.5, fade(teal, 0.3))
		case "boss":
			width, c = 5*scale, red
			p.glow(at, 3.5*scale, fade(red, 0.6))
		default:
			continue
		}
		p.rect(at.X-width/2, at.Y-1.9*scale, width, 0.3*scale, tileColor)
		p.rect(at.X-width/2, at.Y-1.9*scale, width*health.HP/health.Max, 0.3*scale, c)
	}
}
