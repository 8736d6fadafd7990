package window

import (
	"image"

	"github.com/thicket/thicket/systems/render"
)

// stage is the part of the screen between the bars of the HUD.
func (g *game) stage() image.Rectangle {
	stage := g.screen
	stage.Min.Y = int((tabsHeight + statusHeight) * g.hud.scale)
	stage.Max.Y = max(stage.Max.Y-int(g.hud.helpHeight(g.controls())*g.hud.scale), stage.Min.Y+1)
	return stage
}

// wholeScene is the zoom at which the scene fits on the stage.
func (g *game) wholeScene() float64 {
	stage := g.stage()
	return 0.98 * min(float64(stage.Dx())/g.scene.Size.X, float64(stage.Dy())/g.scene.Size.Y)
}

// fitsWhole reports whether the scene is a level that is played with all of it in view.
func (g *game) fitsWhole() bool {
	return g.hasPlayer() && g.scene.Level() != nil && g.scene.Size.X < 100
}

// resetCamera shows the whole scene, or as much of it as leaves agents large enough to read.
func (g *game) resetCamera() {
	least := 4.5
	if g.scene.Battle() != nil { // where the shape of the front matters more than one soldier
		least = 3
	}
	zoom, stage := max(g.wholeScene(), least*g.hud.scale), g.stage()
	offCenter := float64(stage.Min.Y+stage.Max.Y-g.screen.Dy()) / 2
	g.renderer.Camera = render.Camera{Center: g.scene.Center.Sub(vec{Y: offCenter / zoom}), Zoom: zoom}
	g.zoomed = false
}

func (g *game) zoom(factor float64, pixel vec) {
	if factor == 1 {
		return
	}
	camera := &g.renderer.Camera
	camera.ZoomAt(max(min(camera.Scale()*factor, 120*g.hud.scale), g.wholeScene()), pixel, g.screen)
	if g.zoomed = true; g.fitsWhole() && camera.Zoom == g.wholeScene() {
		g.resetCamera()
	}
}

// followPlayer moves the camera just enough to keep the player away from the edges of the screen and the panel.
func (g *game) followPlayer() {
	player, ok := g.scene.Systems.Position(g.scene.Player)
	if !ok || g.fitsWhole() && !g.zoomed { // the whole level is in view
		return
	}
	camera := &g.renderer.Camera
	slackX := max(float64(g.screen.Dx())/2-(panelWidth+4*margin)*g.hud.scale, 0) / camera.Scale()
	slackY := 0.3 * float64(g.screen.Dy()) / camera.Scale()
	camera.Center.X = max(player.X-slackX, min(camera.Center.X, player.X+slackX))
	camera.Center.Y = max(player.Y-slackY, min(camera.Center.Y, player.Y+slackY))
}

// overlayArea moves the overlay's panel to the other side when it would hide the agent that it shows.
func (g *game) overlayArea() image.Rectangle {
	area, room := g.stage(), 400*g.hud.scale
	if at, ok := g.scene.Systems.Position(g.overlay.Selected()); ok {
		switch x := g.renderer.Camera.ToScreen(at, g.screen).X; {
		case x > max(float64(area.Dx())-room, room):
			g.overlayLeft = true
		case x < room:
			g.overlayLeft = false
		}
	} else {
		g.overlayLeft = false
	}
	if g.overlayLeft {
		area.Max.X = int(room)
	}
	return area
}
