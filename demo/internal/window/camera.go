package window

import "github.com/thicket/thicket/systems/render"

// wholeScene is the zoom at which the scene fits on the screen, clear of the help line.
func (g *game) wholeScene() float64 {
	return 0.86 * min(float64(g.screen.Dx())/g.scene.Size.X, float64(g.screen.Dy())/g.scene.Size.Y)
}

// resetCamera shows the whole scene, or as much of it as leaves agents large enough to read.
func (g *game) resetCamera() {
	g.renderer.Camera = render.Camera{Zoom: max(g.wholeScene(), 4*g.hud.scale)}
}

func (g *game) zoom(factor float64, pixel vec) {
	if factor != 1 {
		camera := &g.renderer.Camera
		camera.ZoomAt(max(min(camera.Scale()*factor, 120*g.hud.scale), g.wholeScene()), pixel, g.screen)
	}
}

// followPlayer moves the camera just enough to keep the player away from the edges of the screen and the panel.
func (g *game) followPlayer() {
	player, ok := g.scene.Systems.Position(g.scene.Player)
	if !ok {
		return
	}
	camera := &g.renderer.Camera
	slackX := max(float64(g.screen.Dx())/2-(panelWidth+4*margin)*g.hud.scale, 0) / camera.Scale()
	slackY := 0.35 * float64(g.screen.Dy()) / camera.Scale()
	camera.Center.X = max(player.X-slackX, min(camera.Center.X, player.X+slackX))
	camera.Center.Y = max(player.Y-slackY, min(camera.Center.Y, player.Y+slackY))
}
