package window

import (
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/scenes"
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
	p.flush()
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
