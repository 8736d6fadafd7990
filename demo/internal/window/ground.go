package window

import (
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

var (
	groundColor   = color.RGBA{0x10, 0x15, 0x1e, 0xff}
	gridColor     = color.RGBA{0x18, 0x20, 0x2c, 0xff}
	panelColor    = color.NRGBA{0x0a, 0x0d, 0x14, 0xf0}
	textColor     = color.RGBA{0xdc, 0xe3, 0xee, 0xff}
	quietColor    = color.RGBA{0x8b, 0x98, 0xad, 0xff}
	intruderColor = color.RGBA{0xff, 0xff, 0xff, 0xff}
	haloColor     = color.NRGBA{0xff, 0xff, 0xff, 0x24}
)

// drawGround draws what lies under the agents: a grid, which shows the camera's movement, and a mark for the player.
func (g *game) drawGround(screen *ebiten.Image) {
	screen.Fill(groundColor)
	camera := &g.renderer.Camera
	spacing := 5 * camera.Scale()
	for spacing < 40*g.hud.scale {
		spacing *= 4
	}
	origin, width, height := camera.ToScreen(vec{}, g.screen), float64(g.screen.Dx()), float64(g.screen.Dy())
	for x := math.Mod(origin.X, spacing); x < width; x += spacing {
		fillRect(screen, math.Floor(x), 0, 1, height, gridColor)
	}
	for y := math.Mod(origin.Y, spacing); y < height; y += spacing {
		fillRect(screen, 0, math.Floor(y), width, 1, gridColor)
	}
	if player, ok := g.scene.Systems.Position(g.scene.Player); ok {
		at := camera.ToScreen(player, g.screen)
		vector.FillCircle(screen, float32(at.X), float32(at.Y), float32(max(1.2*camera.Scale(), 8)), haloColor, false)
	}
}

func fillRect(screen *ebiten.Image, x, y, width, height float64, c color.Color) {
	vector.FillRect(screen, float32(x), float32(y), float32(width), float32(height), c, false)
}
