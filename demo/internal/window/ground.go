package window

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"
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
	p.flush()
}
